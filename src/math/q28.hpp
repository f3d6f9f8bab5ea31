#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "tactus/math/quaternion.hpp"

// The arithmetic of modifiers. It needs no 128-bit products, and so is several times as quick as
// Precise. Directions, rotations, shares and angles have 28 fraction bits. Lengths are in any
// unit, and callers keep them within 2^32.
namespace tactus::detail::q28 {

using Number = std::int64_t;

inline constexpr int fraction_bits = 28;
inline constexpr Number one = Number{1} << fraction_bits;
inline constexpr Number half_turn = 843'314'857;

/// For a value within 16 of zero.
constexpr Number from_fixed(Fixed value) {
  return value.raw() << (fraction_bits - Fixed::fraction_bits);
}

/// Brings a sum of products back to the unit of its factors.
constexpr Number narrow(Number products) {
  return (products + one / 2) >> fraction_bits;
}

constexpr Number times(Number a, Number b) {
  return narrow(a * b);
}

/// Zero if the divisor is.
constexpr Number ratio(Number dividend, Number divisor) {
  return divisor != 0 ? dividend * one / divisor : 0;
}

/// The square root of a whole number, and its inverse, to about 28 bits.
class Root {
 public:
  explicit Root(std::uint64_t square) {
    const int spare_bits = std::countl_zero(square | 1) & ~1;
    exponent_ = 31 - spare_bits / 2;
    // From 1 to 4, with 30 fraction bits.
    mantissa_ = static_cast<Number>(square << spare_bits >> 32);

    // A straight line between two entries is right to 15 bits, and Newton's step doubles that.
    const auto index = static_cast<std::size_t>(mantissa_ >> 24);
    const Number fall = inverse_roots[index] - inverse_roots[index + 1];
    const Number guess = inverse_roots[index] - (fall * (mantissa_ & 0xffffff) >> 24);
    const Number error = (mantissa_ * guess >> 30) * guess >> 30;
    inverse_ = guess * ((Number{3} << 30) - error) >> 31;
  }

  [[nodiscard]] Number value() const {
    return ((mantissa_ * inverse_ >> (59 - exponent_)) + 1) >> 1;
  }

  /// A number that is no larger than the root, as a share of it.
  [[nodiscard]] Number share_of(Number part) const { return part * inverse_ >> (2 + exponent_); }

 private:
  /// 2^30 / sqrt(index / 64), to 24 bits.
  static constexpr std::array<std::int32_t, 257> inverse_roots = [] {
    std::array<std::int32_t, 257> table{};
    for (std::uint64_t index = 64; index < table.size(); ++index) {
      std::uint64_t root = 0;
      for (std::uint64_t bit = 1U << 24; bit != 0; bit /= 2) {
        root += (root + bit) * (root + bit) * index <= std::uint64_t{1} << 54 ? bit : 0;
      }
      table[static_cast<std::size_t>(index)] = static_cast<std::int32_t>(root << 6);
    }
    return table;
  }();

  int exponent_;
  Number mantissa_;
  Number inverse_;
};

/// Zero for a negative number.
inline Number root_of(Number square) {
  return Root(static_cast<std::uint64_t>(std::max<Number>(square, 0))).value();
}

constexpr std::uint64_t square_of(Number value) {
  return static_cast<std::uint64_t>(value) * static_cast<std::uint64_t>(value);
}

/// The angle of a point, from -pi to pi. Zero at the origin.
Number angle_of(Number y, Number x);

// Vectors

struct Vector {
  Number x = 0;
  Number y = 0;
  Number z = 0;

