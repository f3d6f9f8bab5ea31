// Sampling. Lanes are tracks, so only what moves is interpolated.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

template <typename Small>
HWY_INLINE Ints load_widened(const Small* values) {
  return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<Small, decltype(ints)>(), values));
}

/// A pose is too small for memcpy, whose start-up would take as long as the copying.
void copy(PoseLayout layout, const std::int32_t* from, std::int32_t* pose) {
  std::size_t slot = 0;
  for (; slot < layout.morph_slot(0); slot += block_slots) {
    for (std::size_t offset = 0; offset < block_slots; offset += lanes) {
      hn::Store(hn::Load(ints, from + slot + offset), ints, pose + slot + offset);
    }
  }
  for (; slot < layout.slots(); slot += lanes) {
    hn::Store(hn::Load(ints, from + slot), ints, pose + slot);
  }
}

/// Local copies of the pointers, which the compiler can keep in registers across stores.
struct TrackCursor {
  const std::int16_t* from_keys;
  const std::int16_t* to_keys;
  const std::int32_t* bases;
  const std::uint8_t* shifts;
  const std::uint32_t* slots;
};

HWY_INLINE void sample_run(const TrackCursor& tracks, std::size_t first, Ints fraction,
                           std::int32_t* pose) {
  const Ints from = load_widened(tracks.from_keys + first);
  const Ints to = load_widened(tracks.to_keys + first);
  const Ints key = hn::ShiftLeft<share_bits>(from) + (to - from) * fraction;
  const Ints offset = key >> load_widened(tracks.shifts + first);

  HWY_ALIGN std::array<std::int32_t, lanes> values;
  hn::Store(hn::LoadU(ints, tracks.bases + first) + offset, ints, values.data());
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    pose[tracks.slots[first + lane]] = values[lane];
  }
}

void sample(const NarrowTracks& tracks, const Moment& moment, std::int32_t* pose) {
  const std::size_t count = tracks.slots.size();
  if (count < lanes) {
    scalar_kernel.sample(tracks, moment, pose);
    return;
  }
  const TrackCursor cursor{&tracks.keys[moment.frame * count],
                           &tracks.keys[moment.next_frame * count], tracks.bases.data(),
                           tracks.shifts.data(), tracks.slots.data()};
  const Ints fraction = splat(moment.fraction);
  for (std::size_t first = 0; first < count - lanes; first += lanes) {
    sample_run(cursor, first, fraction, pose);
  }
  // The last run overlaps the one before, which only writes some values twice.
  sample_run(cursor, count - lanes, fraction, pose);
}

void fill_unanimated(PoseLayout layout, const std::uint8_t* animated, const std::int32_t* below,
                     std::int32_t* pose) {
  alignas(32) static constexpr std::array<std::int32_t, row_width> lane_bits{1,  2,  4,  8,
                                                                             16, 32, 64, 128};
  for (std::size_t row = 0; row < layout.rows(); ++row) {
    const Ints bits = splat(animated[row]);
    for (std::size_t lane = 0; lane < row_width; lane += lanes) {
      const auto is_animated = hn::TestBit(bits, hn::Load(ints, &lane_bits[lane]));
      store_row(
          hn::IfThenElse(is_animated, load_row(pose + lane, row), load_row(below + lane, row)),
          pose + lane, row);
    }
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
