#include "sample/mannequin.hpp"

#include <algorithm>
#include <numbers>

#include "tactus/source/geometry.hpp"

namespace tactus::apps {
namespace {

using source::Vector;

/// A capsule. Its start is shared with the parent joint, so that bends are smooth.
struct Limb {
  Vector from;
  Vector to;
  double radius = 0;
};

source::Surface make_surface(const Limb& limb) {
  constexpr std::uint32_t rings = 10;
  constexpr std::uint32_t sides = 12;
  const Vector along = source::normalized(source::weighted_sum(1, limb.to, -1, limb.from));
  const Vector across = source::normalized(source::cross(along, {1, 0.01, 0.02}));
  const Vector forward = source::cross(along, across);

  source::Surface surface;
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    const double latitude = std::numbers::pi * ring / (rings - 1);
    const Vector& end = ring < rings / 2 ? limb.from : limb.to;
    const Vector center = source::weighted_sum(1, end, -limb.radius * std::cos(latitude), along);
    for (std::uint32_t side = 0; side < sides; ++side) {
      const double angle = 2 * std::numbers::pi * side / sides;
      const Vector out = source::weighted_sum(std::cos(angle), across, std::sin(angle), forward);
      surface.positions.push_back(
          source::weighted_sum(1, center, limb.radius * std::sin(latitude), out));
      if (ring + 1 < rings) {
        const std::uint32_t here = ring * sides + side;
        const std::uint32_t beside = ring * sides + (side + 1) % sides;
        surface.triangles.push_back({here, beside, beside + sides});
        surface.triangles.push_back({here, beside + sides, here + sides});
      }
    }
  }
  return surface;
}

/// Adds a joint at the start of a limb, which is given in model space.
std::size_t add_limb(source::Model& model, const std::string& name,
                     std::optional<std::size_t> parent, const Limb& limb) {
  const std::size_t joint = add_skinned_joint(model, name, parent, limb.from);
  source::Surface surface = make_surface(limb);
  for (std::uint32_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
    const double shared = parent && vertex < surface.positions.size() / 2 ? 0.25 : 0;
    surface.influences.push_back({vertex, static_cast<std::uint32_t>(joint), 1 - shared});
    if (shared != 0) {
      surface.influences.push_back({vertex, static_cast<std::uint32_t>(*parent), shared});
    }
  }
  model.meshes.front().surfaces.push_back(std::move(surface));
  return joint;
}

/// A rigid mesh with a morph target. It must come after every limb.
void add_visor(source::Model& model, std::size_t head) {
  source::Surface surface = make_surface({{-0.06, 0, 0.001}, {0.06, 0, 0}, 0.045});
  std::vector<Vector>& blink = surface.morph_offsets.emplace_back();
  for (const Vector& position : surface.positions) {
    blink.push_back({0, -0.8 * position[1], 0});
  }
  model.instances.push_back({.mesh = model.meshes.size(), .joint = model.joints.size()});
  model.meshes.push_back({"Visor", {surface}});
  model.morphs.push_back({"blink", model.joints.size()});
  model.joints.push_back({"visor", head, {.translation = {0, 0.03, 0.1}}});
}

void add_side(source::Model& body, const std::string& side, double x, std::size_t hips,
              std::size_t chest) {
  const Vector shoulder{0.23 * x, 1.42, 0};
  const Vector elbow{0.26 * x, 1.14, 0};
  const Vector wrist{0.27 * x, 0.89, 0};
  const std::size_t arm = add_limb(body, "arm" + side, chest, {shoulder, elbow, 0.055});
  const std::size_t forearm = add_limb(body, "forearm" + side, arm, {elbow, wrist, 0.045});
  add_limb(body, "hand" + side, forearm, {wrist, {0.27 * x, 0.82, 0}, 0.052});

  const Vector knee{0.1 * x, 0.5, 0};
  const Vector ankle{0.1 * x, 0.07, 0};
  const std::size_t thigh = add_limb(body, "thigh" + side, hips, {{0.1 * x, 0.9, 0}, knee, 0.08});
  const std::size_t shin = add_limb(body, "shin" + side, thigh, {knee, ankle, 0.062});
  add_limb(body, "foot" + side, shin, {ankle, {0.1 * x, 0.055, 0.14}, 0.055});
}

}  // namespace

std::size_t add_skinned_joint(source::Model& model, const std::string& name,
                              std::optional<std::size_t> parent, const Vector& pivot) {
  std::vector<source::Skin::Binding>& bindings = model.skins.front().bindings;
  const Vector offset =
      parent ? source::transform_point(bindings[*parent].inverse_bind, pivot) : pivot;
  const std::size_t joint = model.joints.size();
  model.joints.push_back({name, parent, {.translation = offset}});
  bindings.push_back({joint, source::to_matrix({.translation = source::scaled(pivot, -1)})});
  return joint;
}

std::size_t find_joint(const source::Model& model, const std::string& name) {
  const auto joint = std::ranges::find(model.joints, name, &source::Joint::name);
  return static_cast<std::size_t>(joint - model.joints.begin());
}

source::Model make_mannequin() {
  source::Model body;
  body.skins.push_back({.name = "Body"});
  body.meshes.push_back({.name = "Body"});
  body.instances.push_back({.mesh = 0, .skin = 0});
  const std::size_t hips = add_limb(body, "hips", {}, {{0, 0.98, 0}, {0, 1.02, 0}, 0.15});
  const std::size_t spine = add_limb(body, "spine", hips, {{0, 1.08, 0}, {0, 1.2, 0}, 0.125});
  const std::size_t chest = add_limb(body, "chest", spine, {{0, 1.28, 0}, {0, 1.34, 0}, 0.175});
  const std::size_t neck = add_limb(body, "neck", chest, {{0, 1.48, 0}, {0, 1.58, 0}, 0.05});
  const std::size_t head = add_limb(body, "head", neck, {{0, 1.65, 0}, {0, 1.68, 0}, 0.12});
  add_side(body, ".l", 1, hips, chest);
  add_side(body, ".r", -1, hips, chest);
  add_visor(body, head);
  body.clips = make_mannequin_clips(body);
  return body;
}

}  // namespace tactus::apps
