#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tactus/flipbook/clock.hpp"
#include "tactus/math/result.hpp"

namespace tactus {

/// Whether a frame fades into the next, on the stored bytes and in Minecraft's steps of 50 ms.
enum class FrameMixing : std::uint8_t { none, color_only, color_and_alpha };

struct FlipbookOptions {
  FrameMixing mixing = FrameMixing::none;

  /// Otherwise it plays once, and holds its last frame.
  bool loops = true;

  /// How far it runs ahead of the clock.
  std::uint32_t phase_ms = 0;

  friend bool operator==(const FlipbookOptions&, const FlipbookOptions&) = default;
};

/// What a tile shows: `frame`, mixed towards `next` by mixed_ms / frame_ms.
struct ShownFrame {
  std::uint32_t frame = 0;
  std::uint32_t next = 0;
  std::uint32_t mixed_ms = 0;
  std::uint32_t frame_ms = 0;

  /// Since the frame began. On a frame that is held for good, it stops at frame_ms.
  std::uint32_t elapsed_ms = 0;
};

/// The frame rule: which frame shows at a time. It is a pure function, in integers.
class Flipbook {
 public:
  /// A still tile.
  Flipbook() = default;

  /// Only a lone frame may last 0 ms.
  static Result<Flipbook> create(std::span<const std::uint32_t> frame_ms,
                                 const FlipbookOptions& options = {});

  /// `shift_ms` is a further phase, for one use of the tile. Time before its start counts as 0.
  [[nodiscard]] ShownFrame at(TileTime time, std::int64_t shift_ms = 0) const;

  [[nodiscard]] std::uint32_t frame_count() const {
    return static_cast<std::uint32_t>(starts_.size() - 1);
  }

  [[nodiscard]] std::uint32_t start_ms(std::uint32_t frame) const { return starts_[frame]; }

  [[nodiscard]] std::uint32_t frame_ms(std::uint32_t frame) const {
    return starts_[frame + 1] - starts_[frame];
  }

  [[nodiscard]] std::uint32_t loop_ms() const { return starts_.back(); }

  /// Whether all frames are equally long.
  [[nodiscard]] bool is_even() const { return is_even_; }

  [[nodiscard]] const FlipbookOptions& options() const { return options_; }

 private:
  /// Of each frame, and then the end.
  std::vector<std::uint32_t> starts_{0, 0};
  bool is_even_ = true;
  FlipbookOptions options_;
};

}  // namespace tactus
