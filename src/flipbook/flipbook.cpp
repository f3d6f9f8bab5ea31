#include "tactus/flipbook/flipbook.hpp"

#include <algorithm>

#include "flipbook/mixing.hpp"
#include "math/text.hpp"
#include "tactus/flipbook/limits.hpp"
#include "tactus/math/wide.hpp"

namespace tactus {
namespace {

std::uint64_t shifted_ms(std::uint64_t ms, std::uint32_t phase_ms, std::int64_t shift_ms) {
  using detail::Wide;
  return static_cast<std::uint64_t>(
      std::clamp<Wide>(Wide{ms} + phase_ms + shift_ms, 0, UINT64_MAX));
}

}  // namespace

Result<Flipbook> Flipbook::create(std::span<const std::uint32_t> frame_ms,
                                  const FlipbookOptions& options) {
  if (frame_ms.empty()) {
    return fail("it has a frame count of 0");
  }
  if (frame_ms.size() > limits::frames_per_tile) {
    return fail(detail::over_limit(frame_ms.size(), "frames", limits::frames_per_tile));
  }
  if (options.phase_ms > limits::tile_loop_ms) {
    return fail(detail::over_limit(options.phase_ms, "ms of phase", limits::tile_loop_ms));
  }
  Flipbook flipbook;
  flipbook.options_ = options;
  flipbook.starts_ = {0};
  for (const std::uint32_t ms : frame_ms) {
    if (ms == 0 && frame_ms.size() > 1) {
      return fail("frame " + std::to_string(flipbook.frame_count()) + " has a duration of 0");
    }
    if (ms > limits::tile_loop_ms - flipbook.loop_ms()) {
      return fail("it lasts more than " + std::to_string(limits::tile_loop_ms) + " ms");
    }
    flipbook.starts_.push_back(flipbook.loop_ms() + ms);
    flipbook.is_even_ = flipbook.is_even_ && ms == frame_ms.front();
  }
  return flipbook;
}

// tile_cursor() in godot/addon/tiles/tile.gdshaderinc must do the same.
ShownFrame Flipbook::at(TileTime time, std::int64_t shift_ms) const {
  const std::uint32_t last = frame_count() - 1;
  const std::uint64_t ms =
      time.has_phases ? shifted_ms(time.ms, options_.phase_ms, shift_ms) : time.ms;
  if (last == 0 || (!options_.loops && ms >= loop_ms())) {
    return {.frame = last, .next = last, .frame_ms = frame_ms(last), .elapsed_ms = frame_ms(last)};
  }
  const auto in_loop = static_cast<std::uint32_t>(ms % loop_ms());
  ShownFrame shown;
  if (is_even_) {
    shown.frame = in_loop / frame_ms(0);
  } else {
    const auto after = std::upper_bound(starts_.begin(), starts_.end(), in_loop);
    shown.frame = static_cast<std::uint32_t>(after - starts_.begin()) - 1;
  }
  const std::uint32_t after_last = options_.loops ? 0 : last;
  shown.next = shown.frame == last ? after_last : shown.frame + 1;
  shown.frame_ms = frame_ms(shown.frame);
  shown.elapsed_ms = in_loop - starts_[shown.frame];
  if (options_.mixing != FrameMixing::none && shown.next != shown.frame) {
    shown.mixed_ms = shown.elapsed_ms - shown.elapsed_ms % detail::mixing_step_ms;
  }
  return shown;
}

}  // namespace tactus
