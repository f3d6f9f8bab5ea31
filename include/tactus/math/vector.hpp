#pragma once

#include "tactus/math/fixed.hpp"

// Sums of products are exact until one final rounding, so dot, cross and length are within half a
// step, and each component of a normalised vector is within 0.51 steps. Results saturate.
namespace tactus {

struct Vec2 {
  Fixed x;
  Fixed y;

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  Fixed x;
  Fixed y;
  Fixed z;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// A color, a rectangle or any other four numbers.
struct Vec4 {
  Fixed x;
  Fixed y;
  Fixed z;
  Fixed w;

  friend constexpr bool operator==(const Vec4&, const Vec4&) = default;
};

constexpr Vec2 operator+(const Vec2& a, const Vec2& b) {
  return {a.x + b.x, a.y + b.y};
}

constexpr Vec2 operator-(const Vec2& a, const Vec2& b) {
  return {a.x - b.x, a.y - b.y};
}

constexpr Vec2 operator-(const Vec2& v) {
  return {-v.x, -v.y};
}

constexpr Vec2 operator*(const Vec2& v, Fixed factor) {
  return {v.x * factor, v.y * factor};
}

constexpr Vec2 lerp(const Vec2& from, const Vec2& to, Fixed t) {
  return {lerp(from.x, to.x, t), lerp(from.y, to.y, t)};
}

Fixed dot(const Vec2& a, const Vec2& b);
Fixed cross(const Vec2& a, const Vec2& b);
Fixed length(const Vec2& v);

/// The zero vector stays zero.
Vec2 normalize(const Vec2& v);

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

constexpr Vec3 operator-(const Vec3& v) {
  return {-v.x, -v.y, -v.z};
}

constexpr Vec3 operator*(const Vec3& v, Fixed factor) {
  return {v.x * factor, v.y * factor, v.z * factor};
}

constexpr Vec3 lerp(const Vec3& from, const Vec3& to, Fixed t) {
  return {lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t)};
}

Fixed dot(const Vec3& a, const Vec3& b);
Vec3 cross(const Vec3& a, const Vec3& b);
Fixed length(const Vec3& v);

/// The zero vector stays zero.
Vec3 normalize(const Vec3& v);

}  // namespace tactus
