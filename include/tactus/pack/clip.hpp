#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tactus/math/fixed.hpp"
#include "tactus/pack/loop_mode.hpp"
#include "tactus/pack/rig.hpp"
#include "tactus/pack/value.hpp"

namespace tactus {
namespace detail {
struct ClipData;
}

/// Which parts of a joint's transform a clip animates.
struct JointChannels {
  bool translation = false;
  bool rotation = false;
  bool scale = false;
};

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

  /// Indices must be in range for its rig. Nested clips answer for themselves.
  [[nodiscard]] JointChannels animates_joint(std::size_t joint) const;
  [[nodiscard]] bool animates_morph(const Rig& rig, std::size_t morph) const;

  /// Its capture tracks, each with the value of its first key.
  [[nodiscard]] std::vector<std::pair<std::string_view, Value>> captures() const;

  /// Every text and resource in its keys, for a host that loads or exports what they name.
  [[nodiscard]] std::span<const std::string> texts() const;

  /// Covers its bytes and its rig's, to tell which clip makes two packs' hashes differ.
  [[nodiscard]] std::uint64_t simulation_hash() const;

  /// The bytes that this clip adds to a pack.
  [[nodiscard]] std::size_t byte_size() const;

  /// For the library's own use.
  [[nodiscard]] const detail::ClipData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::ClipData> data_;
};

}  // namespace tactus
