#include "crowd/texels.hpp"

#include <numbers>

#include "crowd/floats.hpp"

namespace tactus::detail {
namespace {

constexpr std::uint32_t position_bits = 14;
constexpr std::uint32_t position_steps = (1U << position_bits) - 1;
constexpr int normal_steps = 127;
constexpr std::uint32_t tangent_steps = 64;
constexpr float tangent_step = 2 * std::numbers::pi_v<float> / tangent_steps;
constexpr std::uint32_t bone_bits = 15;

/// It is even, so that zero is exact.
constexpr std::uint32_t bone_steps = (1U << bone_bits) - 2;

struct Interval {
  float low = 0;
  float high = 0;
};

std::uint32_t to_steps(float value, Interval interval, std::uint32_t steps) {
  const float width = interval.high - interval.low;
  const float share = width > 0 ? std::clamp((value - interval.low) / width, 0.0F, 1.0F) : 0;
  return static_cast<std::uint32_t>(std::lround(share * static_cast<float>(steps)));
}

float from_steps(std::uint32_t count, Interval interval, std::uint32_t steps) {
  const float step = (interval.high - interval.low) / static_cast<float>(steps);
  return interval.low + static_cast<float>(count) * step;
}

Interval position_interval(const CrowdModel& model, std::size_t axis) {
  return {model.range.low[axis], model.range.high[axis]};
}

Interval bone_interval(const CrowdModel& model, std::size_t row, std::size_t column) {
  return column == 3 ? position_interval(model, row)
                     : Interval{-model.basis_range, model.basis_range};
}

/// A point of an octahedron that has been unfolded onto a square, in two bytes.
std::uint32_t pack_normal(const Float3& normal) {
  const float sum = std::abs(normal[0]) + std::abs(normal[1]) + std::abs(normal[2]);
  const float x = sum > 0 ? normal[0] / sum : 0;
  const float y = sum > 0 ? normal[1] / sum : 0;
  const auto to_byte = [&](float own, float other) {
    const float unfolded = normal[2] < 0 ? std::copysign(1 - std::abs(other), own) : own;
    return to_steps(unfolded, {-1, 1}, 2 * normal_steps);
  };
  return to_byte(x, y) | to_byte(y, x) << 8U;
}

/// It folds in integers, so that a shader finds the same side for z.
Float3 unpack_normal(std::uint32_t packed) {
  const int x = static_cast<int>(packed & 0xFFU) - normal_steps;
  const int y = static_cast<int>(packed >> 8U & 0xFFU) - normal_steps;
  const int z = normal_steps - std::abs(x) - std::abs(y);
  const int fold = std::max(-z, 0);
  return floats::unit({static_cast<float>(x < 0 ? x + fold : x - fold),
                       static_cast<float>(y < 0 ? y + fold : y - fold), static_cast<float>(z)});
}

}  // namespace

PackedVertex pack_vertex(const PosedVertex& vertex, const CrowdModel& model) {
  const auto axis = [&](std::size_t index) {
    return to_steps(vertex.position[index], position_interval(model, index), position_steps);
  };
  const std::uint32_t normal = pack_normal(vertex.normal);
  const auto [first, second] = floats::axes_across(unpack_normal(normal));
  const float angle =
      std::atan2(floats::dot(vertex.tangent, second), floats::dot(vertex.tangent, first));
  const std::uint32_t turn =
      static_cast<std::uint32_t>(std::lround(angle / tangent_step)) % tangent_steps;
  return {axis(0) | axis(1) << position_bits | (turn & 0xFU) << 28U,
          axis(2) | normal << position_bits | (turn >> 4U) << 30U};
}

Float3 unpack_position(const PackedVertex& packed, const CrowdModel& model) {
  const auto axis = [&](std::uint32_t bits, std::size_t index) {
    return from_steps(bits & position_steps, position_interval(model, index), position_steps);
  };
  return {axis(packed[0], 0), axis(packed[0] >> position_bits, 1), axis(packed[1], 2)};
}

PosedVertex unpack_vertex(const PackedVertex& packed, const CrowdModel& model) {
  const Float3 normal = unpack_normal(packed[1] >> position_bits);
  const auto [first, second] = floats::axes_across(normal);
  const float angle =
      static_cast<float>(packed[0] >> 28U | (packed[1] >> 30U) << 4U) * tangent_step;
  const Float3 along_first = floats::add_scaled({}, std::cos(angle), first);
  return {unpack_position(packed, model), normal,
          floats::add_scaled(along_first, std::sin(angle), second)};
}

PackedBone pack_bone(const Matrix3x4<float>& matrix, const CrowdModel& model) {
  PackedBone packed;
  for (std::size_t word = 0; word < packed.size(); ++word) {
    const std::size_t row = word / 2;
    const auto steps = [&](std::size_t column) {
      return to_steps(matrix[row][column], bone_interval(model, row, column), bone_steps);
    };
    packed[word] = Word30(steps(word % 2 * 2) | steps(word % 2 * 2 + 1) << bone_bits);
  }
  return packed;
}

Matrix3x4<float> unpack_bone(const PackedBone& packed, const CrowdModel& model) {
  Matrix3x4<float> matrix{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const std::uint32_t pair = packed[2 * row + column / 2].value();
      const std::uint32_t count = pair >> (column % 2 * bone_bits) & ((1U << bone_bits) - 1);
      matrix[row][column] = from_steps(count, bone_interval(model, row, column), bone_steps);
    }
  }
  return matrix;
}

std::size_t words_per_column(CrowdMode mode) {
  return mode == CrowdMode::bone ? PackedBone().size() : PackedVertex().size();
}

CrowdTexture make_frames(CrowdMode mode, std::size_t words) {
  using Format = CrowdTexture::Format;
  return mode == CrowdMode::bone ? TextureWriter::make(Format::rgba32f, (words + 3) / 4, 1)
                                 : TextureWriter::make(Format::rgba8, words, 1);
}

}  // namespace tactus::detail
