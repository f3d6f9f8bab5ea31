#include "fuzz/exercise.hpp"

#include <algorithm>

#include "math/text.hpp"
#include "support/must.hpp"
#include "support/random_graph.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/bake/root_motion.hpp"
#include "tactus/crowd/shader_twin.hpp"
#include "tactus/flipbook/frame_watch.hpp"
#include "tactus/flipbook/layer_table.hpp"
#include "tactus/pose/hit_scene.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::fuzz {
namespace {

using test::must;

/// Keeps one run short, however much its input holds.
template <typename List>
auto first_few(const List& list) {
  constexpr std::size_t few = 8;
  return std::span(list).first(std::min(list.size(), few));
}

void pose_clips(const Pack& pack) {
  Poser scalar(pack.rig(), SimdPath::scalar);
  Poser simd(pack.rig());
  ModelPose scalar_pose(pack.rig());
  ModelPose simd_pose(pack.rig());
  for (const Clip& clip : first_few(pack.clips())) {
    const std::array layers{Layer{&clip, clip.length() / 3},
                            Layer{&clip, clip.length(), Fixed::ratio(1, 2)}};
    must(scalar.pose(layers, scalar_pose));
    must(simd.pose(layers, simd_pose));
    require(scalar_pose.checksum() == simd_pose.checksum(), "every path gives the same pose");
  }
  for (const Skin& skin : first_few(pack.skins())) {
    std::vector<Matrix3x4<float>> matrices(skin.bindings.size());
    must(simd.skinning_matrices(simd_pose, skin, matrices));
  }
}

void draw_crowd(const Pack& pack, World& world, Entity entity) {
  Result<Crowd> crowd = Crowd::create(pack);
  if (!is_accepted(crowd)) {
    return;
  }
  must(crowd->place(entity, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 5}}}));
  for (const std::size_t max_exact : {0, 1}) {
    must(crowd->update(world, {.exact_distance = 100, .max_exact_members = max_exact}));
    for (const CrowdSurface& surface : first_few(crowd->model().surfaces)) {
      for (const CrowdVertex& vertex : first_few(surface.vertices)) {
        shader_vertex(*crowd, entity, vertex);
      }
    }
  }
}

void turn_on_modifiers(World& world, const Library& library, Entity entity) {
  for (const Parameter& input : library.modifier_inputs()) {
    if (input.name.ends_with(".weight")) {
      must(world.set_parameter(entity, input.name, Fixed::ratio(3, 4)));
    }
  }
}

void query_hits(World& world, Entity entity) {
  HitScene scene(world);
  const Vec3 place = scene.placement_of(entity).value_or(Placement()).position;
  scene.raycast({place + Vec3{0, 9, 0}, {0, -1, 0}});
  scene.sweep(Sphere{place, 1}, {0, 2, 0});
  is_accepted(scene.swing(entity, 0));
}

void play_clips(const Pack& pack) {
  const Result<Library> library = Library::create({.packs = {{pack}}});
  if (!is_accepted(library)) {
    return;
  }
  World world = must(World::create({.tick_rate = pack.tick_rate()}));
  must(world.on_event([](const Event& event) { static_cast<void>(event.id()); }));
  const Entity entity = must(world.spawn(*library));
  turn_on_modifiers(world, *library, entity);
  if (const Clip* clip = pack.entity_clip()) {
    is_accepted(world.apply(entity, "entity", Play{{clip->name()}}));
  }
  Sample sample;
  for (const Clip& clip : first_few(pack.clips())) {
    is_accepted(world.apply(entity, "base", Play{{.clip = clip.name(), .rate = 9, .blend = 3}}));
    must(world.advance(world.now() + 3));
    must(world.sample(entity, sample));
    read_sample(sample, pack.rig());
  }
  for (const std::vector graphs = library->graph_names();
       const std::string_view graph : first_few(graphs)) {
    must(world.apply(entity, "base", Play{{.clip = graph, .blend = 2}}));
    const test::GraphDriver driver(*library);
    for (std::uint64_t input = 0; input < 8; ++input) {
      driver.request(world, entity, input);
      must(world.advance(world.now() + 2));
      must(world.sample(entity, sample));
      read_sample(sample, pack.rig());
    }
  }
  if (CrowdModel::is_in(pack)) {
    draw_crowd(pack, world, entity);
  }
  exercise_world(world, *library);
}

