// The hierarchy, one joint at a time. Lanes are the rows of its matrix.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

/// The parent's axes, weighted by three values a row apart. Broadcasting these from memory takes no
/// arithmetic, and saves transposing the joints out of their lanes.
HWY_INLINE Sums transform(Ints x_axis, Ints y_axis, Ints z_axis, const std::int32_t* column) {
  return product(x_axis, splat(column[0])) + product(y_axis, splat(column[row_width])) +
         product(z_axis, splat(column[2 * row_width]));
}

HWY_INLINE void concatenate(const std::int32_t* parent, const std::int32_t* basis,
                            const std::int32_t* translation, std::int32_t* child) {
  for (std::size_t lane = 0; lane < row_width; lane += lanes) {
    const Ints x = load_row(parent + lane, 0);
    const Ints y = odd_lanes(x);
    const Ints z_and_position = load_row(parent + lane, 1);

    const Sums x_axis = transform(x, y, z_and_position, basis);
    const Sums y_axis = transform(x, y, z_and_position, basis + 3 * row_width);
    const Sums z_axis = transform(x, y, z_and_position, basis + 6 * row_width);
    const Sums offset = transform(x, y, z_and_position, translation) + hn::Set(sums, basis_one / 2);
    const Ints position =
        z_and_position + hn::BitCast(ints, hn::ShiftLeft<32 - basis_bits>(offset));
    store_row(join<local_basis_bits>(x_axis, y_axis), child + lane, 0);
    store_row(hn::OddEven(position, narrow<local_basis_bits>(z_axis)), child + lane, 1);
  }
}

void to_model(const RigData& rig, const std::int32_t* pose, const ModelTarget& target) {
  if (rig.links.empty()) {
    return;
  }
  const auto [model, upcoming, scratch] = target;
  build_bases(rig, pose, scratch);

  const std::int32_t* high_halves = scratch + 1;
  const std::span<const Link> roots = std::span(rig.links).first(rig.root_count);
  const std::span<const Link> others = std::span(rig.links).subspan(rig.root_count);
  for (const Link& link : roots) {
    hwy::Prefetch(upcoming + link.matrix);
    concatenate(identity_matrix.data(), high_halves + link.basis, pose + link.translation,
                model + link.matrix);
  }
  for (const Link& link : others) {
    hwy::Prefetch(upcoming + link.matrix);
    concatenate(model + link.parent_matrix, high_halves + link.basis, pose + link.translation,
                model + link.matrix);
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
