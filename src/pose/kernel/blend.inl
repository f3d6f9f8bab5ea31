// Mixing and adding. Lanes are joints.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints load_shares(Shares shares, std::size_t lane) {
  return shares.per_lane != nullptr ? hn::Load(ints, shares.per_lane + lane)
                                    : splat(shares.uniform);
}

HWY_INLINE Ints share_of(Ints value, Ints share) {
  return join<share_bits>(product(value, share), product(odd_lanes(value), odd_lanes(share)));
}

HWY_INLINE Ints lerp(Ints from, Ints to, Ints share) {
  return from + share_of(to - from, share);
}

/// Negates the rotations in the lanes where `test` is negative.
HWY_INLINE Rotations negated_where(Ints test, const Rotations& q) {
  const Ints sign = hn::BroadcastSignBit(test);
  return {(q.x ^ sign) - sign, (q.y ^ sign) - sign, (q.z ^ sign) - sign, (q.w ^ sign) - sign};
}

/// The dot product of the top 16 bits, in the top 16 bits.
HWY_INLINE Ints rough_dot(const Rotations& a, const Rotations& b) {
  constexpr hn::ScalableTag<std::int16_t> shorts;
  const auto x = hn::MulHigh(hn::BitCast(shorts, a.x), hn::BitCast(shorts, b.x));
  const auto y = hn::MulHigh(hn::BitCast(shorts, a.y), hn::BitCast(shorts, b.y));
  const auto z = hn::MulHigh(hn::BitCast(shorts, a.z), hn::BitCast(shorts, b.z));
  const auto w = hn::MulHigh(hn::BitCast(shorts, a.w), hn::BitCast(shorts, b.w));
  return hn::BitCast(ints, (x + y) + (z + w));
}

HWY_INLINE std::array<Sums, 4> multiply_even(const Rotations& a, const Rotations& b) {
  return {product(a.w, b.x) + product(a.x, b.w) + product(a.y, b.z) - product(a.z, b.y),
          product(a.w, b.y) + product(a.y, b.w) + product(a.z, b.x) - product(a.x, b.z),
          product(a.w, b.z) + product(a.z, b.w) + product(a.x, b.y) - product(a.y, b.x),
          product(a.w, b.w) - product(a.x, b.x) - product(a.y, b.y) - product(a.z, b.z)};
}

HWY_INLINE Rotations multiply(const Rotations& a, const Rotations& b) {
  const std::array<Sums, 4> even = multiply_even(a, b);
  const std::array<Sums, 4> odd = multiply_even(odd_lanes(a), odd_lanes(b));
  return {join<rotation_bits>(even[0], odd[0]), join<rotation_bits>(even[1], odd[1]),
          join<rotation_bits>(even[2], odd[2]), join<rotation_bits>(even[3], odd[3])};
}

HWY_INLINE void mix_row(Ints share, const std::int32_t* target, std::int32_t* pose,
                        std::size_t slot) {
  const Ints mixed = lerp(hn::Load(ints, pose + slot), hn::Load(ints, target + slot), share);
  hn::Store(mixed, ints, pose + slot);
}

/// Clips seldom differ in a joint's translation or scale, and then there is nothing to mix or add.
HWY_INLINE bool vectors_differ(const std::int32_t* a, const std::int32_t* b, std::size_t x_row) {
  Ints difference = hn::Zero(ints);
  for (std::size_t row = x_row; row < x_row + 3; ++row) {
    difference |= load_row(a, row) ^ load_row(b, row);
  }
  return !is_zero(difference);
}

HWY_INLINE void mix_vectors(Ints share, const std::int32_t* target, std::int32_t* pose,
                            std::size_t x_row) {
  if (vectors_differ(pose, target, x_row)) {
    for (std::size_t row = x_row; row < x_row + 3; ++row) {
      mix_row(share, target, pose, row * row_width);
    }
  }
}

