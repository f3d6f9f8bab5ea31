#include "source/geometry.hpp"

#include "math/components.hpp"
#include "source/repeatable_math.hpp"

namespace tactus::source {

Rotation compose(const Rotation& a, const Rotation& b) {
  return detail::compose(a, b);
}

Rotation slerp(const Rotation& from, const Rotation& to, double t) {
  const double cosine = dot(from, to);
  const double side = cosine < 0 ? -1 : 1;
  if (std::abs(cosine) > 1 - 1e-7) {
    return normalized(weighted_sum(1 - t, from, side * t, to));
  }
  const double angle = repeatable::acos(std::abs(cosine));
  return normalized(
      weighted_sum(repeatable::sin((1 - t) * angle), from, side * repeatable::sin(t * angle), to));
}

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

double determinant(const Matrix& matrix) {
  return dot(column(matrix, 0), cross(column(matrix, 1), column(matrix, 2)));
}

std::optional<Matrix> inverted(const Matrix& matrix) {
  const double volume = determinant(matrix);
  const double scale = largest_scale(matrix);
  if (!(std::abs(volume) > 1e-9 * scale * scale * scale)) {
    return std::nullopt;
  }
  Matrix inverse{};
  for (std::size_t row = 0; row < inverse.size(); ++row) {
    const Vector axis =
        scaled(cross(column(matrix, (row + 1) % 3), column(matrix, (row + 2) % 3)), 1 / volume);
    inverse[row] = {axis[0], axis[1], axis[2], -dot(axis, position(matrix))};
  }
  return inverse;
}

Vector transform_direction(const Matrix& matrix, const Vector& direction) {
  const Numbers<4> extended{direction[0], direction[1], direction[2], 0};
  return {dot(matrix[0], extended), dot(matrix[1], extended), dot(matrix[2], extended)};
}

Vector transform_normal(const Matrix& matrix, const Vector& normal) {
  const double side = determinant(matrix) < 0 ? -1 : 1;
  Vector turned{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vector cofactor = cross(column(matrix, (axis + 1) % 3), column(matrix, (axis + 2) % 3));
    turned = weighted_sum(1, turned, side * normal[axis], cofactor);
  }
  return turned;
}

std::span<const double> reals_of(const Value& value) {
  const auto reals = []<typename Held>(const Held& held) -> std::span<const double> {
    if constexpr (std::is_same_v<Held, double>) {
      return {&held, 1};
    } else if constexpr (std::is_same_v<Held, Quaternion>) {
      return held.xyzw;
    } else if constexpr (std::is_convertible_v<Held, std::span<const double>>) {
      return held;
    } else {
      return {};
    }
  };
  return std::visit(reals, value);
}

std::span<double> channel_of(Transform& transform, Channel channel) {
  if (channel == Channel::rotation) {
    return transform.rotation;
  }
  return channel == Channel::scale ? transform.scale : transform.translation;
}

}  // namespace tactus::source
