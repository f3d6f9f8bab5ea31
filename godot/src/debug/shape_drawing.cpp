#include "debug/shape_drawing.hpp"

#include "player/player.hpp"
#include "tactus/math/real.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

gd::Variant world_of(const Player& player) {
  return player.self().get_viewport().call("find_world_3d");
}

void append_shapes(std::span<const Shape> shapes, std::vector<gd::Variant>& out) {
  for (const Shape& shape : shapes) {
    out.emplace_back(describe_shape(shape));
  }
}

/// Whether a player is the one with that handle, or rides on it.
bool is_part_of(Player& player, Entity handle) {
  // A loaded state may have a cycle.
  std::size_t steps = player.placement.group().players().size();
  for (Player* part = &player; part != nullptr && part->has_instance() && steps-- > 0;
       part = part->placement.find_parent(*part->present_instance())) {
    if (part->placement.handle() == handle) {
      return true;
    }
  }
  return false;
}

gd::Dictionary describe_drawn_hit(const Hit& hit, const Shape& shape) {
  return {{"position", to_engine(hit.point)},
          {"normal", to_engine(hit.normal)},
          {"distance", to_double(hit.distance)},
          {"shape", describe_shape(shape)}};
}

gd::Dictionary describe_path(const std::optional<Ray>& path, const std::optional<Shape>& moved) {
  if (!path) {
    return {};
  }
  gd::Dictionary fields{{"origin", to_engine(path->origin)},
                        {"direction", to_engine(path->direction)},
                        {"length", to_double(path->length)}};
  if (moved) {
    fields.set("shape", describe_shape(*moved));
  }
  return fields;
}

template <typename... Arguments>
void tell_drawer(const char* method, const Player& player, const Arguments&... arguments) {
  if (const gd::Node node(ShapeDrawing::drawer); node && player.self().is_inside_tree()) {
    node.call(method, world_of(player), arguments...);
  }
}

void tell_rewound(const Player& player, std::span<const gd::Variant> shapes) {
  tell_drawer("add_rewound", player, static_cast<std::int64_t>(player.self().id()),
              gd::Array(shapes));
}

}  // namespace

gd::Array ShapeDrawing::present_shapes() {
  std::vector<gd::Variant> groups;
  for (const std::shared_ptr<PlayerGroup>& group : PlayerGroup::all()) {
    std::vector<gd::Variant> shapes;
    const Player* last = nullptr;
    for (const auto& [handle, player] : group->players()) {
      if (!player->has_instance() || !player->has_shapes()) {
        continue;
      }
      // As a query with the player's own get_view() finds them.
      const PlayerInstance& instance = *player->present_instance();
      const Tick now = instance.now();
      const Fixed ahead = instance.remote() != nullptr ? group->drawn_ahead : Fixed();
      HitScene& scene =
          group->look_from({.now = now, .is_shared = instance.is_replicated(), .drawn_tick = now});
      append_shapes(scene.shapes_of(handle, ClientView{now + ahead}), shapes);
      last = player;
    }
    if (last != nullptr) {
      groups.emplace_back(
          gd::Dictionary{{"world", world_of(*last)}, {"shapes", gd::Array(shapes)}});
    }
  }
  return gd::Array(groups);
}

void ShapeDrawing::add_query(Player& asker, HitScene& scene, const HitQuery& asked,
                             const Query& query) {
  const PlayerInstance& instance = *asker.present_instance();
  const ClientView view = asked.view.value_or(ClientView{instance.now()});

  // A client has no past to rewind to.
  if (instance.remote() == nullptr && (view.time < instance.now() || view.is_of_client())) {
    std::vector<gd::Variant> shapes;
    for (const auto& [handle, player] : asker.placement.group().players()) {
      if (player->has_shapes() && !is_part_of(*player, asked.ignore)) {
        append_shapes(scene.shapes_of(handle, view), shapes);
      }
    }
    tell_rewound(asker, shapes);
  }

  std::vector<gd::Variant> hits;
  for (const SceneHit& hit : query.hits) {
    if (const std::span shapes = scene.shapes_of(hit.entity, view); hit.shape < shapes.size()) {
      hits.emplace_back(describe_drawn_hit(hit, shapes[hit.shape]));
    }
  }
  if (query.path || !hits.empty()) {
    tell_drawer("add_query", asker, describe_path(query.path, query.moved), gd::Array(hits));
  }
}

void ShapeDrawing::add_rewound(const Player& player, std::span<const Shape> shapes) {
  std::vector<gd::Variant> described;
  append_shapes(shapes, described);
  tell_rewound(player, described);
}

void ShapeDrawing::add_ray(const Player& player, const Ray& ray, const HitShapes& shapes,
                           const std::optional<Hit>& hit) {
  std::vector<gd::Variant> hits;
  if (hit) {
    hits.emplace_back(describe_drawn_hit(*hit, shapes.placed()[hit->shape]));
  }
  tell_drawer("add_query", player, describe_path(ray, std::nullopt), gd::Array(hits));
}

}  // namespace tactus::godot