  friend constexpr bool operator==(const Vector&, const Vector&) = default;
};

constexpr Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

constexpr Vector operator-(const Vector& a, const Vector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

constexpr Vector operator-(const Vector& v) {
  return {-v.x, -v.y, -v.z};
}

constexpr Vector operator*(const Vector& v, Number factor) {
  return {times(v.x, factor), times(v.y, factor), times(v.z, factor)};
}

constexpr Number dot(const Vector& a, const Vector& b) {
  return narrow(a.x * b.x + a.y * b.y + a.z * b.z);
}

constexpr Vector cross(const Vector& a, const Vector& b) {
  return {narrow(a.y * b.z - a.z * b.y), narrow(a.z * b.x - a.x * b.z),
          narrow(a.x * b.y - a.y * b.x)};
}

/// The part of a vector that is square to a direction.
constexpr Vector across(const Vector& v, const Vector& direction) {
  return v - direction * dot(v, direction);
}

/// Halves a vector of any size until no component has more than some bits.
inline Vector shrunk(const Vector& v, int bits) {
  const auto magnitude = [](Number value) {
    return static_cast<std::uint64_t>(value ^ value >> 63);
  };
  const std::uint64_t all = magnitude(v.x) | magnitude(v.y) | magnitude(v.z);
  if (all >> bits == 0) [[likely]] {
    return v;
  }
  const int excess = 64 - std::countl_zero(all) - bits;
  return {v.x >> excess, v.y >> excess, v.z >> excess};
}

struct Polar {
  /// Zero for the zero vector.
  Vector direction;
  Number length = 0;
};

inline Polar polar(const Vector& v) {
  const Root root(square_of(v.x) + square_of(v.y) + square_of(v.z));
  return {{root.share_of(v.x), root.share_of(v.y), root.share_of(v.z)}, root.value()};
}

inline Vector unit(const Vector& v) {
  return polar(v).direction;
}

inline Vector unit(const Vec3& v) {
  return unit(shrunk({v.x.raw(), v.y.raw(), v.z.raw()}, 30));
}

/// Some direction that is square to one.
Vector perpendicular_to(const Vector& direction);

// Rotations

struct Rotation {
  Vector v;
  Number w = one;
};

constexpr Rotation inverse(const Rotation& q) {
  return {-q.v, q.w};
}

/// The rotation `b` followed by `a`.
constexpr Rotation operator*(const Rotation& a, const Rotation& b) {
  const auto [ax, ay, az] = a.v;
  const auto [bx, by, bz] = b.v;
  return {{narrow(a.w * bx + ax * b.w + ay * bz - az * by),
           narrow(a.w * by + ay * b.w + az * bx - ax * bz),
           narrow(a.w * bz + az * b.w + ax * by - ay * bx)},
          narrow(a.w * b.w - ax * bx - ay * by - az * bz)};
}

constexpr Vector rotate(const Rotation& q, const Vector& v) {
  const auto [x, y, z] = q.v;
  const Vector t = cross(q.v + q.v, v);
  return v + Vector{narrow(q.w * t.x + y * t.z - z * t.y), narrow(q.w * t.y + z * t.x - x * t.z),
                    narrow(q.w * t.z + x * t.y - y * t.x)};
}

/// Zero gives no turn.
inline Rotation normalized(const Rotation& q) {
  const std::uint64_t square =
      square_of(q.v.x) + square_of(q.v.y) + square_of(q.v.z) + square_of(q.w);
  const Root root(square);
  return {{root.share_of(q.v.x), root.share_of(q.v.y), root.share_of(q.v.z)},
          square != 0 ? root.share_of(q.w) : one};
}

Rotation normalized(const Quat& q);

/// Quicker for a product of unit rotations, which it leaves as it is.
inline Rotation renormalized(const Rotation& q) {
  constexpr std::uint64_t room = square_of(one) >> 22;
  const std::uint64_t square =
      square_of(q.v.x) + square_of(q.v.y) + square_of(q.v.z) + square_of(q.w);
  return square - (square_of(one) - room) < 2 * room ? q : normalized(q);
}

/// For a unit axis, and an angle from -pi to pi.
Rotation about(const Vector& axis, Number angle);

/// The shortest turn from one direction to another. It is no turn if either is zero.
inline Rotation swing(const Vector& from, const Vector& to) {
  // Opposite directions have no halfway, and nearly opposite ones have one of rounding errors.
  const Polar halfway = polar(from + to);
  if (halfway.length < one >> 13) [[unlikely]] {
    return from == Vector() ? Rotation() : Rotation{perpendicular_to(from), 0};
  }
  return from == Vector() ? Rotation()
                          : Rotation{cross(from, halfway.direction), dot(from, halfway.direction)};
}

/// The turn about an axis that takes one direction, which is square to it, nearest to another.
Rotation roll(const Vector& axis, const Vector& from, const Vector& to);

/// Two directions that are square to each other.
struct Frame {
  Vector along;
  Vector side;
};

/// The turn that takes one frame to another.
inline Rotation align(const Frame& from, const Frame& to) {
  const Vector from_third = cross(from.along, from.side);
  const Vector to_third = cross(to.along, to.side);

  // It is the turn times 4w, and so vanishes at half a turn.
  const Rotation scaled{
      cross(from.along, to.along) + cross(from.side, to.side) + cross(from_third, to_third),
      one + dot(from.along, to.along) + dot(from.side, to.side) + dot(from_third, to_third)};
  if (scaled.w > one / 16) [[likely]] {
    return normalized(scaled);
  }
  const Rotation aim = swing(from.along, to.along);
  return roll(to.along, rotate(aim, from.side), to.side) * aim;
}

/// From 0 to pi.
Number angle_of(const Rotation& q);

/// Along the shorter arc, for a share from 0 to 1.
Rotation slerp(const Rotation& from, const Rotation& to, Number share);

/// The nearest direction to one that is within an angle of a center.
Vector clamp_to_cone(const Vector& direction, const Vector& center, Number angle);

}  // namespace tactus::detail::q28
