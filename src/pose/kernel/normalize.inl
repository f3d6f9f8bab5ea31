// Normalising. Lanes are joints, and the helpers work on the even ones.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints inverse_root(Ints n) {
  const Ints one = splat(rotation_one);
  const Ints half = splat(rotation_one / 2);
  const Ints e = one - n;
  const Ints guess = one + times(e, half + hn::ShiftRight<1>(e) + hn::ShiftRight<3>(e));
  const Ints r = one - times(times(n, guess), guess);
  return guess + times(times(r, guess), half + hn::ShiftRight<2>(r) + hn::ShiftRight<3>(r));
}

HWY_INLINE Ints times_both(Ints value, Ints even_factor, Ints odd_factor) {
  return join<rotation_bits>(product(value, even_factor), product(odd_lanes(value), odd_factor));
}

HWY_INLINE Ints squared_lengths(const Rotations& q) {
  return join<rotation_bits>(squared_length(q), squared_length(odd_lanes(q)));
}

HWY_INLINE Rotations lengthened_where(hn::Mask<decltype(ints)> is_short, const Rotations& q) {
  const auto lengthened = [is_short](Ints value) HWY_ATTR {
    const Ints gain = hn::ShiftRight<2>(value) + hn::ShiftRight<3>(value);
    return value + hn::IfThenElseZero(is_short, gain);
  };
  return {lengthened(q.x), lengthened(q.y), lengthened(q.z), lengthened(q.w)};
}

void normalize(PoseLayout layout, std::int32_t* pose) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; joint += lanes) {
    std::int32_t* first = pose + joint_slot(joint, 0);
    Rotations q = load_rotations(first);
    Ints n = squared_lengths(q);
    for (int i = 0; i < max_lengthenings; ++i) {
      const auto is_short = n < splat(short_rotation);
      if (HWY_LIKELY(hn::AllFalse(ints, is_short))) {
        break;
      }
      q = lengthened_where(is_short, q);
      n = squared_lengths(q);
    }
    const Ints even = inverse_root(n);
    const Ints odd = inverse_root(odd_lanes(n));
    store_rotations({times_both(q.x, even, odd), times_both(q.y, even, odd),
                     times_both(q.z, even, odd), times_both(q.w, even, odd)},
                    first);
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
