#pragma once

#include <optional>
#include <vector>

#include "crowd/texels.hpp"
#include "playback/sample/sample_data.hpp"
#include "playback/step/step.hpp"

namespace tactus::detail {

/// The shader's clock wraps after twice this many ticks.
inline constexpr Tick half_clock_ticks = Tick{1} << (Word30::bits - clock_bits - 1);

inline Word30 to_clock(Fixed time) {
  return Word30(static_cast<std::uint64_t>(time.raw() >> (Fixed::fraction_bits - clock_bits)));
}

struct Recording {
  Record record;

  /// For how many ticks it stays true, if the state does not change.
  Tick life = never;
  Bounds bounds;

  /// Whether frames can only approximate it.
  bool wants_exact = false;

  /// Whether additive layers or Molang may take it beyond any blend of its clips.
  bool is_unbounded = false;
};

/// Turns what an entity is playing into a record for the shader.
class Recorder {
 public:
  Recorder(const Pack& pack, const CrowdModel& model) : pack_(pack), model_(model) {}

  /// The sample must be of a whole tick, which becomes the anchor.
  Recording record(const SampleData& sample);

 private:
  struct WeightedClip {
    const CrowdClip* clip = nullptr;
    ClipSlot slot;
  };

  /// The weights are straight lines between the sample's time and `end`.
  struct Fades {
    Fixed end;
    Tick life = never;
  };

  static Fades find_fades(const SampleData& sample);
  void match_clips(const Library& library);
  void add_stack(const SampleData& sample, const EvaluatedLayer& stack, Fixed end,
                 Recording& recording);
  [[nodiscard]] const CrowdClip* frames_of(const EvaluatedEntry& showing) const;
  void keep_heaviest();

  const Pack& pack_;
  const CrowdModel& model_;

  /// For each library that it has met, each clip's frames or null.
  std::vector<std::pair<Library, std::vector<const CrowdClip*>>> libraries_;
  std::span<const CrowdClip* const> clips_;
  std::vector<WeightedClip> mixture_;
};

}  // namespace tactus::detail
