#include "tactus/math/vector.hpp"

#include "math/components.hpp"

namespace tactus {

Fixed dot(const Vec2& a, const Vec2& b) {
  return detail::dot<2>({a.x, a.y}, {b.x, b.y});
}

Fixed cross(const Vec2& a, const Vec2& b) {
  return detail::ProductSum().add(a.x, b.y).subtract(a.y, b.x).rounded();
}

Fixed length(const Vec2& v) {
  return detail::length(detail::Components<2>{v.x, v.y});
}

Vec2 normalize(const Vec2& v) {
  const auto [x, y] = detail::direction<2>({v.x, v.y}).value_or(std::array<detail::Precise, 2>());
  return {x.to_fixed(), y.to_fixed()};
}

Fixed dot(const Vec3& a, const Vec3& b) {
  return detail::dot<3>({a.x, a.y, a.z}, {b.x, b.y, b.z});
}

Vec3 cross(const Vec3& a, const Vec3& b) {
  return {cross(Vec2{a.y, a.z}, Vec2{b.y, b.z}),  //
          cross(Vec2{a.z, a.x}, Vec2{b.z, b.x}),  //
          cross(Vec2{a.x, a.y}, Vec2{b.x, b.y})};
}

Fixed length(const Vec3& v) {
  return detail::length(detail::Components<3>{v.x, v.y, v.z});
}

Vec3 normalize(const Vec3& v) {
  const auto [x, y, z] =
      detail::direction<3>({v.x, v.y, v.z}).value_or(std::array<detail::Precise, 3>());
  return {x.to_fixed(), y.to_fixed(), z.to_fixed()};
}

}  // namespace tactus
