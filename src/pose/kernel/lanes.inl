// The scalar kernel's arithmetic, on vectors.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int32_t> ints;
using Ints = hn::Vec<decltype(ints)>;

/// 64-bit products of the even lanes of two Ints.
constexpr hn::ScalableTag<std::uint64_t> sums;
using Sums = hn::Vec<decltype(sums)>;

constexpr std::size_t lanes = hn::MaxLanes(ints);
static_assert(row_width % lanes == 0);

HWY_INLINE Ints splat(std::int32_t value) {
  return hn::Set(ints, value);
}

HWY_INLINE Ints load_row(const std::int32_t* first, std::size_t row) {
  return hn::Load(ints, first + row * row_width);
}

HWY_INLINE void store_row(Ints values, std::int32_t* first, std::size_t row) {
  hn::Store(values, ints, first + row * row_width);
}

HWY_INLINE bool is_zero(Ints values) {
  return hn::AllTrue(ints, values == hn::Zero(ints));
}

// A wide multiply reads only the even lanes. A chain of them therefore runs twice, once on the
// values as they are and once on odd_lanes() of them, and the two results are joined at the end.

HWY_INLINE Ints odd_lanes(Ints values) {
  return hn::DupOdd(values);
}

HWY_INLINE Sums product(Ints a, Ints b) {
  return hn::BitCast(sums, hn::MulEven(a, b));
}

/// The result is in the even lanes, ready for the next product.
template <int DroppedBits>
HWY_INLINE Ints narrow(Sums sum) {
  return hn::BitCast(ints, hn::ShiftRight<DroppedBits>(sum));
}

/// Narrows two sums into the even and the odd lanes of one vector.
template <int DroppedBits>
HWY_INLINE Ints join(Sums even, Sums odd) {
  const Ints high = hn::BitCast(ints, hn::ShiftLeft<32 - DroppedBits>(odd));
  return hn::OddEven(high, narrow<DroppedBits>(even));
}

HWY_INLINE Ints times(Ints value, Ints factor) {
  return narrow<rotation_bits>(product(value, factor));
}

/// One rotation in each lane.
struct Rotations {
  Ints x;
  Ints y;
  Ints z;
  Ints w;
};

HWY_INLINE Rotations odd_lanes(const Rotations& q) {
  return {odd_lanes(q.x), odd_lanes(q.y), odd_lanes(q.z), odd_lanes(q.w)};
}

HWY_INLINE Sums squared_length(const Rotations& q) {
  return (product(q.x, q.x) + product(q.y, q.y)) + (product(q.z, q.z) + product(q.w, q.w));
}

HWY_INLINE Rotations load_rotations(const std::int32_t* joints) {
  return {load_row(joints, rotation_row), load_row(joints, rotation_row + 1),
          load_row(joints, rotation_row + 2), load_row(joints, rotation_row + 3)};
}

HWY_INLINE void store_rotations(const Rotations& q, std::int32_t* joints) {
  store_row(q.x, joints, rotation_row);
  store_row(q.y, joints, rotation_row + 1);
  store_row(q.z, joints, rotation_row + 2);
  store_row(q.w, joints, rotation_row + 3);
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
