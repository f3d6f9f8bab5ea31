// Queries against the hit shapes of every player.

#include "api/api.hpp"
#include "debug/shape_drawing.hpp"
#include "errors.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/real.hpp"
#include "values/transforms.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

/// One call's look at the group.
class GroupQuery {
 public:
  enum class Fractions : std::uint8_t { as_drawn, exact };

  /// `view` is what get_view() gave, or a number of ticks ago.
  GroupQuery(Player& player, const gd::Variant& view, bool hits_self, Fractions fractions)
      : group_(player.placement.group()) {
    const std::shared_ptr<PlayerInstance> instance = player.instance();
    const Tick now = instance->now();
    viewpoint_ = {now, instance->remote() != nullptr ? 0 : player.settings.max_rewind};
    query.ignore = hits_self ? Entity() : player.placement.handle();

    if (view.is<std::int64_t>()) {
      query.view = {now - std::clamp<Tick>(view.as<Tick>(), 0, viewpoint_.max_rewind)};
      return;
    }
    const auto array = view.as<gd::PackedInt64Array>();
    if (!view.is<gd::PackedInt64Array>() || array.items().size() != 2) {
      refuse("the view must be what get_view() returned, or a whole number of ticks ago");
    }
    query.view = {Fixed::from_raw(array.items()[0]), array.items()[1]};
    viewpoint_.is_shared = instance->is_replicated();
    if (fractions == Fractions::as_drawn) {
      viewpoint_.drawn_tick = std::clamp(floor(query.view->time), now - viewpoint_.max_rewind, now);
    }
  }

  [[nodiscard]] HitScene& scene() const { return group_.look_from(viewpoint_); }

  [[nodiscard]] gd::Dictionary describe(const std::optional<SceneHit>& hit) const {
    gd::Dictionary result;
    if (hit) {
      const Player& player = *group_.find(hit->entity);
      const std::span<const HitShape> in_packs =
          player.present_instance()->compiled()->pack_shapes();
      result.set("player", player.self());
      describe_hit(
          *hit,
          player.shapes.is_empty() ? in_packs[hit->shape].joint : player.shapes.bone_of(hit->shape),
          result);
      result.set("distance", to_double(hit->distance));
      result.set("distance_fixed", hit->distance.raw());
    }
    return result;
  }

  HitQuery query;

 private:
  PlayerGroup& group_;
  PlayerGroup::Viewpoint viewpoint_;
};

std::span<const SceneHit> as_span(const std::optional<SceneHit>& hit) {
  return hit ? std::span(&*hit, 1) : std::span<const SceneHit>();
}

gd::PackedInt64Array get_view(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  const Remote* remote = instance->remote();
  const ClientView view = remote != nullptr
                              ? remote->client->view(player.placement.group().drawn_ahead)
                              : ClientView{instance->now()};
  return gd::PackedInt64Array(std::array{view.time.raw(), view.confirmed});
}

gd::Dictionary cast_ray(Player& player, const gd::Variant& origin, const gd::Variant& direction,
                        double length, const gd::Variant& view, bool hits_self) {
  const Ray ray{to_fixed_vector(origin, "the origin"), to_fixed_vector(direction, "the direction"),
                length < 0 ? Fixed::max() : to_fixed(length)};
  const GroupQuery look(player, view, hits_self, GroupQuery::Fractions::as_drawn);
  HitScene& scene = look.scene();
  const std::optional<SceneHit> hit = scene.raycast(ray, look.query);
  if (ShapeDrawing::is_on()) {
    ShapeDrawing::add_query(player, scene, look.query, {.path = ray, .hits = as_span(hit)});
  }
  return look.describe(hit);
}

Shape placed_at(const Shape& shape, const Placement& place) {
  const auto point = [&](const Vec3& own) {
    return place.position + rotate(place.rotation, own * place.scale);
  };
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    return Sphere{point(sphere->center), sphere->radius * place.scale};
  }
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return Capsule{point(capsule->from), point(capsule->to), capsule->radius * place.scale};
  }
  const Box& box = std::get<Box>(shape);
  return Box{point(box.center), box.half_size * place.scale, place.rotation * box.rotation};
}

