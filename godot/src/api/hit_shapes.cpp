#include <algorithm>

#include "api/api.hpp"
#include "debug/shape_drawing.hpp"
#include "errors.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

gd::Array get_shapes(Player& player) {
  return player.shapes.definitions();
}

Placement placement_in(const gd::Variant& value) {
  if (value.is<gd::Transform3D>()) {
    return to_placement(value.as<gd::Transform3D>());
  }
  const auto array = value.as<gd::PackedInt64Array>();
  const std::span<const std::int64_t> raw = array.items();
  if (!value.is<gd::PackedInt64Array>() || (raw.size() != 8 && raw.size() != 10)) {
    refuse(
        "the placement must be a Transform3D, or a PackedInt64Array of 8 or 10 fixed-point "
        "numbers");
  }
  const auto at = [&](std::size_t index) { return Fixed::from_raw(raw[index]); };
  Placement placement{{at(0), at(1), at(2)}, {at(3), at(4), at(5), at(6)}};
  if (raw.size() == 8) {
    placement.scale = at(7);
  } else {
    placement.axes = {{{at(7), 0, 0}, {0, at(8), 0}, {0, 0, at(9)}}};
  }
  return placement;
}

bool place(Player& player, const gd::Variant& placement, Tick ticks_ago) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  const Scratch scratch;
  const Sample& sample = instance->sample(scratch, instance->now() - Fixed(ticks_ago));
  HitShapes& shapes =
      player.shapes.compile(*instance->compiled(), player.scene, PlayerShapes::Space::skeleton);
  or_refuse(shapes.place(sample, placement_in(placement)));
  if (ShapeDrawing::is_on() && ticks_ago > 0) {
    ShapeDrawing::add_rewound(player, shapes.placed());
  }
  return true;
}

HitShapes& placed_shapes(Player& player) {
  HitShapes* shapes = player.shapes.find(PlayerShapes::Space::skeleton);
  if (shapes == nullptr) {
    refuse("call place_hit_shapes() on ", player.describe(), " first");
  }
  return *shapes;
}

gd::Dictionary raycast(Player& player, const gd::Variant& origin, const gd::Variant& direction,
                       Fixed length) {
  const Ray ray{to_fixed_vector(origin, "the origin"), to_fixed_vector(direction, "the direction"),
                length < 0 ? Fixed::max() : length};
  const std::optional<Hit> hit = placed_shapes(player).raycast(ray);
  if (ShapeDrawing::is_on()) {
    ShapeDrawing::add_ray(player, ray, placed_shapes(player), hit);
  }
  gd::Dictionary result;
  if (hit) {
    describe_hit(*hit, player.shapes.bone_of(hit->shape), result);
  }
  return result;
}

gd::PackedInt64Array overlapping(Player& player, std::span<const Shape> others) {
  std::set<std::int64_t> touched;
  for (const Shape& other : others) {
    const std::span<const std::size_t> indices = placed_shapes(player).overlapping(other);
    touched.insert(indices.begin(), indices.end());
  }
  return gd::PackedInt64Array(std::vector(touched.begin(), touched.end()));
}

gd::PackedInt64Array overlap_sphere(Player& player, const gd::Variant& center, Fixed radius) {
  const Shape sphere = Sphere{to_fixed_vector(center, "the center"), radius};
  return overlapping(player, {&sphere, 1});
}

gd::PackedInt64Array overlap_player(Player& player, const gd::Instance<Player>& other,
                                    std::int64_t shape) {
  if (!other) {
    refuse("it was given no other player");
  }
  const std::span<const Shape> shapes = placed_shapes(*other).placed();
  if (shape >= std::ssize(shapes)) {
    refuse(other->describe(), " has no placed shape ", shape);
  }
  return overlapping(player,
                     shape < 0 ? shapes : shapes.subspan(static_cast<std::size_t>(shape), 1));
}

gd::Array get_placed(Player& player) {
  return gd::array_of(placed_shapes(player).placed(), describe_shape);
}

}  // namespace

void bind_hit_shapes(gd::ClassBinder& binder) {
  binder.group("Hit Shapes");
  // An array of objects (24) that are resources (17) of one class.
  binder.property<&get_shapes, &Player::set_shapes>(
      "hit_shapes", "The [TactusHitShape] resources that its bones carry.",
      {gd::PropertyStyle::Hint::items, "24/17:TactusHitShape"});
  binder.method<&place>(
      "place_hit_shapes", {{"placement", gd::Transform3D()}, {"ticks_ago", 0}},
      "Poses [member hit_shapes] for [method raycast], [method overlap_sphere] and [method "
      "overlap_player], and returns whether it could. It does not read the scene, so level of "
      "detail and smooth drawing change nothing.\n"
      "[param placement] is the skeleton's [Transform3D], which may mirror or stretch. For the "
      "same answer on every machine, pass a [PackedInt64Array] of fixed-point numbers instead: 3 "
      "for position, 4 for rotation, and 1 or 3 for scale.\n"
      "[param ticks_ago] takes an earlier pose, to compensate for lag. It can go back as far as "
      "[member history_ticks].");
  binder.method<&raycast>(
      "raycast", {"origin", "direction", {"length", -1}},
      "Casts a ray against the shapes that [method place_hit_shapes] posed. Returns an empty "
      "dictionary for a miss, or else the nearest hit's [code]shape[/code] (its index), "
      "[code]bone[/code], [code]distance[/code] (fixed-point), [code]normal[/code], "
      "[code]position[/code] and [code]position_fixed[/code]. A vector is a [Vector3], or a "
      "[PackedInt64Array] of three fixed-point numbers. [param length] is fixed-point. If it is "
      "negative, the ray is endless.");
  binder.method<&overlap_sphere>(
      "overlap_sphere", {"center", "radius"},
      "Returns the indices of the shapes that touch a sphere. [param radius] is fixed-point.");
  binder.method<&overlap_player>(
      "overlap_player", {"other", {"other_shape", -1}},
      "Returns the indices of the shapes that touch another player's shapes. If [param "
      "other_shape] is not negative, only that shape of the other player counts.");
  binder.method<&get_placed>(
      "get_placed_hit_shapes", {},
      "Returns a [Dictionary] for each shape as it was last placed, with the fields of "
      "[TactusHitShape] that its kind uses. It is for drawing them.");
}

}  // namespace tactus::godot
