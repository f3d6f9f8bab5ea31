#include "source/geometry.hpp"

namespace tactus::source {

double largest_scale(const Matrix& matrix) {
  double longest_squared = 0;
  for (std::size_t index = 0; index < 3; ++index) {
    const Vector axis = column(matrix, index);
    longest_squared = std::max(longest_squared, dot(axis, axis));
  }
  return std::sqrt(longest_squared);
}

Matrix to_matrix(const Transform& transform) {
  const auto [x, y, z, w] = transform.rotation;
  const auto [sx, sy, sz] = transform.scale;
  const auto [tx, ty, tz] = transform.translation;
  const double k = 2 / dot(transform.rotation, transform.rotation);
  return {{
      {(1 - k * (y * y + z * z)) * sx, k * (x * y - w * z) * sy, k * (x * z + w * y) * sz, tx},
      {k * (x * y + w * z) * sx, (1 - k * (x * x + z * z)) * sy, k * (y * z - w * x) * sz, ty},
      {k * (x * z - w * y) * sx, k * (y * z + w * x) * sy, (1 - k * (x * x + y * y)) * sz, tz},
  }};
}

Matrix multiply(const Matrix& a, const Matrix& b) {
  Matrix product{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t index = 0; index < 4; ++index) {
      product[row][index] =
          a[row][0] * b[0][index] + a[row][1] * b[1][index] + a[row][2] * b[2][index];
    }
    product[row][3] += a[row][3];
  }
  return product;
}

Vector transform_point(const Matrix& matrix, const Vector& point) {
  const Numbers<4> extended{point[0], point[1], point[2], 1};
  return {dot(matrix[0], extended), dot(matrix[1], extended), dot(matrix[2], extended)};
}

std::span<double> channel_of(Transform& transform, Channel channel) {
  if (channel == Channel::rotation) {
    return transform.rotation;
  }
  return channel == Channel::scale ? transform.scale : transform.translation;
}

}  // namespace tactus::source
