#include "crowd/scene.hpp"

#include <bit>
#include <map>
#include <numbers>

#include "tactus/bake/bake.hpp"
#include "tactus/crowd/shader_twin.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/poser.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

using source::Vector;

source::Surface make_strip() {
  source::Surface strip;
  for (std::uint32_t row = 0; row <= 4; ++row) {
    for (const double x : {-0.05, 0.05}) {
      const auto vertex = static_cast<std::uint32_t>(strip.positions.size());
      strip.positions.push_back({x, 0.5 * row, 0});
      strip.normals.push_back({0.6, 0, 0.8});
      strip.tangents.push_back({0, 1, 0, 1});
      strip.influences.push_back({vertex, row < 2 ? 0U : 1U, 0.5});
      strip.influences.push_back({vertex, row <= 2 ? 0U : 1U, 0.5});
    }
    if (row < 4) {
      strip.triangles.push_back({2 * row, 2 * row + 1, 2 * row + 2});
      strip.triangles.push_back({2 * row + 1, 2 * row + 3, 2 * row + 2});
    }
  }
  return strip;
}

std::vector<Vector> deform(const source::Model& model, const source::MeshInstance& instance,
                           const source::Surface& surface, const ModelPose& pose) {
  std::vector<Vector> shaped = surface.positions;
  for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
    const double weight = to_double(pose.morph_weight(instance.first_morph + target));
    for (std::size_t vertex = 0; vertex < surface.morph_offsets[target].size(); ++vertex) {
      shaped[vertex] =
          source::weighted_sum(1, shaped[vertex], weight, surface.morph_offsets[target][vertex]);
    }
  }
  if (!instance.skin) {
    for (Vector& position : shaped) {
      position = source::transform_point(pose.matrix(instance.joint), position);
    }
    return shaped;
  }
  std::vector<source::Matrix> bones;
  for (const auto& [joint, inverse_bind] : model.skins[*instance.skin].bindings) {
    bones.push_back(source::multiply(pose.matrix(joint), inverse_bind));
  }
  std::vector<Vector> skinned(shaped.size());
  for (const auto& [vertex, binding, weight] : surface.influences) {
    const Vector moved = source::transform_point(bones[binding], shaped[vertex]);
    skinned[vertex] = source::weighted_sum(1, skinned[vertex], weight, moved);
  }
  return skinned;
}

}  // namespace

source::Track turn_about_z(std::size_t joint, std::vector<double> times,
                           const std::vector<double>& degrees) {
  source::Track track{source::Channel::rotation, joint, source::Interpolation::linear};
  track.times = std::move(times);
  for (const double angle : degrees) {
    const double half = angle * std::numbers::pi / 360;
    track.values.insert(track.values.end(), {0, 0, std::sin(half), std::cos(half)});
  }
  return track;
}

source::Model make_arm() {
  source::Model arm;
  arm.joints = {{"upper"}, {"lower", 0, {{0, 1, 0}}}, {"tool", 1, {{0, 1, 0}}}};
  arm.skins = {{"skin", {{0}, {1, source::to_matrix({{0, -1, 0}})}}}};
  const source::Surface tool{{{0, 0, 0}, {0.2, 0, 0}, {0, 0, 0.2}}, {{0, 1, 2}}};
  arm.meshes = {{"strip", {make_strip()}}, {"tool", {tool}}};
  arm.instances = {{.mesh = 0, .skin = 0}, {.mesh = 1, .joint = 2}};
  arm.clips = {{"Left", {turn_about_z(0, {0, 1}, {80, 80})}},
               {"Right", {turn_about_z(0, {0, 1}, {-80, -80})}},
               {"Swing", {turn_about_z(0, {0, 0.5, 1}, {-40, 10, 40})}},
               {"Bend", {turn_about_z(1, {0, 17.0 / 24}, {0, 120})}}};
  return arm;
}

Pack bake_for_crowd(const source::Model& model, const CrowdOptions& options) {
  return must(bake_crowd(model, must(bake(model)).pack, options)).pack;
}

std::string warnings_of(const source::Model& model, const CrowdOptions& options) {
  std::string all;
  for (const std::string& one : must(bake_crowd(model, must(bake(model)).pack, options)).warnings) {
    all += one + '\n';
  }
  return all;
}

Matrix3x4<float> at(float x, float y, float z, float scale) {
  return {{{scale, 0, 0, x}, {0, scale, 0, y}, {0, 0, scale, z}}};
}

