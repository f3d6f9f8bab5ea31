#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pack/bytes.hpp"
#include "pack/frame_table.hpp"
#include "pack/rig_data.hpp"
#include "pack/tracks.hpp"
#include "tactus/math/fixed.hpp"

namespace tactus::detail {

struct Constant {
  std::uint32_t slot = 0;
  std::int32_t value = 0;
};

/// Values that move, as 16-bit keys: value = base + (key * 2^15 >> shift).
struct NarrowTracks {
  std::vector<std::uint32_t> slots;
  std::vector<std::int32_t> bases;
  std::vector<std::uint8_t> shifts;

  /// One key for each track, frame after frame.
  std::vector<std::int16_t> keys;
};

/// Values that move too far for 16 bits to keep the tolerance, stored whole.
struct WideTracks {
  std::vector<std::uint32_t> slots;
  std::vector<std::int32_t> keys;
};

/// A clip's pose is the rest pose, overwritten by its constants and then its tracks.
struct JointTracks {
  FrameTable frames;
  std::vector<Constant> constants;
  NarrowTracks narrow;
  WideTracks wide;

  /// A bit for each slot that the clip animates, even if only to hold it at rest: a byte a row.
  std::vector<std::uint8_t> animated;

  [[nodiscard]] bool animates(std::size_t slot) const {
    const std::size_t row = slot / row_width;
    return row < animated.size() && (animated[row] >> slot % row_width & 1) != 0;
  }
};

struct ClipData : JointTracks {
  /// That of the rig it was decoded for, its own, and its place in its pack. None is stored.
  std::uint64_t rig_signature = 0;
  std::uint64_t simulation_hash = 0;
  std::uint32_t index = 0;

  Fixed length;
  std::string name;
  Tracks tracks;
};

// These leave out `tracks`, which has a section of its own.
Bytes encode_clip(const ClipData& clip);
Result<ClipData> decode_clip(ByteSpan bytes, const RigData& rig);

}  // namespace tactus::detail
