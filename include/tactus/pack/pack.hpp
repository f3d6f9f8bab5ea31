#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/molang/program.hpp"
#include "tactus/pack/clip.hpp"
#include "tactus/pack/rig.hpp"
#include "tactus/pack/skin.hpp"

namespace tactus {
namespace detail {
struct PackData;
}

/// Rises whenever the same pack and inputs would give other bits. Peers must agree on it.
inline constexpr std::uint32_t rules_version = 4;

/// A rig with its clips and skins, baked for one tick rate.
/// A Pack is an immutable handle: copies are cheap, and any number of threads may read it.
class Pack {
 public:
  /// Checks everything, so untrusted bytes are safe. The bytes are not needed afterwards.
  static Result<Pack> from_bytes(std::span<const std::byte> bytes);

  /// Leaves out any optional sections that this build skipped.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;

  /// Ticks per second.
  [[nodiscard]] int tick_rate() const;

  [[nodiscard]] const Rig& rig() const;
  [[nodiscard]] std::span<const Clip> clips() const;
  [[nodiscard]] std::span<const Skin> skins() const;

  /// Null if there is no such clip. The pointer lives as long as any copy of the pack.
  [[nodiscard]] const Clip* find_clip(std::string_view name) const;

  /// The expressions of a Bedrock or Blockbench model. Null for any other.
  [[nodiscard]] const molang::Program* molang() const;

  /// What plays all that a Bedrock entity file animates, or null. clips() does not list it.
  [[nodiscard]] const Clip* entity_clip() const;

  /// Covers all that can change a pose or an event, and nothing that is only drawn. Peers must
  /// agree on it.
  [[nodiscard]] std::uint64_t simulation_hash() const;

  /// For the library's own use.
  [[nodiscard]] const detail::PackData& data() const { return *data_; }

 private:
  explicit Pack(std::shared_ptr<const detail::PackData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::PackData> data_;
};

}  // namespace tactus
