#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "tactus/source/model.hpp"

// Arithmetic on the vectors, rotations and matrices of a source::Model. What is defined here is
// static, so that a copy compiled with other float options cannot stand in for the baker's.
namespace tactus::source {

template <std::size_t Size>
using Numbers = std::array<double, Size>;

template <std::size_t Size>
static double dot(const Numbers<Size>& a, const Numbers<Size>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < Size; ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

template <std::size_t Size>
static double length(const Numbers<Size>& v) {
  return std::sqrt(dot(v, v));
}

template <std::size_t Size>
static Numbers<Size> weighted_sum(double a_weight, const Numbers<Size>& a, double b_weight,
                                  const Numbers<Size>& b) {
  Numbers<Size> sum{};
  for (std::size_t i = 0; i < Size; ++i) {
    sum[i] = a_weight * a[i] + b_weight * b[i];
  }
  return sum;
}

template <std::size_t Size>
static Numbers<Size> scaled(const Numbers<Size>& v, double factor) {
  return weighted_sum(factor, v, 0, Numbers<Size>{});
}

/// The vector must not be zero.
template <std::size_t Size>
static Numbers<Size> normalized(const Numbers<Size>& v) {
  return scaled(v, 1 / length(v));
}

static inline double distance(const Vector& a, const Vector& b) {
  return length(weighted_sum(1, a, -1, b));
}

static inline Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

static inline Vector column(const Matrix& matrix, std::size_t index) {
  return {matrix[0][index], matrix[1][index], matrix[2][index]};
}

static inline Vector position(const Matrix& matrix) {
  return column(matrix, 3);
}

/// The opposite of a rotation.
static inline Rotation conjugate(const Rotation& q) {
  return {-q[0], -q[1], -q[2], q[3]};
}

/// The rotation `b` followed by `a`.
Rotation compose(const Rotation& a, const Rotation& b);

/// The length of the longest axis.
double largest_scale(const Matrix& matrix);

Matrix to_matrix(const Transform& transform);
Matrix multiply(const Matrix& a, const Matrix& b);
Vector transform_point(const Matrix& matrix, const Vector& point);

/// Negative if the matrix mirrors.
double determinant(const Matrix& matrix);

/// Nothing if the matrix flattens space.
std::optional<Matrix> inverted(const Matrix& matrix);

/// The real numbers in a value. Other kinds have none.
std::span<const double> reals_of(const Value& value);

}  // namespace tactus::source
