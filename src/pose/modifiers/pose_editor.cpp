#include "pose/modifiers/pose_editor.hpp"

#include "pack/units.hpp"

namespace tactus::detail {
namespace {

/// As fixed_to_stored() does.
q28::Vector within_stored_range(const q28::Vector& v) {
  const auto bounded = [](q28::Number value) {
    return std::clamp(value, -largest_stored_value, largest_stored_value);
  };
  return {bounded(v.x), bounded(v.y), bounded(v.z)};
}

}  // namespace

q28::Vector PoseEditor::point_up(Joint joint, Joint above, q28::Vector point) {
  for (; joint != above; joint = parent(joint)) {
    point = point == q28::Vector() ? at(joint).translation : at(joint).point_out(point);
  }
  return point;
}

q28::Vector PoseEditor::vector_up(Joint joint, Joint above, q28::Vector vector) {
  for (; joint != above; joint = parent(joint)) {
    vector = at(joint).vector_out(vector);
  }
  return vector;
}

q28::Vector PoseEditor::point_down(Joint above, Joint joint, const q28::Vector& point) {
  return joint == above ? point : at(joint).point_in(point_down(above, parent(joint), point));
}

q28::Vector PoseEditor::vector_down(Joint above, Joint joint, const q28::Vector& vector) {
  return joint == above ? vector : at(joint).vector_in(vector_down(above, parent(joint), vector));
}

q28::Rotation PoseEditor::space_rotation(Joint joint) {
  q28::Rotation rotation;
  for (; joint != no_parent; joint = parent(joint)) {
    rotation = at(joint).space_rotation() * rotation;
  }
  return rotation;
}

q28::Vector PoseEditor::stored_point(const Vec3& point, Joint seen_from) {
  const auto stored = [&](Fixed value) {
    constexpr std::int64_t farthest = std::int64_t{1} << 61;
    const int exponent = rig_.position_bits - Fixed::fraction_bits;
    return std::clamp(scale_by_power_of_two(value.raw(), exponent), -farthest, farthest);
  };
  const q28::Vector whole{stored(point.x), stored(point.y), stored(point.z)};
  if (shrunk(whole, point_bits - 1) == whole) [[likely]] {
    return whole;
  }
  const q28::Vector origin = position(seen_from);
  return shrunk(origin + shrunk(whole - origin, point_bits - 1), point_bits);
}

void PoseEditor::set_rotation(Joint joint, const q28::Rotation& rotation) {
  Loaded& loaded = joints_[index(joint)];
  if (const q28::Rotation& before = at(joint).rotation; !std::exchange(loaded.is_turned, true)) {
    turned_.emplace_back(joint, before);
  }
  loaded.transform.rotation = renormalized(rotation);
}

void PoseEditor::set_translation(Joint joint, const q28::Vector& translation) {
  store(joint, translation_row, within_stored_range(translation));
  joints_[index(joint)].transform.translation = within_stored_range(translation);
}

void PoseEditor::set_scale(Joint joint, const q28::Vector& scale) {
  store(joint, scale_row, within_stored_range(scale));
  joints_[index(joint)].transform.scale = within_stored_range(scale);
}

void PoseEditor::apply_weight(q28::Number weight) {
  for (const auto& [joint, before] : turned_) {
    Loaded& loaded = joints_[index(joint)];
    if (weight != q28::one) {
      loaded.transform.rotation = slerp(before, loaded.transform.rotation, weight);
    }
    loaded.is_turned = false;
    store_rotation(joint);
  }
  turned_.clear();
}

void PoseEditor::store(Joint joint, std::size_t row, const q28::Vector& vector) {
  std::int32_t* first = values_ + slots_[index(joint)] + row * row_width;
  first[0] = static_cast<std::int32_t>(vector.x);
  first[row_width] = static_cast<std::int32_t>(vector.y);
  first[2 * row_width] = static_cast<std::int32_t>(vector.z);
}

void PoseEditor::store_rotation(Joint joint) {
  constexpr q28::Number finer = rotation_one / q28::one;
  const auto& [v, w] = joints_[index(joint)].transform.rotation;
  store(joint, rotation_row, {v.x * finer, v.y * finer, v.z * finer});
  values_[slots_[index(joint)] + (rotation_row + 3) * row_width] =
      static_cast<std::int32_t>(w * finer);
}

}  // namespace tactus::detail
