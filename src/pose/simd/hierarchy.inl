// From a local pose to model space. Lanes are joints while building each joint's own basis, and
// then the rows of one matrix while walking the hierarchy.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

/// Three columns of three rows, for the even lanes.
using Bases = std::array<Sums, 9>;

HWY_INLINE Ints twice(Sums sum) {
  return narrow<rotation_bits - 1>(sum);
}

HWY_INLINE Bases scaled_axes(const Rotations& q, Ints scale_x, Ints scale_y, Ints scale_z) {
  const Ints one = splat(rotation_one);
  const Sums xx = product(q.x, q.x);
  const Sums yy = product(q.y, q.y);
  const Sums zz = product(q.z, q.z);
  const Sums xy = product(q.x, q.y);
  const Sums xz = product(q.x, q.z);
  const Sums yz = product(q.y, q.z);
  const Sums wx = product(q.w, q.x);
  const Sums wy = product(q.w, q.y);
  const Sums wz = product(q.w, q.z);
  return {product(one - twice(yy + zz), scale_x),
          product(twice(xy + wz), scale_x),
          product(twice(xz - wy), scale_x),
          product(twice(xy - wz), scale_y),
          product(one - twice(xx + zz), scale_y),
          product(twice(yz + wx), scale_y),
          product(twice(xz + wy), scale_z),
          product(twice(yz - wx), scale_z),
          product(one - twice(xx + yy), scale_z)};
}

/// Fills the first nine rows of each block of `bases`.
HWY_INLINE void build_bases(PoseLayout layout, const std::int32_t* pose, std::int32_t* bases) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; joint += lanes) {
    const std::size_t first = joint_slot(joint, 0);
    const Rotations q = load_rotations(pose + first);
    const Ints x = load_row(pose + first, scale_row);
    const Ints y = load_row(pose + first, scale_row + 1);
    const Ints z = load_row(pose + first, scale_row + 2);
    const Bases even = scaled_axes(q, x, y, z);
    const Bases odd = scaled_axes(odd_lanes(q), odd_lanes(x), odd_lanes(y), odd_lanes(z));
    for (std::size_t row = 0; row < even.size(); ++row) {
      store_row(join<rotation_bits + scale_bits - basis_bits>(even[row], odd[row]), bases + first,
                row);
    }
  }
}

/// The parent's axes, weighted by three values a row apart. Broadcasting these from memory is free,
/// and saves transposing the joints out of their lanes.
HWY_INLINE Sums transform(Ints x_axis, Ints y_axis, Ints z_axis, const std::int32_t* column) {
  return product(x_axis, splat(column[0])) + product(y_axis, splat(column[row_width])) +
         product(z_axis, splat(column[2 * row_width]));
}

HWY_INLINE void concatenate(const std::int32_t* parent, const std::int32_t* basis,
                            const std::int32_t* translation, std::int32_t* child) {
  for (std::size_t lane = 0; lane < row_width; lane += lanes) {
    const Ints x = load_row(parent + lane, 0);
    const Ints y = odd_lanes(x);
    const Ints z = load_row(parent + lane, 1);
    const Ints parent_position = hn::OddEven(z, hn::Zero(ints));

    const Sums x_axis = transform(x, y, z, basis);
    const Sums y_axis = transform(x, y, z, basis + 3 * row_width);
    store_row(join<basis_bits>(x_axis, y_axis), child + lane, 0);

    const Sums z_axis = transform(x, y, z, basis + 6 * row_width);
    const Sums offset = transform(x, y, z, translation) + hn::Set(sums, basis_one / 2);
    store_row(join<basis_bits>(z_axis, offset) + parent_position, child + lane, 1);
  }
}

void to_model(const RigData& rig, const std::int32_t* pose, std::int32_t* scratch,
              std::int32_t* model) {
  build_bases(rig.layout, pose, scratch);
  const std::int32_t* translations = pose + translation_row * row_width;
  const std::span<const Link> links = rig.links;
  for (const Link& link : links.first(rig.root_count)) {
    concatenate(identity_matrix.data(), scratch + link.first_slot, translations + link.first_slot,
                model + link.joint * matrix_slots);
  }
  for (const Link& link : links.subspan(rig.root_count)) {
    concatenate(model + link.parent * matrix_slots, scratch + link.first_slot,
                translations + link.first_slot, model + link.joint * matrix_slots);
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
