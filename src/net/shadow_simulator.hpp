#pragma once

#include <span>
#include <vector>

#include "playback/step/step.hpp"
#include "tactus/net/policy.hpp"

namespace tactus::detail {

/// A state as it is at the end of a tick.
struct Timeline {
  EntityState state;
  Tick tick = 0;
  bool is_frozen = false;
};

/// Runs the states of one library as a client does, with only the parameters that are sent. It
/// also knows what the policy says of each.
class ShadowSimulator {
 public:
  ShadowSimulator(const Library& library, const NetPolicy& policy);

  [[nodiscard]] const LibraryData& library() const { return library_.data(); }
  [[nodiscard]] const Library& library_handle() const { return library_; }
  [[nodiscard]] bool is_sent(std::uint32_t parameter) const { return is_sent_[parameter]; }

  /// Whether the policy has any.
  [[nodiscard]] bool has_client_controllers() const { return has_client_controllers_; }

  // Whether an entity's owner may set it.
  [[nodiscard]] bool is_predicted_parameter(std::uint32_t parameter) const {
    return is_predicted_parameter_[parameter];
  }
  [[nodiscard]] bool is_predicted_variable(std::size_t slot) const {
    return is_predicted_variable_[slot];
  }

  /// Whether a machine reads a parameter that is not sent, so that its transitions must be.
  [[nodiscard]] bool is_forced(std::uint32_t machine) const { return is_forced_[machine]; }

  /// Where events go, and the first tick whose events are wanted.
  struct Listener {
    std::vector<EventRecord>& events;
    Tick from = never;
  };

  // These return false if it is too much work, or a change does not fit. The state is then safe to
  // use, but wrong.

  bool advance(Timeline& timeline, Tick to, const Listener& listener) const;

  /// The changes are in order of tick.
  bool apply_changes(Timeline& timeline, std::span<const ChangeRecord> changes,
                     const Listener& listener) const;

  /// The first tick in which it changes or fires.
  [[nodiscard]] Tick next_due(const Timeline& timeline) const;

 private:
  /// Runs `work` on a Step at the timeline's tick.
  template <typename Work>
  void with_step(Timeline& timeline, std::span<const ChangeRecord> changes,
                 const Listener& listener, Work work) const;

  Library library_;
  std::vector<bool> is_sent_;
  std::vector<bool> is_predicted_parameter_;
  std::vector<bool> is_predicted_variable_;
  std::vector<bool> is_forced_;
  bool has_client_controllers_ = false;
};

}  // namespace tactus::detail