CrowdScene::CrowdScene(source::Model source_model, const CrowdOptions& options, SimdPath path)
    : source(std::move(source_model)),
      pack(must(Pack::from_bytes(bake_for_crowd(source, options).to_bytes()))),
      library(must(Library::create({.packs = {{pack}}}))),
      world(must(World::create())),
      crowd(must(Crowd::create(pack, path))) {}

Entity CrowdScene::add(const Matrix3x4<float>& transform) {
  const Entity entity = must(world.spawn(library));
  must(crowd.place(entity, transform));
  return entity;
}

Entity CrowdScene::add_playing(const Cue& cue, const Matrix3x4<float>& transform) {
  const Entity entity = add(transform);
  apply(entity, Play{cue});
  return entity;
}

void CrowdScene::apply(Entity entity, const Command& command, std::string_view controller) {
  must(world.apply(entity, controller, command));
}

std::size_t CrowdScene::draw(Fixed time) {
  drawn_time = time;
  must(world.advance(floor(time)));
  must(crowd.update(world, view, time - floor(time)));
  const CrowdDrawing& drawing = crowd.drawing();
  std::vector textures{&drawing.placements, &drawing.records, &drawing.palettes};
  for (const CrowdBatch& batch : drawing.batches) {
    textures.push_back(&batch.members);
  }
  std::size_t bytes = 0;
  for (const CrowdTexture* texture : textures) {
    bytes += texture->changed_layers().size() * texture->layer(0).size();
  }
  crowd.forget_changes();
  return bytes;
}

std::vector<Vector> CrowdScene::drawn_corners(Entity entity) const {
  std::vector<Vector> corners;
  for (const CrowdSurface& surface : crowd.model().surfaces) {
    std::vector<Vector> positions;
    for (const CrowdVertex& vertex : surface.vertices) {
      const auto [x, y, z] = shader_vertex(crowd, entity, vertex).position;
      positions.push_back({x, y, z});
    }
    for (const std::uint32_t index : surface.levels[0]) {
      corners.push_back(positions[index]);
    }
  }
  return corners;
}

std::vector<Vector> CrowdScene::true_corners(Entity entity) const {
  Sample sample;
  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  ModelPose rest(pack.rig());
  must(world.sample_at(entity, drawn_time, sample));
  must(poser.pose(sample, pose));
  must(poser.pose(std::span<const Layer>(), rest));

  // Surfaces that look alike are drawn as one, in the order that they come.
  std::map<std::tuple<std::optional<std::size_t>, bool>, std::size_t> looks;
  std::vector<std::vector<Vector>> groups;
  for (const source::MeshInstance& instance : source.instances) {
    const bool is_mirrored = !instance.skin && source::determinant(rest.matrix(instance.joint)) < 0;
    for (const source::Surface& surface : source.meshes[instance.mesh].surfaces) {
      const std::tuple look(surface.material, surface.normals.empty());
      const std::size_t group = looks.try_emplace(look, looks.size()).first->second;
      groups.resize(looks.size());
      const std::vector<Vector> positions = deform(source, instance, surface, pose);
      for (const auto& [a, b, c] : surface.triangles) {
        for (const std::uint32_t corner : {a, is_mirrored ? c : b, is_mirrored ? b : c}) {
          groups[group].push_back(positions[corner]);
        }
      }
    }
  }
  std::vector<Vector> corners;
  for (const std::vector<Vector>& group : groups) {
    corners.insert(corners.end(), group.begin(), group.end());
  }
  return corners;
}

double CrowdScene::error_of(Entity entity) const {
  const std::vector<Vector> drawn = drawn_corners(entity);
  const std::vector<Vector> exact = true_corners(entity);
  double worst = drawn.size() == exact.size() && !drawn.empty() ? 0 : 1e30;
  for (std::size_t corner = 0; corner < std::min(drawn.size(), exact.size()); ++corner) {
    worst = std::max(worst, source::distance(drawn[corner], exact[corner]));
  }
  return worst;
}

const CrowdBatch* CrowdScene::batch_of(Entity entity) const {
  const auto texel = std::bit_cast<std::uint32_t>(static_cast<float>(entity.index));
  for (const CrowdBatch& batch : crowd.drawing().batches) {
    if (std::ranges::count(batch.members.words().first(batch.count), texel) == 1) {
      return &batch;
    }
  }
  return nullptr;
}

}  // namespace tactus::test
