#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "tactus/math/fixed.hpp"
#include "tactus/pack/loop_mode.hpp"

namespace tactus {
namespace detail {
struct ClipData;
}

/// One baked animation. It plays on its own pack's rig, and on an equal rig from another pack.
/// A Clip is an immutable handle: copies are cheap, and keep the data alive.
class Clip {
 public:
  explicit Clip(std::shared_ptr<const detail::ClipData> data) : data_(std::move(data)) {}

  [[nodiscard]] std::string_view name() const;

  /// In ticks. It may be fractional, or zero.
  [[nodiscard]] Fixed length() const;

  /// What a play uses if it names none.
  [[nodiscard]] LoopMode loop_mode() const;

  [[nodiscard]] std::size_t frame_count() const;

  /// The bytes that this clip adds to a pack.
  [[nodiscard]] std::size_t byte_size() const;

  /// For the library's own use.
  [[nodiscard]] const detail::ClipData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::ClipData> data_;
};

}  // namespace tactus
