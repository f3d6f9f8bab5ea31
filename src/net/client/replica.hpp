#pragma once

#include "net/overlay/overlay.hpp"

namespace tactus::detail {

/// One entity on a client. It has up to three states:
///
/// - settled: as far as the server has confirmed. Game events come only from this.
/// - exact: that, run on to now, as the server will have it unless something has changed
/// - shown: that, with the client's Overlay
class Replica {
 public:
  /// From a snapshot that joins.
  Replica(const NameRegistry& names, const ClientOptions& options, WireUpdate& join,
          Notifications& notifications);

  [[nodiscard]] Handle handle() const { return handle_; }
  [[nodiscard]] const ServerHandle& on_server() const { return on_server_; }
  [[nodiscard]] bool is_predicting() const { return overlay_ && overlay_->predictor().is_active(); }
  [[nodiscard]] const Timeline& exact() const { return is_ahead_ ? *ahead_ : settled_; }
  [[nodiscard]] const EntityState& shown() const {
    return overlay_ ? overlay_->shown() : exact().state;
  }
  [[nodiscard]] Tick confirmed() const { return confirmed_; }
  [[nodiscard]] std::uint64_t bits_received() const { return bits_received_; }
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] const ShadowSimulator& simulator() const {
    return names_.simulators[settled_.state.library];
  }

  // Call these two in order of tick, and then advance(). They return false if the state has gone
  // wrong.

  /// The server has confirmed that nothing changes through that tick.
  bool settle(Tick tick);
  bool take(WireUpdate& update);

  /// As of the last of those. For a digest.
  [[nodiscard]] std::uint64_t settled_hash() const { return hash_of(settled_.state); }

  /// Notifies the state of each tick through that one, which must need no more updates. It works on
  /// a copy. Call it before settling past them.
  void report_states(Tick through);

  /// It does nothing in a tick in which nothing is due, and then returns false.
  bool advance(Tick now);

  /// In place of an advance() that would have nothing to do.
  void stand_at(Tick now) { timeline_of_now().tick = now; }

  /// The next tick that needs settle() and advance(), if nothing comes from the server.
  [[nodiscard]] Tick due() const;

  /// The first tick with a game event that is waiting for the server's word, or else `never`.
  [[nodiscard]] Tick first_unconfirmed_event() const;

  /// Resets the calls that are outstanding.
  void close(Tick tick) { forwarder_.close(tick); }

  // These need an advance() to the command's tick first.

  /// For a controller that is the client's alone.
  Result<void> apply(std::span<const ResolvedCommand> commands, std::uint32_t controller);

  /// Returns whether they must be sent.
  Result<bool> predict(std::span<const ResolvedCommand> commands, std::uint32_t controller,
                       std::uint64_t ticket);
  void take_answer(const Answer& answer, std::uint32_t controller);

 private:
  [[nodiscard]] std::uint64_t hash_of(const EntityState& state) const;
  [[nodiscard]] Timeline& timeline_of_now() { return is_ahead_ ? *ahead_ : settled_; }
  Overlay& overlay();

  void take_snapshot(Snapshot& snapshot, Tick tick);
  void pass_settled_events();
  void run_ahead(Tick now);

  const NameRegistry& names_;
  const ClientOptions& options_;
  Notifications& notifications_;
  Key key_;
  Handle handle_;
  ServerHandle on_server_;

  /// Its tick may be later than `confirmed_`, if nothing is due in between.
  Timeline settled_;
  Tick confirmed_;

  /// The first tick in which `settled_` changes or fires.
  Tick settled_due_ = 0;

  /// Only while something is due between `confirmed_` and now. It is kept for its memory.
  std::unique_ptr<Timeline> ahead_;
  bool is_ahead_ = false;
  Tick ahead_due_ = 0;
  std::vector<Tick> unconfirmed_events_;

  /// Since the last advance().
  bool has_update_ = true;
  bool has_changed_ = true;

  /// Of the exact state, once it has been asked for.
  mutable std::optional<std::uint64_t> hash_;

  std::unique_ptr<Overlay> overlay_;
  EventForwarder forwarder_;

  // Not yet passed on.
  std::vector<EventRecord> events_;
  std::vector<EventRecord> cosmetic_events_;

  std::uint64_t bits_received_;
  Tick last_reported_ = -never;
};

}  // namespace tactus::detail
