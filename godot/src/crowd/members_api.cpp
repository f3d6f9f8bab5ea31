// Adding, removing, moving and coloring members. A call in bulk checks all before it changes any.

#include "crowd/crowd_node.hpp"
#include "errors.hpp"

namespace tactus::godot {
namespace {

constexpr std::size_t floats_in_transform = 12;

/// Positions keep the basis that `basis_of(index)` has.
template <typename BasisOf>
std::vector<Matrix3x4<float>> transforms_in(const gd::Variant& value, BasisOf basis_of) {
  std::vector<Matrix3x4<float>> transforms;
  if (value.is<gd::PackedVector3Array>()) {
    const auto positions = value.as<gd::PackedVector3Array>();
    for (const auto& [x, y, z] : positions.items()) {
      Matrix3x4<float>& rows = transforms.emplace_back(basis_of(transforms.size()));
      rows[0][3] = x;
      rows[1][3] = y;
      rows[2][3] = z;
    }
  } else {
    const auto array = value.as<gd::PackedFloat32Array>();
    const std::span<const float> numbers = array.items();
    if (!value.is<gd::PackedFloat32Array>() || numbers.size() % floats_in_transform != 0) {
      refuse("transforms must be a PackedVector3Array, or a PackedFloat32Array with 12 for each");
    }
    transforms.resize(numbers.size() / floats_in_transform);
    std::ranges::copy(std::as_bytes(numbers),
                      std::as_writable_bytes(std::span(transforms)).begin());
  }
  for (std::size_t index = 0; index < transforms.size(); ++index) {
    if (!std::ranges::all_of(transforms[index], Crowd::accepts)) {
      refuse("transform ", index, " has a number that is not finite, or is above 1e12");
    }
  }
  return transforms;
}

void check_same_count(std::size_t members, std::size_t items, const char* what) {
  if (members != items) {
    refuse("it was given ", members, " members and ", items, ' ', what);
  }
}

std::vector<std::int64_t> add_all(CrowdNode& node, std::span<const Matrix3x4<float>> transforms,
                                  const std::string& animation) {
  const std::shared_ptr<CrowdState> state = node.state();
  const Cue cue = animation.empty() ? Cue() : state->compiled->cue_of(animation);
  std::vector<std::int64_t> handles;
  for (const Matrix3x4<float>& transform : transforms) {
    const Entity entity = state->add(transform);
    handles.push_back(handle_of(entity));
    if (!animation.empty()) {
      or_refuse(state->world.apply(entity, "base", Play{cue}));
    }
  }
  return handles;
}

std::int64_t add_member(CrowdNode& node, const gd::Transform3D& transform,
                        const std::string& animation) {
  const Matrix3x4<float> rows = to_rows(transform);
  return add_all(node, {&rows, 1}, animation).front();
}

gd::PackedInt64Array add_members(CrowdNode& node, const gd::Variant& transforms,
                                 const std::string& animation) {
  const auto upright = [](std::size_t /*index*/) { return to_rows({}); };
  return gd::PackedInt64Array(add_all(node, transforms_in(transforms, upright), animation));
}

void remove_all(CrowdState& state, const std::vector<Entity>& entities) {
  for (const Entity entity : entities) {
    // It may be listed twice.
    if (state.world.contains(entity)) {
      state.remove(entity);
    }
  }
}

void remove_member(CrowdNode& node, std::int64_t member) {
  node.state()->remove(node.state()->require(member));
}

void remove_members(CrowdNode& node, const gd::PackedInt64Array& members) {
  remove_all(*node.state(), node.state()->require(members));
}

void clear_members(CrowdNode& node) {
  if (const std::shared_ptr<CrowdState> state = node.find_state()) {
    remove_all(*state, state->world.entities());
  }
}

bool has_member(CrowdNode& node, std::int64_t member) {
  const std::shared_ptr<CrowdState> state = node.find_state();
  return state && state->has(entity_of(member));
}

gd::PackedInt64Array get_members(CrowdNode& node) {
  std::vector<std::int64_t> handles;
  const std::shared_ptr<CrowdState> state = node.find_state();
  for (const Entity entity : state ? state->world.entities() : std::vector<Entity>()) {
    if (state->has(entity)) {
      handles.push_back(handle_of(entity));
    }
  }
  return gd::PackedInt64Array(handles);
}

void move_member(CrowdNode& node, std::int64_t member, const gd::Transform3D& transform) {
  const std::shared_ptr<CrowdState> state = node.state();
  or_refuse(state->crowd.place(state->require(member), to_rows(transform)));
}

void move_members(CrowdNode& node, const gd::PackedInt64Array& members, const gd::Variant& given) {
  const std::shared_ptr<CrowdState> state = node.state();
  const std::vector<Entity> entities = state->require(members);
  const std::vector transforms = transforms_in(given, [&](std::size_t index) {
    return index < entities.size() ? *state->crowd.transform(entities[index]) : to_rows({});
  });
  check_same_count(entities.size(), transforms.size(), "transforms");
  for (std::size_t index = 0; index < entities.size(); ++index) {
    or_refuse(state->crowd.place(entities[index], transforms[index]));
  }
}

gd::Transform3D get_member_transform(CrowdNode& node, std::int64_t member) {
  return from_rows(*node.state()->crowd.transform(node.state()->require(member)));
}

void set_member_color(CrowdNode& node, std::int64_t member, const gd::Color& color) {
  or_refuse(node.state()->crowd.set_color(node.state()->require(member), color.channels));
}

void set_member_colors(CrowdNode& node, const gd::PackedInt64Array& members,
                       const gd::PackedColorArray& given) {
  const std::shared_ptr<CrowdState> state = node.state();
  const std::vector<Entity> entities = state->require(members);
  const std::span<const Float4> colors = given.items();
  check_same_count(entities.size(), colors.size(), "colors");
  if (!std::ranges::all_of(colors, Crowd::accepts)) {
    refuse("a color's numbers must be finite");
  }
  for (std::size_t index = 0; index < entities.size(); ++index) {
    or_refuse(state->crowd.set_color(entities[index], colors[index]));
  }
}

gd::Color get_member_color(CrowdNode& node, std::int64_t member) {
  return {*node.state()->crowd.color(node.state()->require(member))};
}

}  // namespace

void bind_crowd_members(gd::ClassBinder& binder) {
  binder.method<&add_member>(
      "add_member", {"transform", {"anim_name", ""}},
      "Returns the new member's handle, or 0 after an error. The same calls give the same handles "
      "on every machine, and a removed member's handle is not used again.");
  binder.method<&add_members>("add_members", {"transforms", {"anim_name", ""}},
                              "Adds several members, and returns their handles. [param transforms] "
                              "is a [PackedVector3Array] of positions, or a [PackedFloat32Array] "
                              "with 12 numbers each, as in [member MultiMesh.buffer].");
  binder.method<&remove_member>("remove_member", {"member"}, "Removes a member.");
  binder.method<&remove_members>("remove_members", {"members"}, "Removes several members.");
  binder.method<&clear_members>("clear", {}, "Removes every member.");
  binder.method<&has_member>("has_member", {"member"},
                             "Returns whether the handle is that of a member.");
  binder.method<&get_members>("get_members", {}, "Returns every member's handle.");
  binder.method<&move_member>("move_member", {"member", "transform"}, "Sets a member's transform.");
  binder.method<&move_members>(
      "move_members", {"members", "transforms"},
      "Moves several members. [param transforms] is as for [method add_members]. If it has only "
      "positions, the members keep their rotation and scale.");
  binder.method<&get_member_transform>("get_member_transform", {"member"},
                                       "Returns a member's transform.");
  binder.method<&set_member_color>("set_member_color", {"member", "color"},
                                   "Sets the color that a member's albedo is multiplied by.");
  binder.method<&set_member_colors>("set_member_colors", {"members", "colors"},
                                    "Sets the colors of several members.");
  binder.method<&get_member_color>("get_member_color", {"member"}, "Returns a member's color.");
}

}  // namespace tactus::godot
