// Each joint's own basis, from its rotation and scale. Lanes are joints.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

/// Three columns of three rows. The values are the high halves of the sums, so they need no shift.
using Bases = std::array<Sums, 9>;
static_assert(2 * rotation_bits - 1 - local_basis_bits == 32);

/// Neighbouring joints' values, in the even lanes.
HWY_INLINE Ints load_spread(const std::int32_t* first, std::size_t row) {
  constexpr hn::Half<decltype(ints)> half;
  const auto values = hn::Load(half, first + row * row_width);
  return hn::BitCast(
      ints, hn::PromoteTo(sums, hn::BitCast(hn::RebindToUnsigned<decltype(half)>(), values)));
}

HWY_INLINE Ints half_reciprocal(Ints n) {
  const Ints one = splat(rotation_one);
  const Ints half = splat(rotation_one / 2);
  const Ints e = one - n;
  const Ints guess = half + times(e, half + e);
  const Ints r = one - narrow<rotation_bits - 1>(product(n, guess));
  return guess + times(guess, r + times(r, r));
}

HWY_INLINE Rotations load_spread_rotations(const std::int32_t* joints) {
  return {load_spread(joints, rotation_row), load_spread(joints, rotation_row + 1),
          load_spread(joints, rotation_row + 2), load_spread(joints, rotation_row + 3)};
}

HWY_INLINE Bases rotation_axes(const Rotations& q, Ints shrink) {
  const Ints sx = narrow<rotation_bits - 1>(product(q.x, shrink));
  const Ints sy = narrow<rotation_bits - 1>(product(q.y, shrink));
  const Ints sz = narrow<rotation_bits - 1>(product(q.z, shrink));
  const Sums half = hn::Set(sums, std::uint64_t{1} << (2 * rotation_bits - 1));
  const Sums xx = product(sx, q.x);
  const Sums yy = product(sy, q.y);
  const Sums zz = product(sz, q.z);
  const Sums xy = product(sx, q.y);
  const Sums xz = product(sx, q.z);
  const Sums yz = product(sy, q.z);
  const Sums xw = product(sx, q.w);
  const Sums yw = product(sy, q.w);
  const Sums zw = product(sz, q.w);
  return {half - zz - yy, xy + zw,        xz - yw,  //
          xy - zw,        half - zz - xx, yz + xw,  //
          xz + yw,        yz - xw,        half - xx - yy};
}

/// Most joints have no scale, and multiplying by exactly 1 would change nothing.
HWY_INLINE bool is_scaled(const std::int32_t* block) {
  Ints difference = hn::Zero(ints);
  for (std::size_t slot = scale_row * row_width; slot < block_slots; slot += lanes) {
    difference |= hn::Load(ints, block + slot) ^ splat(scale_one);
  }
  return !is_zero(difference);
}

HWY_INLINE void apply_scale(const std::int32_t* joints, std::int32_t* bases) {
  const std::array<Ints, 3> scales{load_spread(joints, scale_row),
                                   load_spread(joints, scale_row + 1),
                                   load_spread(joints, scale_row + 2)};
  for (std::size_t entry = 0; entry < 9; ++entry) {
    const Sums scaled = product(odd_lanes(load_row(bases, entry)), scales[entry / 3]);
    store_row(hn::BitCast(ints, hn::ShiftLeft<32 - scale_bits>(scaled)), bases, entry);
  }
}

HWY_INLINE void store_reciprocals(const std::int32_t* joints, std::int32_t* bases) {
  const Ints n = narrow<rotation_bits>(squared_length(load_spread_rotations(joints)));
  store_row(half_reciprocal(n), bases, 0);
}

HWY_INLINE void store_axes(const std::int32_t* joints, std::int32_t* bases) {
  const Bases axes = rotation_axes(load_spread_rotations(joints), load_row(bases, 0));
  for (std::size_t entry = 0; entry < axes.size(); ++entry) {
    store_row(hn::BitCast(ints, axes[entry]), bases, entry);
  }
}

/// Takes a step for each run of joints that fills a vector of sums.
template <void Step(const std::int32_t* joints, std::int32_t* bases)>
HWY_INLINE void for_each_run(std::size_t joint_count, const std::int32_t* block,
                             std::int32_t* bases) {
  constexpr std::size_t run = lanes / 2;
  for (; joint_count >= row_width; joint_count -= row_width) {
    for (std::size_t lane = 0; lane < row_width; lane += run) {
      Step(block + lane, bases + basis_slot(lane));
    }
    block += block_slots;
    bases += row_width * basis_slots;
  }
  for (std::size_t lane = 0; lane < joint_count; lane += run) {
    Step(block + lane, bases + basis_slot(lane));
  }
}

HWY_INLINE void build_bases(const RigData& rig, const std::int32_t* pose, std::int32_t* bases) {
  const std::size_t joint_count = rig.links.size();
  const std::size_t blocks = rig.layout.blocks;

  // A reciprocal is one long chain of multiplies. In a loop of their own, the chains overlap.
  for_each_run<store_reciprocals>(joint_count, pose, bases);
  for_each_run<store_axes>(joint_count, pose, bases);
  for (std::size_t block = 0; block < blocks; ++block) {
    if (is_scaled(pose + block * block_slots)) {
      for_each_run<apply_scale>(row_width, pose + block * block_slots,
                                bases + basis_slot(block * row_width));
    }
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
