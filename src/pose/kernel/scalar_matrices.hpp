#pragma once

#include "pose/kernel/kernel.hpp"

// The scalar kernel's steps in floats. Kernel describes them.
namespace tactus::detail::scalar {

void to_matrices(const RigData& rig, const std::int32_t* pose, Matrix3x4<float>* matrices,
                 PrefetchRange upcoming);
void to_floats(std::span<const ColumnUnits> units, const std::int32_t* model,
               Matrix3x4<float>* out);
void skin(const Matrix3x4<float>* matrices, std::span<const Skin::Binding> bindings,
          Matrix3x4<float>* out);

}  // namespace tactus::detail::scalar
