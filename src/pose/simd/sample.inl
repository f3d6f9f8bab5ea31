// Sampling. Lanes are tracks, so only what moves is interpolated.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

template <typename Small>
HWY_INLINE Ints load_widened(const Small* values) {
  return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<Small, decltype(ints)>(), values));
}

void sample(const NarrowTracks& tracks, const Moment& moment, std::int32_t* pose) {
  const std::size_t count = tracks.slots.size();
  if (count < lanes) {
    scalar_kernel.sample(tracks, moment, pose);
    return;
  }
  const std::int16_t* from_keys = tracks.keys.data() + moment.frame * count;
  const std::int16_t* to_keys = tracks.keys.data() + moment.next_frame * count;
  const std::int32_t* bases = tracks.bases.data();
  const std::uint8_t* shifts = tracks.shifts.data();
  const std::uint32_t* slots = tracks.slots.data();
  const Ints fraction = splat(moment.fraction);

  for (std::size_t done = 0; done < count; done += lanes) {
    // The last vector overlaps the one before, which only writes some values twice.
    const std::size_t track = std::min(done, count - lanes);
    const Ints from = load_widened(from_keys + track);
    const Ints to = load_widened(to_keys + track);
    const Ints key = hn::ShiftLeft<share_bits>(from) + (to - from) * fraction;

    HWY_ALIGN std::array<std::int32_t, lanes> values;
    hn::Store(hn::LoadU(ints, bases + track) + (key >> load_widened(shifts + track)), ints,
              values.data());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      pose[slots[track + lane]] = values[lane];
    }
  }
}

void fill_unanimated(PoseLayout layout, const std::uint8_t* animated, const std::int32_t* below,
                     std::int32_t* pose) {
  alignas(32) static constexpr std::array<std::int32_t, row_width> lane_bits{1,  2,  4,  8,
                                                                             16, 32, 64, 128};
  for (std::size_t slot = 0; slot < layout.slots(); slot += lanes) {
    const Ints bit = hn::Load(ints, &lane_bits[slot % row_width]);
    const auto is_animated = hn::TestBit(splat(animated[slot / row_width]), bit);
    hn::Store(
        hn::IfThenElse(is_animated, hn::Load(ints, pose + slot), hn::Load(ints, below + slot)),
        ints, pose + slot);
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