void draw_tiles(const TileSet& set) {
  FrameWatch watch;
  const std::span<const Tile> tiles = first_few(set.tiles());
  for (const Tile& tile : tiles) {
    watch.add(tile.flipbook, {.reports_mixing = true});
  }
  for (const std::uint64_t ms : {0, 75, 100'000}) {
    for (const FrameWatch::Change& change : watch.update({ms})) {
      static_cast<void>(set.shown_picture(tiles[change.id], change.shown));
    }
  }
  for (const TileArray& array : first_few(set.arrays())) {
    layer_table(set, array);
    for (const TileMap map : tile_maps) {
      if (array.size_of(map).area() != 0) {
        const Picture layer = set.layer_picture(array, array.layers.size() - 1, map);
        require(layer.size == array.size_of(map), "a layer has its array's size");
      }
    }
  }
  static_cast<void>(set.summary());
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (!holds) {
    throw std::logic_error("broken promise: " + std::string(promise));
  }
}

void check_message(const std::string& message) {
  require(!message.empty(), "an error has a message");
  const bool has_controls = std::ranges::any_of(
      message, [](char letter) { return letter >= 0 && letter < ' ' && letter != '\n'; });
  require(is_utf8(message) && !has_controls, "a message is safe to print: " + printable(message));
}

void read_sample(Sample& sample, const Rig& rig) {
  for (const ControllerStatus& status : sample.controllers()) {
    require(sample.queue(status.name).size() == status.queued, "a queue has the length it says");
  }
  sample.clips();
  sample.parts();
  sample.properties();
  sample.sounds();
  sample.tested_parameters();
  static_cast<void>(sample.root_pose());
  for (const char* node : {"node 3", "node 7", "node 12"}) {
    require(sample.node(node).has_value() == sample.node_times(node).has_value(),
            "a node has a status and times");
  }
  static_cast<void>(sample.is_still());
  static_cast<void>(sample.motion_delta());
  static_cast<void>(sample.motion_total());
  ModelPose pose(rig);
  must(Poser(rig).pose(sample, pose));
}

void exercise_world(World& world, const Library& library) {
  World twin = must(World::create({.tick_rate = library.tick_rate()}));
  must(twin.add_library(library));
  std::vector<std::byte> saved;
  world.save(saved);
  must(twin.load(saved));
  require(twin.checksum() == world.checksum(), "what is saved loads to the same checksum");

  Sample sample;
  const std::vector<Entity> entities = world.entities();
  for (const Entity entity : first_few(entities)) {
    must(world.sample(entity, sample));
    read_sample(sample, library.rig());
    query_hits(world, entity);
  }
  const Tick start = world.now();
  if (is_accepted(world.advance(start + 2).and_then([&] { return world.advance(start + 6); }))) {
    must(twin.advance(start + 6));
    require(twin.checksum() == world.checksum(), "a loaded World runs on as the saved one does");
    world.save(saved);
    must(twin.rewind(start));
    must(twin.load(saved));
  }
}

void exercise_pack(const Pack& pack) {
  const Pack again = must(Pack::from_bytes(pack.to_bytes()));
  require(again.simulation_hash() == pack.simulation_hash(), "saving a pack keeps its hash");
  pose_clips(pack);
  play_clips(pack);
  if (const Result<TileSet> tiles = TileSet::from_pack(pack); is_accepted(tiles)) {
    draw_tiles(*tiles);
  }
}

bool exercise_model(source::Model model, std::string_view input) {
  const std::size_t choice = input.size() % 6;
  if (choice == 0 && !model.joints.empty()) {
    is_accepted(extract_root_motion(model, model.joints.front().name));
  }
  const Result<Baked> baked = bake(model, {.tolerance_mm = 10, .snap_all_keys = choice == 1});
  if (!is_accepted(baked)) {
    return false;
  }
  // A crowd's frames take time in proportion to the clips' lengths.
  const auto is_short = [](const Clip& clip) { return clip.length() <= 120; };
  Pack pack = baked->pack;
  if (choice >= 4 && std::ranges::all_of(pack.clips(), is_short)) {
    const CrowdMode mode = choice == 4 ? CrowdMode::bone : CrowdMode::vertex;
    const Result<BakedCrowd> crowd = bake_crowd(model, pack, {.mode = mode, .frame_rate = 2});
    if (is_accepted(crowd)) {
      pack = crowd->pack;
      must(CrowdModel::read(pack));
    }
  }
  exercise_pack(pack);
  return true;
}

}  // namespace tactus::fuzz
