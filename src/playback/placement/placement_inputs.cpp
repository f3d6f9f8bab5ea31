#include "playback/placement/placement_inputs.hpp"

#include "playback/library/parameters.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::detail {
namespace {

constexpr std::array<Fixed, PlacementInputs::count> initial_placement_values = [] {
  using Inputs = PlacementInputs;
  std::array<Fixed, Inputs::count> values{};
  for (const std::size_t index :
       {Inputs::rotation + 3, Inputs::scale, Inputs::axes, Inputs::axes + 4, Inputs::axes + 8,
        Inputs::offset_rotation + 3, Inputs::offset_scale}) {
    values[index] = 1;
  }
  return values;
}();

}  // namespace

Result<void> PlacementInputs::add_to(LibraryData& library) {
  const auto vector = [](const char* name, const Vec3& initial = {}) {
    return Parameter{.name = name, .type = ParameterType::vector3, .initial_vector = initial};
  };
  // Saved state has these names.
  const std::array parameters{
      vector("[placement] position"),
      Parameter{.name = "[placement] rotation", .type = ParameterType::rotation},
      Parameter{"[placement] scale", 1},
      vector("[placement] x", {1, 0, 0}),
      vector("[placement] y", {0, 1, 0}),
      vector("[placement] z", {0, 0, 1}),
      Parameter{"[placement] jumps"},
      Parameter{"[placement] is nowhere"},
      Parameter{"[attachment] parent"},
      Parameter{"[attachment] joint"},
      vector("[attachment] position"),
      Parameter{.name = "[attachment] rotation", .type = ParameterType::rotation},
      Parameter{"[attachment] scale", 1}};
  library.first_placement_input = static_cast<std::uint32_t>(library.parameters.size());
  return add_parameters(parameters, library);
}

PlacementInputs::PlacementInputs(const LibraryData& library,
                                 std::span<const ParameterValue> parameters)
    : values_(initial_placement_values) {
  for (const auto& [parameter, value] : parameters) {
    if (const std::uint32_t index = parameter - library.first_placement_input; index < count) {
      values_[index] = value;
    }
  }
}

std::optional<Placement> PlacementInputs::placement() const {
  if (values_[is_nowhere] != 0) {
    return std::nullopt;
  }
  return Placement{vector_at(position),
                   rotation_at(rotation),
                   values_[scale],
                   {vector_at(axes), vector_at(axes + 3), vector_at(axes + 6)}};
}

Entity PlacementInputs::parent() const {
  const auto bits = static_cast<std::uint64_t>(values_[parent_handle].raw());
  return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
}

Offset PlacementInputs::offset() const {
  return {vector_at(offset_position), rotation_at(offset_rotation), values_[offset_scale]};
}

void PlacementInputs::place(const Placement& placement, Arrival arrival) {
  if (arrival == Arrival::teleported || values_[jumps] == 0 || values_[is_nowhere] != 0) {
    count_jump();
  }
  values_[is_nowhere] = 0;
  set(position, placement.position);
  set(rotation, placement.rotation);
  values_[scale] = placement.scale;
  for (std::size_t axis = 0; axis < placement.axes.size(); ++axis) {
    set(axes + 3 * axis, placement.axes[axis]);
  }
}

void PlacementInputs::attach(const Attachment& attachment) {
  const std::uint64_t joint = hash_text(attachment.joint);
  if (attachment.parent != parent() || joint != joint_id()) {
    place({}, Arrival::teleported);
    values_[is_nowhere] = 1;
  }
  set_parent(attachment.parent);
  values_[joint_hash] = Fixed::from_raw(static_cast<std::int64_t>(joint));
  set(offset_position, attachment.offset.position);
  set(offset_rotation, attachment.offset.rotation);
  values_[offset_scale] = attachment.offset.scale;
}

void PlacementInputs::detach() {
  if (parent() != Entity()) {
    count_jump();
  }
  std::copy(initial_placement_values.begin() + parent_handle, initial_placement_values.end(),
            values_.begin() + parent_handle);
}

void PlacementInputs::set_parent(Entity parent) {
  const std::uint64_t bits = std::uint64_t{parent.generation} << 32 | parent.index;
  values_[parent_handle] = Fixed::from_raw(static_cast<std::int64_t>(bits));
}

void PlacementInputs::count_jump() {
  // Zero is kept for an entity that has never been placed.
  constexpr std::int64_t most = 255;
  const std::int64_t before = values_[jumps].raw();
  values_[jumps] = Fixed::from_raw(before > 0 && before < most ? before + 1 : 1);
}

Vec3 PlacementInputs::vector_at(std::size_t index) const {
  return {values_[index], values_[index + 1], values_[index + 2]};
}

Quat PlacementInputs::rotation_at(std::size_t index) const {
  return {values_[index], values_[index + 1], values_[index + 2], values_[index + 3]};
}

void PlacementInputs::set(std::size_t index, const Vec3& vector) {
  values_[index] = vector.x;
  values_[index + 1] = vector.y;
  values_[index + 2] = vector.z;
}

void PlacementInputs::set(std::size_t index, const Quat& turn) {
  set(index, Vec3{turn.x, turn.y, turn.z});
  values_[index + 3] = turn.w;
}

}  // namespace tactus::detail