gd::Dictionary cast_shape(Player& player, const gd::Instance<ShapeDefinition>& shape,
                          const gd::Transform3D& from, const gd::Variant& motion,
                          const gd::Variant& view, bool hits_self) {
  if (!shape) {
    refuse("it was given no TactusHitShape");
  }
  const Placement start = split_into_placement(to_matrix(from));
  const Shape moving = placed_at(shape->to_hit_shape().shape, start);
  const Vec3 path = to_fixed_vector(motion, "the motion");
  const GroupQuery look(player, view, hits_self, GroupQuery::Fractions::as_drawn);
  HitScene& scene = look.scene();
  const std::optional<SceneHit> hit = scene.sweep(moving, path, look.query);
  if (ShapeDrawing::is_on()) {
    ShapeDrawing::add_query(player, scene, look.query,
                            {Ray{start.position, path, length(path)}, moving, as_span(hit)});
  }
  return look.describe(hit);
}

gd::Array swing(Player& player, std::int64_t shape, const gd::Variant& view) {
  if (shape < 0) {
    refuse("it has no hit shape ", shape);
  }
  const GroupQuery look(player, view, false, GroupQuery::Fractions::exact);
  HitScene& scene = look.scene();
  const std::span<const SceneHit> hits = or_refuse(
      scene.swing(player.placement.handle(), static_cast<std::size_t>(shape), look.query));
  if (ShapeDrawing::is_on()) {
    ShapeDrawing::add_query(player, scene, look.query, {.hits = hits});
  }
  return gd::array_of(hits, [&](const SceneHit& hit) { return look.describe(hit); });
}

void mark_teleport(Player& player) {
  player.placement.mark_teleport();
}

void set_max_rewind(Player& player, Tick ticks) {
  if (ticks < 1 || ticks > limits::ticks_per_clip) {
    refuse("it must be from 1 to ", limits::ticks_per_clip, " ticks");
  }
  player.settings.max_rewind = ticks;
}

}  // namespace

void bind_hit_queries(gd::ClassBinder& binder) {
  binder.property<&get_setting<&Player::Settings::max_rewind>, &set_max_rewind>(
      "max_rewind_ticks",
      "How many ticks back [method cast_ray], [method cast_shape] and [method swing] can look. An "
      "older view is treated as being this old.");
  binder.method<&get_view>(
      "get_view", {},
      "Returns which moment this peer is showing. A client sends it to the server with a shot.");
  binder.method<&cast_ray>(
      "cast_ray", {"origin", "direction", {"length", -1.0}, {"view", 0}, {"hits_self", false}},
      "Casts a ray in the world's space against the hit shapes of every player. It is endless if "
      "[param length] is negative. Returns the nearest hit, or an empty dictionary: "
      "[code]player[/code], [code]shape[/code] (its index), [code]bone[/code], "
      "[code]position[/code], [code]normal[/code] and [code]distance[/code]. "
      "For game rules there are also [code]position_fixed[/code] and [code]distance_fixed[/code].\n"
      "[param view] is what a client's [method get_view] returned, or a number of ticks ago. "
      "Unless [param hits_self] is true, it leaves out this player and all that is attached to "
      "it.");
  binder.method<&cast_shape>(
      "cast_shape", {"shape", "from", "motion", {"view", 0}, {"hits_self", false}},
      "Like [method cast_ray], for a shape that starts at the transform [param from] and moves by "
      "[param motion]. The shape's bone is not used.");
  binder.method<&swing>("swing", {"shape", {"view", 0}},
                        "Sweeps one of its [member hit_shapes] along its path through the last "
                        "tick, so that a fast blade cannot pass through a target. Returns the "
                        "first touch of each other player, earliest first, as [method cast_ray] "
                        "would. The [code]distance[/code] is how far through the tick it was.");
  binder.method<&mark_teleport>("mark_teleport", {},
                                "Says that the model has just jumped to a new place, so that "
                                "nothing is hit or drawn on the way.");
  binder.method<&Player::record_last_frame>("_record_last_frame", {}, "");
}

}  // namespace tactus::godot
