#pragma once

#include <deque>
#include <span>
#include <vector>

#include "net/client/inbox.hpp"
#include "net/client/notifications.hpp"
#include "net/client/prediction_outbox.hpp"
#include "net/overlay/graph_following.hpp"
#include "net/overlay/predicted_motion.hpp"

namespace tactus::detail {

/// What an owner has done to one entity ahead of the server.
///
/// A controller that it plays or steers runs here, on the owner's own timing. It is given back to
/// the server's state once the server has done the same, or has done something else.
class Predictor {
 public:
  /// A controller that has been given back, or has been predicted again from the server's.
  struct Reconciliation {
    std::uint32_t controller = 0;

    /// Whether the owner must be shown a fade, and whether that is to another play.
    bool is_corrected = false;
    bool is_other_play = false;
  };

  Predictor(Address address, const NameRegistry& names, const NetPolicy& policy,
            const Timeline& exact);

  /// Whether it needs an advance() on every tick.
  [[nodiscard]] bool is_active() const;
  [[nodiscard]] bool has(std::uint32_t controller) const;

  /// Whether the command would leave what is predicted as it is, and so need not be sent.
  [[nodiscard]] bool is_redundant(const TimedCommand& command, const Timeline& exact) const;

  /// Applies it at the exact state's tick. `ticket` will be that of its answer.
  Result<void> predict(const TimedCommand& command, std::uint64_t ticket, const Timeline& exact);

  /// `controller` is the name that the answer's index stands for, or `none`.
  void take_answer(const Answer& answer, std::uint32_t controller);

  // The server has given the entity these, or has replaced its state.
  void note_changes(std::span<const ChangeRecord> changes);
  void note_snapshot();

  /// Runs to the exact state's tick. The server's updates have come through `confirmed`.
  void advance(const Timeline& exact, Tick confirmed, std::vector<Correction>& corrections);

  /// Those of the last advance().
  [[nodiscard]] std::span<const Reconciliation> reconciliations() const { return reconciliations_; }

  /// Puts the predictions into a copy of the exact state, whose motion must be stored for its tick.
  void merge_into(EntityState& state, Tick now);

  /// Those that its controllers have fired. The caller clears them.
  std::vector<EventRecord> events;

 private:
  struct PendingCommand {
    std::uint64_t ticket = 0;
    TimedCommand command;
    std::optional<Tick> answered_at;
  };

  struct Objection {
    Tick tick = 0;
    Correction correction;

    /// `none` unless a controller's timing depends on what was asked.
    std::uint32_t controller = none;
  };

  struct PredictedController {
    std::uint32_t name = 0;

    /// The owner's lead in root motion when it began to run here.
    FineMotion lead;

    /// When it last had something pending, and when it last had the server's clip.
    Tick busy_at = 0;
    Tick same_clip_at = 0;

    // Since the last advance(): whether the server has played on it, or may have.
    bool is_overridden = false;
    bool is_in_doubt = false;

    /// For a graph: a hash of its states, when that last changed, and when it was last the
    /// server's.
    std::uint64_t choices = 0;
    Tick chose_at = 0;
    Tick agreed_at = 0;
  };

  [[nodiscard]] const ShadowSimulator& simulator() const {
    return names_.simulators[local_.state.library];
  }
  [[nodiscard]] const LibraryData& library() const { return simulator().library(); }
  [[nodiscard]] MotionTotals totals_of(const Timeline& exact) const;

  [[nodiscard]] bool is_busy(std::uint32_t controller) const;

  Result<void> apply(const TimedCommand& command);
  void take_over(std::uint32_t controller, const Timeline& exact);
  void set_pending_inputs(EntityState& state) const;
  void retire(Tick confirmed, Tick now);

  /// Returns whether the owner would see the difference.
  bool predict_again(std::uint32_t controller, const Timeline& exact, bool is_other_play);
  void take_objections(const Timeline& exact, Tick confirmed, std::vector<Correction>& corrections);
  bool keeps_running(PredictedController& running, const Timeline& exact);

  // predicted_graphs.cpp
  [[nodiscard]] bool runs_graph() const;
  void take_over_graphs(const Timeline& exact);
  void note_request(const ChangeRecord& change);

  /// Gives a state the owner's requests and triggers, in place of the server's.
  void keep_own_requests(EntityState& state) const;

  /// Whether the server has had time to do as the owner's graph did, and has done otherwise.
  bool has_graph_diverged(PredictedController& running, const Timeline& exact, Tick confirmed);
  bool keeps_graph_running(PredictedController& running, const Timeline& exact);

  void reconcile(PredictedController& running, const Timeline& exact, Tick confirmed,
                 std::vector<Correction>& corrections);

  Address address_;
  const NameRegistry& names_;
  const NetPolicy& policy_;

  /// The controllers that run here, and the inputs as the owner has them.
  Timeline local_;
  std::vector<PredictedController> running_;

  /// In order. Of an input, only the newest value.
  std::vector<PendingCommand> pending_;
  std::vector<Objection> objections_;
  std::vector<Reconciliation> reconciliations_;
  PredictedMotion motion_;

  /// How many ticks after the owner the server did what it last answered.
  Tick lead_ = 0;

  /// The ticket and the tick of each prediction with no answer yet, even one that has been
  /// replaced.
  std::deque<std::pair<std::uint64_t, Tick>> unanswered_;
  ServerRequests servers_requests_;
};

}  // namespace tactus::detail
