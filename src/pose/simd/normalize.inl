// Normalising. Lanes are joints, and the helpers work on the even ones.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints times(Ints value, Ints factor) {
  return narrow<rotation_bits>(product(value, factor));
}

HWY_INLINE Sums squared_length(const Rotations& q) {
  return (product(q.x, q.x) + product(q.y, q.y)) + (product(q.z, q.z) + product(q.w, q.w));
}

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

void normalize(PoseLayout layout, std::int32_t* pose) {
  for (std::size_t block = 0; block < layout.blocks; ++block) {
    std::int32_t* joints = pose + block * block_slots;
    Rotations q[row_width / lanes];
    Ints n[row_width / lanes];
    bool any_short = false;
    for (std::size_t i = 0; i < row_width / lanes; ++i) {
      q[i] = load_rotations(joints + i * lanes);
      n[i] = join<rotation_bits>(squared_length(q[i]), squared_length(odd_lanes(q[i])));
      any_short |= !hn::AllFalse(ints, n[i] < splat(short_rotation));
    }
    if (HWY_UNLIKELY(any_short)) {
      scalar_kernel.normalize({.blocks = 1}, joints);
      continue;
    }
    for (std::size_t i = 0; i < row_width / lanes; ++i) {
    const Ints even = inverse_root(n[i]);
    const Ints odd = inverse_root(odd_lanes(n[i]));
    store_rotations({times_both(q[i].x, even, odd), times_both(q[i].y, even, odd),
                     times_both(q[i].z, even, odd), times_both(q[i].w, even, odd)},
                    joints + i * lanes);
    }
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
