// Skinning matrices. Lanes are the columns of one row.

HWY_BEFORE_NAMESPACE();
namespace tactus::detail::HWY_NAMESPACE {
namespace {

void skin(const RigData& rig, const std::int32_t* model, std::span<const Skin::Binding> bindings,
          Matrix3x4<float>* out) {
  constexpr hn::Full128<float> floats;
  constexpr hn::Full128<std::int32_t> quad;
  const auto position_step = hn::IfThenZeroElse(hn::FirstN(floats, position_column),
                                                hn::Set(floats, step_of(rig.position_bits)));
  for (const auto& [joint, bind] : bindings) {
    // Scaling the inverse bind by a power of two is exact, and spares scaling the joint's matrix.
    const auto basis_step = hn::Set(floats, step_of(basis_bits_of(rig, joint)));
    const auto x = hn::LoadU(floats, bind[0].data()) * basis_step;
    const auto y = hn::LoadU(floats, bind[1].data()) * basis_step;
    const auto z = hn::LoadU(floats, bind[2].data()) * basis_step;
    const std::int32_t* matrix = model + joint * matrix_slots;
    for (std::size_t row = 0; row < 3; ++row) {
      const auto from_x = hn::ConvertTo(floats, hn::Set(quad, matrix[matrix_slot(row, 0)]));
      const auto from_y = hn::ConvertTo(floats, hn::Set(quad, matrix[matrix_slot(row, 1)]));
      const auto from_z = hn::ConvertTo(floats, hn::Set(quad, matrix[matrix_slot(row, 2)]));
      const auto position = hn::ConvertTo(floats, hn::Set(quad, matrix[matrix_slot(row, 3)]));
      hn::StoreU(from_x * x + from_y * y + from_z * z + position * position_step, floats,
                 (*out)[row].data());
    }
    ++out;
  }
}

}  // namespace
}  // namespace tactus::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
