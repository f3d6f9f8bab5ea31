#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "tactus/crowd/crowd_model.hpp"

// Single-precision geometry, for what is only drawn.
namespace tactus::detail::floats {

inline Float3 add_scaled(const Float3& a, float factor, const Float3& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

inline float dot(const Float3& a, const Float3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline float distance(const Float3& a, const Float3& b) {
  const Float3 between = add_scaled(a, -1, b);
  return std::sqrt(dot(between, between));
}

inline float largest_magnitude(const Float3& v) {
  return std::max({std::abs(v[0]), std::abs(v[1]), std::abs(v[2])});
}

inline Float3 cross(const Float3& a, const Float3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Zero stays zero.
inline Float3 unit(const Float3& v) {
  const float length = std::sqrt(dot(v, v));
  return length > 0 ? add_scaled({}, 1 / length, v) : v;
}

inline Float3 column(const Matrix3x4<float>& matrix, std::size_t index) {
  return {matrix[0][index], matrix[1][index], matrix[2][index]};
}

inline Float3 transform_direction(const Matrix3x4<float>& matrix, const Float3& direction) {
  Float3 turned{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    turned = add_scaled(turned, direction[axis], column(matrix, axis));
  }
  return turned;
}

inline Float3 transform_point(const Matrix3x4<float>& matrix, const Float3& point) {
  return add_scaled(transform_direction(matrix, point), 1, column(matrix, 3));
}

/// It is right under uneven scale too. The result may have any length.
inline Float3 transform_normal(const Matrix3x4<float>& matrix, const Float3& normal) {
  Float3 turned{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Float3 cofactor = cross(column(matrix, (axis + 1) % 3), column(matrix, (axis + 2) % 3));
    const float side = dot(cofactor, column(matrix, axis)) < 0 ? -1 : 1;
    turned = add_scaled(turned, side * normal[axis], cofactor);
  }
  return turned;
}

inline void add_scaled(Matrix3x4<float>& sum, float factor, const Matrix3x4<float>& matrix) {
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t index = 0; index < 4; ++index) {
      sum[row][index] += factor * matrix[row][index];
    }
  }
}

/// Two more axes for a unit normal. Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
inline std::array<Float3, 2> axes_across(const Float3& normal) {
  const auto [x, y, z] = normal;
  const float side = z < 0 ? -1 : 1;
  const float a = -1 / (side + z);
  const float b = x * y * a;
  return {{{1 + side * x * x * a, side * b, -side * x}, {b, side + y * y * a, -y}}};
}

/// No length grows by more than this, even under shear.
inline float max_stretch(const Matrix3x4<float>& matrix) {
  float squared = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    float sum = 0;
    for (std::size_t other = 0; other < 3; ++other) {
      sum += std::abs(dot(column(matrix, axis), column(matrix, other)));
    }
    squared = std::max(squared, sum);
  }
  return std::sqrt(squared);
}

inline Bounds joined(const Bounds& a, const Bounds& b) {
  Bounds both;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    both.low[axis] = std::min(a.low[axis], b.low[axis]);
    both.high[axis] = std::max(a.high[axis], b.high[axis]);
  }
  return both;
}

/// Of the box around some points.
inline float longest_side(std::span<const Float3> points) {
  Bounds bounds{points.front(), points.front()};
  for (const Float3& point : points) {
    bounds = joined(bounds, {point, point});
  }
  return largest_magnitude(add_scaled(bounds.high, -1, bounds.low));
}

inline Bounds grown(const Bounds& bounds, float margin) {
  return {add_scaled(bounds.low, -margin, {1, 1, 1}), add_scaled(bounds.high, margin, {1, 1, 1})};
}

/// Whether they are small enough to be squared and summed.
inline bool are_usable(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= 1e12F; });
}

}  // namespace tactus::detail::floats
