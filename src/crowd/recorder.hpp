#pragma once

#include <vector>

#include "crowd/texels.hpp"
#include "playback/sample/sample_data.hpp"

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

/// Runs an entity's blend plan for a record that the shader can play on from.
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

  struct PlayedClip {
    Playhead playhead;
    Fixed velocity;

    /// Now, and at the end of the fades that are under way.
    Fixed weight_before;
    Fixed weight_after;
    bool suits_frames = false;
  };

  void match_clips(const Library& library);
  void add_clip(const SampleClip& sample, const LibraryData& library, Fixed fade_end,
                Recording& recording);
  void add_graph(const BlendClips& blend, const LibraryData& library, Fixed fade_end,
                 Recording& recording);
  void add_slot(const PlayedClip& played, const LibraryData& library, Recording& recording);

  /// Scales the clips before `first` by what those from there on leave.
  void cover_below(std::size_t first);
  void keep_heaviest();

  const Pack& pack_;
  const CrowdModel& model_;

  /// For each library that it has met, each clip's frames or null.
  std::vector<std::pair<Library, std::vector<const CrowdClip*>>> libraries_;
  std::span<const CrowdClip* const> clips_;
  std::vector<WeightedClip> mixture_;
  BlendPlan plan_;
};

}  // namespace tactus::detail