void mix(PoseLayout layout, Shares shares, const std::int32_t* target, std::int32_t* pose) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; joint += lanes) {
    const std::size_t first = joint_slot(joint, 0);
    const Ints share = load_shares(shares, joint);
    if (is_zero(share)) {
      continue;
    }
    const Rotations from = load_rotations(pose + first);
    const Rotations either = load_rotations(target + first);
    const Rotations to = negated_where(rough_dot(from, either), either);
    store_rotations({lerp(from.x, to.x, share), lerp(from.y, to.y, share),
                     lerp(from.z, to.z, share), lerp(from.w, to.w, share)},
                    pose + first);
    mix_vectors(share, target + first, pose + first, translation_row);
    mix_vectors(share, target + first, pose + first, scale_row);
  }
  for (std::size_t morph = 0; morph < layout.morph_rows * row_width; morph += lanes) {
    mix_row(load_shares(shares, layout.morph_lane(morph)), target, pose, layout.morph_slot(morph));
  }
}

HWY_INLINE void add_row(Ints share, const std::int32_t* target, const std::int32_t* reference,
                        std::int32_t* pose, std::size_t slot) {
  const Ints difference = hn::Load(ints, target + slot) - hn::Load(ints, reference + slot);
  hn::Store(hn::Load(ints, pose + slot) + share_of(difference, share), ints, pose + slot);
}

HWY_INLINE void add_vectors(Ints share, const std::int32_t* target, const std::int32_t* reference,
                            std::int32_t* pose, std::size_t x_row) {
  if (vectors_differ(reference, target, x_row)) {
    for (std::size_t row = x_row; row < x_row + 3; ++row) {
      add_row(share, target, reference, pose, row * row_width);
    }
  }
}

HWY_INLINE Ints short_times(Ints a, Ints b) {
  return hn::ShiftRight<share_bits>(a * b);
}

HWY_INLINE Ints even_share(Ints share, Ints w) {
  const Ints e = splat(share_one) - hn::ShiftRight<rotation_bits - share_bits>(w);
  const Ints u = share - splat(share_one / 2);
  const Ints v = short_times(u, u);
  Ints bend =
      splat(EvenTurn::d) + short_times(v, splat(EvenTurn::f) + short_times(v, splat(EvenTurn::g)));
  bend = splat(EvenTurn::b) + short_times(v, splat(EvenTurn::c)) + short_times(e, bend);
  bend = short_times(e, splat(EvenTurn::a) + short_times(e, bend));
  return share + short_times(short_times(u, v - splat(share_one / 4)), bend);
}

template <bool TurnsEvenly>
void add(PoseLayout layout, Shares shares, const std::int32_t* target,
         const std::int32_t* reference, std::int32_t* pose) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; joint += lanes) {
    const std::size_t first = joint_slot(joint, 0);
    const Ints share = load_shares(shares, joint);
    if (is_zero(share)) {
      continue;
    }
    const Rotations origin = load_rotations(reference + first);
    const Rotations inverse{hn::Neg(origin.x), hn::Neg(origin.y), hn::Neg(origin.z), origin.w};
    const Rotations either = multiply(inverse, load_rotations(target + first));
    const Rotations turn = negated_where(either.w, either);
    Ints turned = share;
    if constexpr (TurnsEvenly) {
      const Ints sign = hn::BroadcastSignBit(share);
      turned = (even_share(hn::Abs(share), turn.w) ^ sign) - sign;
    }
    const Rotations part{share_of(turn.x, turned), share_of(turn.y, turned),
                         share_of(turn.z, turned),
                         lerp(splat(rotation_one), turn.w, hn::Abs(turned))};
    store_rotations(multiply(load_rotations(pose + first), part), pose + first);
    add_vectors(share, target + first, reference + first, pose + first, translation_row);
    add_vectors(share, target + first, reference + first, pose + first, scale_row);
  }
  for (std::size_t morph = 0; morph < layout.morph_rows * row_width; morph += lanes) {
    const Ints share = load_shares(shares, layout.morph_lane(morph));
    add_row(share, target, reference, pose, layout.morph_slot(morph));
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
