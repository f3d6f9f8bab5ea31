#include <functional>

#include "math/text.hpp"
#include "pack/clip_data.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

static_assert(sizeof(Constant) == 8, "Constants are stored as they lie in memory.");

Result<void> read_clip(ByteSpan bytes, const RigData& rig, ClipData& clip,
                       std::vector<std::int64_t>& times) {
  ByteReader reader(bytes);
  clip.name = reader.read_name();
  clip.length = Fixed::from_raw(reader.read<std::int64_t>());
  const std::uint64_t frames = reader.read_count(limits::frames_per_clip, "frames");
  times = reader.read_array<std::int64_t>(frames);
  clip.animated = reader.read_array<std::uint8_t>(rig.layout.rows());
  clip.constants = reader.read_list<Constant>();

  NarrowTracks& narrow = clip.narrow;
  narrow.slots = reader.read_list<std::uint32_t>();
  narrow.bases = reader.read_array<std::int32_t>(narrow.slots.size());
  narrow.shifts = reader.read_array<std::uint8_t>(narrow.slots.size());
  narrow.keys = reader.read_array<std::int16_t>(frames * narrow.slots.size());

  clip.wide.slots = reader.read_list<std::uint32_t>();
  clip.wide.keys = reader.read_array<std::int32_t>(frames * clip.wide.slots.size());
  return reader.finish();
}

Result<void> check_times(const ClipData& clip, const std::vector<std::int64_t>& times) {
  if (times.empty() || times.front() != 0 ||
      std::ranges::adjacent_find(times, std::greater_equal()) != times.end()) {
    return fail("its frame times do not rise from zero");
  }
  if (clip.length < 0 ||
      std::max(clip.length, Fixed::from_raw(times.back())) > limits::ticks_per_clip) {
    return fail("its length is out of range");
  }
  return {};
}

Result<void> check_tracks(const ClipData& clip, const RigData& rig) {
  const auto outside = [&](std::uint32_t slot) { return slot >= rig.layout.slots(); };
  if (std::ranges::any_of(clip.constants, outside, &Constant::slot) ||
      std::ranges::any_of(clip.narrow.slots, outside) ||
      std::ranges::any_of(clip.wide.slots, outside)) {
    return fail("it moves a joint that the rig does not have");
  }
  if (std::ranges::any_of(clip.narrow.shifts, [](int shift) { return shift > share_bits; })) {
    return fail("a track's shift is out of range");
  }
  return {};
}

}  // namespace

Bytes encode_clip(const ClipData& clip) {
  ByteWriter writer;
  writer.write_name(clip.name);
  writer.write(clip.length.raw());
  writer.write_list(clip.frames.times());
  writer.write_array(clip.animated);
  writer.write_list(clip.constants);
  writer.write_list(clip.narrow.slots);
  writer.write_array(clip.narrow.bases);
  writer.write_array(clip.narrow.shifts);
  writer.write_array(clip.narrow.keys);
  writer.write_list(clip.wide.slots);
  writer.write_array(clip.wide.keys);
  return writer.take();
}

Result<ClipData> decode_clip(ByteSpan bytes, const RigData& rig) {
  ClipData clip;
  clip.rig_signature = rig.signature;
  std::vector<std::int64_t> times;
  const Result<void> checked = read_clip(bytes, rig, clip, times)
                                   .and_then([&] { return check_times(clip, times); })
                                   .and_then([&] { return check_tracks(clip, rig); });
  if (!checked) {
    return fail("clip " + quote(clip.name), checked.error());
  }
  clip.frames = FrameTable(std::move(times));
  return clip;
}

}  // namespace tactus::detail
