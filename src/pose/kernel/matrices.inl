// Matrices in floats. Lanes are joints until those have matrices, and then the columns of rows.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<float> reals;
using Reals = hn::Vec<decltype(reals)>;
constexpr hn::Full128<float> one_row;

/// Translations or scales, in source units.
HWY_INLINE Reals load_reals(const std::int32_t* joints, const float* units, std::size_t row) {
  return hn::ConvertTo(reals, load_row(joints, row)) * hn::Load(reals, units + row * row_width);
}

/// Writes one row of as many matrices as there are lanes.
HWY_INLINE void store_rows(Reals x, Reals y, Reals z, Reals position, std::size_t row,
                           Matrix3x4<float>* matrices) {
  const Reals xz_low = hn::InterleaveLower(reals, x, z);
  const Reals xz_high = hn::InterleaveUpper(reals, x, z);
  const Reals yp_low = hn::InterleaveLower(reals, y, position);
  const Reals yp_high = hn::InterleaveUpper(reals, y, position);
  const std::array rows{
      hn::InterleaveLower(reals, xz_low, yp_low), hn::InterleaveUpper(reals, xz_low, yp_low),
      hn::InterleaveLower(reals, xz_high, yp_high), hn::InterleaveUpper(reals, xz_high, yp_high)};
  for (std::size_t joint = 0; joint < rows.size(); ++joint) {
#if HWY_TARGET == HWY_AVX2
    hn::StoreU(hn::LowerHalf(rows[joint]), one_row, matrices[joint][row].data());
    hn::StoreU(hn::UpperHalf(one_row, rows[joint]), one_row, matrices[joint + 4][row].data());
#else
    hn::StoreU(rows[joint], one_row, matrices[joint][row].data());
#endif
  }
}

HWY_INLINE void store_local_matrices(const std::int32_t* joints, const float* units,
                                     Matrix3x4<float>* matrices) {
  const Rotations q = load_rotations(joints);
  const Reals x = hn::ConvertTo(reals, q.x);
  const Reals y = hn::ConvertTo(reals, q.y);
  const Reals z = hn::ConvertTo(reals, q.z);
  const Reals w = hn::ConvertTo(reals, q.w);
  const Reals xx = x * x;
  const Reals yy = y * y;
  const Reals zz = z * z;
  const Reals factor = hn::Set(reals, 2) / (hn::MulAdd(w, w, hn::Set(reals, 1)) + zz + (xx + yy));

  // The division comes in last, so that the rest can go on meanwhile.
  const Reals sx = load_reals(joints, units, scale_row);
  const Reals sy = load_reals(joints, units, scale_row + 1);
  const Reals sz = load_reals(joints, units, scale_row + 2);
  const Reals fx = factor * sx;
  const Reals fy = factor * sy;
  const Reals fz = factor * sz;
  store_rows(hn::NegMulAdd(yy + zz, fx, sx), hn::NegMulAdd(z, w, x * y) * fy,
             hn::MulAdd(y, w, x * z) * fz, load_reals(joints, units, translation_row), 0, matrices);
  store_rows(hn::MulAdd(z, w, x * y) * fx, hn::NegMulAdd(xx + zz, fy, sy),
             hn::NegMulAdd(x, w, y * z) * fz, load_reals(joints, units, translation_row + 1), 1,
             matrices);
  store_rows(hn::NegMulAdd(y, w, x * z) * fx, hn::MulAdd(x, w, y * z) * fy,
             hn::NegMulAdd(xx + yy, fz, sz), load_reals(joints, units, translation_row + 2), 2,
             matrices);
}

/// As many rows of a product as fill a vector.
template <typename Tag>
HWY_INLINE auto product_rows(Tag tag, const float* left, const Matrix3x4<float>& right) {
  alignas(16) static constexpr std::array<std::int32_t, 4> position_bits{0, 0, 0, -1};
  const auto is_position =
      hn::BitCast(tag, hn::LoadDup128(hn::RebindToSigned<Tag>(), position_bits.data()));
  const auto rows = hn::LoadU(tag, left);
  auto sum = hn::And(rows, is_position);
  sum = hn::MulAdd(hn::Broadcast<0>(rows), hn::LoadDup128(tag, right[0].data()), sum);
  sum = hn::MulAdd(hn::Broadcast<1>(rows), hn::LoadDup128(tag, right[1].data()), sum);
  return hn::MulAdd(hn::Broadcast<2>(rows), hn::LoadDup128(tag, right[2].data()), sum);
}

/// `out` may be `right`.
HWY_INLINE void multiply(const Matrix3x4<float>& left, const Matrix3x4<float>& right,
                         Matrix3x4<float>& out) {
  const auto first = product_rows(reals, left[0].data(), right);
  const auto last = product_rows(one_row, left[2].data(), right);
  if constexpr (lanes == 4) {
    hn::StoreU(product_rows(one_row, left[1].data(), right), one_row, out[1].data());
  }
  hn::StoreU(first, reals, out[0].data());
  hn::StoreU(last, one_row, out[2].data());
}

/// matrices[slot / matrix_slots], without the shifts that the compiler would spend on that.
HWY_INLINE Matrix3x4<float>& at_slot(Matrix3x4<float>* matrices, std::size_t slot) {
  constexpr std::size_t bytes = sizeof(*matrices) / matrix_slots;
  return *reinterpret_cast<Matrix3x4<float>*>(reinterpret_cast<std::byte*>(matrices) +
                                              slot * bytes);
}

void to_matrices(const RigData& rig, const std::int32_t* pose, Matrix3x4<float>* matrices,
                 PrefetchRange upcoming) {
  const std::size_t joint_count = rig.links.size();
  const float* units = rig.slot_units.data();
  for (std::size_t joint = 0; joint < joint_count; joint += lanes) {
    const std::size_t first = joint_slot(joint, 0);
    store_local_matrices(pose + first, units + first, matrices + joint);
  }
  const auto* ahead = static_cast<const std::byte*>(upcoming.start);
  for (const Link& link : std::span(rig.links).subspan(rig.root_count)) {
    hwy::Prefetch(std::exchange(ahead, ahead + upcoming.step));
    Matrix3x4<float>& matrix = at_slot(matrices, link.matrix);
    multiply(at_slot(matrices, link.parent_matrix), matrix, matrix);
  }
}

void to_floats(std::span<const ColumnUnits> units, const std::int32_t* model,
               Matrix3x4<float>* out) {
  constexpr hn::Full128<std::int32_t> quad;
  for (const ColumnUnits& joint_units : units) {
    const auto store = [&](std::size_t row, auto values) HWY_ATTR {
      hn::StoreU(hn::ConvertTo(one_row, values) * hn::LoadU(one_row, joint_units.data()), one_row,
                 (*out)[row].data());
    };
    const auto left = hn::Load(quad, model + matrix_slot(0, 0));
    const auto right = hn::Load(quad, model + matrix_slot(0, 2));
    store(0, hn::ConcatLowerLower(quad, right, left));
    store(1, hn::ConcatUpperUpper(quad, right, left));
    store(2, hn::ConcatLowerLower(quad, hn::Load(quad, model + matrix_slot(2, 2)),
                                  hn::Load(quad, model + matrix_slot(2, 0))));
    model += matrix_slots;
    ++out;
  }
}

void skin(const Matrix3x4<float>* matrices, std::span<const Skin::Binding> bindings,
          Matrix3x4<float>* out) {
  for (const auto& [joint, inverse_bind] : bindings) {
    multiply(matrices[joint], inverse_bind, *out++);
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
