#pragma once

#include "net/client/event_deduplicator.hpp"
#include "net/client/inbox.hpp"
#include "net/client/predictions.hpp"
#include "tactus/net/client.hpp"

namespace tactus::detail {

/// One entity on a client. It has four states:
///
/// - settled: as of the server's last update, which is where a late one must start from
/// - exact: that, run on to now
/// - local: the client's own controllers, and those that it is predicting
/// - shown: those two together, with the client's fades. Most entities never need one.
///
/// Each call appends the events that it has not had before to `fired`.
class Replica {
 public:
  Replica(const NameRegistry& names, const ClientOptions& options, WireUpdate& snapshot);

  [[nodiscard]] std::uint64_t generation() const { return generation_; }
  [[nodiscard]] const EntityState& exact() const { return exact_.state; }
  [[nodiscard]] const EntityState& shown() const { return shown_ ? shown_->state : exact_.state; }
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Predictions& predictions() { return predictions_; }

  /// Call advance() after the last that is due. It returns false if that did not fit the state.
  bool take(WireUpdate& update, Tick now);

  /// It does nothing in a tick in which nothing is due, and then returns false.
  bool advance(Tick now, std::vector<EventRecord>& fired);

  /// The next tick that needs an advance(), if no update, command or answer comes.
  [[nodiscard]] Tick due() const { return due_; }

  /// In place of each advance() through that tick that had nothing to do.
  void idle_until(Tick tick) { exact_.tick = has_update_ ? exact_.tick : tick; }

  /// For a digest: no update through that tick can still come. Nothing if it has had a later one.
  std::optional<std::uint64_t> settle(Tick tick, Tick now);

  /// For a client's controller, or with a request's number for a predicted one.
  Result<void> apply(const TimedCommand& command, std::optional<std::uint64_t> request,
                     std::vector<EventRecord>& fired);

  /// Its place in the ReplicaSet's schedule.
  Tick scheduled_for = 0;

 private:
  struct Shown {
    EntityState state;

    /// The controllers whose fades are not their own.
    std::vector<std::uint32_t> with_own_fades;
  };

  [[nodiscard]] const ShadowSimulator& simulator() const {
    return names_.simulators[settled_.state.library];
  }
  [[nodiscard]] std::uint64_t hash_of(const EntityState& state) const;

  ShadowSimulator::Listener listener(Tick now);

  void run_local(Tick now);
  void copy_to_local(std::uint32_t controller, Tick now);
  void predict_again(std::uint32_t controller, Tick now);
  Result<void> apply_locally(const TimedCommand& command, std::optional<std::uint64_t> request,
                             Tick now);
  void show(std::span<const std::uint32_t> corrected, Tick now);
  [[nodiscard]] bool override_fades(Controller& controller, bool is_corrected, Tick now) const;
  void report(Tick now, std::vector<EventRecord>& fired);

  const NameRegistry& names_;
  const ClientOptions& options_;
  std::uint64_t generation_;

  Timeline settled_;
  Tick updated_at_;
  Timeline exact_;
  Timeline local_;
  std::optional<Shown> shown_;

  /// Whether `exact_` must start again from `settled_`, and else when either next needs a tick.
  bool has_update_ = true;
  Tick due_ = 0;

  /// Of `exact_`, once it has been asked for.
  mutable std::optional<std::uint64_t> hash_;

  Predictions predictions_;
  EventDeduplicator deduplicator_;

  /// Not yet reported.
  std::vector<EventRecord> events_;
  std::vector<EventRecord> local_events_;
};

}  // namespace tactus::detail
