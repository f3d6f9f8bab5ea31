#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "crowd/texture_writer.hpp"
#include "tactus/crowd/crowd_model.hpp"

// The contents of the textures, as docs/crowd-layout.md and crowd.gdshaderinc have them.
namespace tactus::detail {

/// Thirty bits in a float texture. The bias keeps them from being a NaN or a denormal, which a
/// driver may change.
class Word30 {
 public:
  static constexpr int bits = 30;
  static constexpr std::uint32_t mask = (1U << bits) - 1;

  constexpr Word30() = default;
  constexpr explicit Word30(std::uint64_t value)
      : stored_(bias + static_cast<std::uint32_t>(value & mask)) {}

  [[nodiscard]] constexpr std::uint32_t value() const { return stored_ - bias; }

 private:
  static constexpr std::uint32_t bias = 1U << 29U;

  std::uint32_t stored_ = bias;
};

/// The shader's clock counts 256ths of a tick, and a place among the frames 4,096ths of one.
inline constexpr int clock_bits = 8;
inline constexpr int frame_bits = 12;

/// A place among the frames must fit one word.
inline constexpr std::size_t max_crowd_frames = (std::size_t{1} << (Word30::bits - frame_bits)) - 1;

/// One clip of a record. Its phase is a fraction of a lap, so it wraps by overflowing.
struct ClipSlot {
  Word30 phase;

  /// The two halves of the phase that each step of the clock adds.
  Word30 speed_high;
  Word30 speed_low;

  /// The time after which it stands still. It is odd if a lap goes there and back.
  Word30 stop;

  /// The frames that it runs over.
  Word30 begin;
  Word30 span;

  float weight_before = 1;
  float weight_after = 1;
};

/// What a member is playing, as a function of the time since its anchor.
struct Record {
  static constexpr std::size_t max_slots = 4;

  Word30 anchor;
  Word30 slot_count;

  /// How much of the way from the weights before to those after is one step of the clock.
  float fade_speed = 0;

  /// One more than the index of its exact pose, or zero.
  Word30 palette;
  std::array<ClipSlot, max_slots> slots;
};

struct InstanceData {
  Matrix3x4<float> transform{};
  Float4 color{1, 1, 1, 1};
};

template <typename Item>
inline constexpr std::size_t texels_in = sizeof(Item) / sizeof(Float4);

template <typename Item>
void write_item(CrowdTexture& texture, std::size_t index, const Item& item) {
  TextureWriter(texture).write(index * texels_in<Item>, std::as_bytes(std::span(&item, 1)));
}

/// Takes the texture as an array of these items.
template <typename Item>
Item read_item(const CrowdTexture& texture, std::size_t index) {
  Item item;
  const auto bytes = std::as_bytes(texture.words()).subspan(index * sizeof(Item), sizeof(Item));
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::byte*>(&item));
  return item;
}

struct PosedVertex {
  Float3 position{};
  Float3 normal{};
  Float3 tangent{};
};

/// 14 bits for each axis, 16 for the normal and 6 for the tangent's turn about it.
using PackedVertex = std::array<std::uint32_t, 2>;

/// 15 bits for each number, row after row.
using PackedBone = std::array<Word30, 6>;

PackedVertex pack_vertex(const PosedVertex& vertex, const CrowdModel& model);
Float3 unpack_position(const PackedVertex& packed, const CrowdModel& model);
PosedVertex unpack_vertex(const PackedVertex& packed, const CrowdModel& model);

PackedBone pack_bone(const Matrix3x4<float>& matrix, const CrowdModel& model);
Matrix3x4<float> unpack_bone(const PackedBone& packed, const CrowdModel& model);

std::size_t words_per_column(CrowdMode mode);

inline std::uint64_t words_of_frames(const CrowdModel& model, std::size_t frames) {
  return std::uint64_t{frames} * model.column_count * words_per_column(model.mode);
}

/// An empty texture with room for that many words of frames.
CrowdTexture make_frames(CrowdMode mode, std::size_t words);

}  // namespace tactus::detail
