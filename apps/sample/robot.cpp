#include <cmath>
#include <numbers>

#include "sample/mannequin.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::apps {
namespace {

using source::Vector;

/// Indices of materials, and of the surfaces that have them.
enum class Paint : std::uint8_t { shell, frame, trim, lamp };

/// A superellipsoid, in model space.
struct Part {
  Paint paint = Paint::shell;
  Vector center;
  Vector radii;

  /// From 0 for a box to 1 for an ellipsoid.
  double roundness = 0.5;
};

/// Each number keeps its sign.
Vector raised(Vector vector, double power) {
  for (double& number : vector) {
    number = std::copysign(std::pow(std::abs(number), power), number);
  }
  return vector;
}

void add_part(source::Surface& surface, const Part& part, std::uint32_t binding) {
  constexpr std::uint32_t rings = 9;
  constexpr std::uint32_t sides = 16;
  const auto first = static_cast<std::uint32_t>(surface.positions.size());
  for (std::uint32_t index = 0; index < rings * sides; ++index) {
    const std::uint32_t ring = index / sides;
    const double down = std::numbers::pi * ring / (rings - 1);
    const double around = 2 * std::numbers::pi * (index % sides + 0.5) / sides;
    const double girth = ring + 1 < rings ? std::sin(down) : 0;
    const Vector on_sphere{girth * std::cos(around), std::cos(down), girth * std::sin(around)};
    Vector position = raised(on_sphere, part.roundness);
    Vector normal = raised(on_sphere, 2 - part.roundness);
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      position[axis] = part.center[axis] + part.radii[axis] * position[axis];
      normal[axis] /= part.radii[axis];
    }
    surface.positions.push_back(position);
    surface.normals.push_back(source::normalized(normal));
    surface.influences.push_back({first + index, binding, 1});

    // A pole is one point, so each of its quads is one triangle.
    const std::uint32_t here = first + index;
    const std::uint32_t beside = first + ring * sides + (index + 1) % sides;
    if (ring > 0 && ring + 1 < rings) {
      surface.triangles.push_back({here, beside, beside + sides});
    }
    if (ring + 2 < rings) {
      surface.triangles.push_back({here, beside + sides, here + sides});
    }
  }
}

/// `pivot` is in model space.
std::size_t add_joint(source::Model& robot, const std::string& name,
                      std::optional<std::size_t> parent, const Vector& pivot,
                      std::initializer_list<Part> parts) {
  const std::size_t joint = add_skinned_joint(robot, name, parent, pivot);
  for (const Part& part : parts) {
    add_part(robot.meshes.front().surfaces[static_cast<std::size_t>(part.paint)], part,
             static_cast<std::uint32_t>(joint));
  }
  return joint;
}

void add_arm(source::Model& robot, const std::string& side, double x, std::size_t chest) {
  const std::size_t arm = add_joint(robot, "arm" + side, chest, {0.3 * x, 1.19, 0},
                                    {{Paint::trim, {0.3 * x, 1.19, 0}, {0.095, 0.095, 0.1}, 0.85},
                                     {Paint::frame, {0.32 * x, 1.05, 0}, {0.05, 0.14, 0.05}, 0.7}});
  const std::size_t forearm =
      add_joint(robot, "forearm" + side, arm, {0.32 * x, 0.95, 0},
                {{Paint::shell, {0.32 * x, 0.84, 0}, {0.078, 0.13, 0.078}, 0.6}});
  add_joint(robot, "hand" + side, forearm, {0.32 * x, 0.72, 0},
            {{Paint::trim, {0.32 * x, 0.655, 0}, {0.068, 0.075, 0.072}, 0.8}});
}

void add_leg(source::Model& robot, const std::string& side, double x, std::size_t hips) {
  const std::size_t thigh =
      add_joint(robot, "thigh" + side, hips, {0.12 * x, 0.68, 0},
                {{Paint::frame, {0.12 * x, 0.53, 0}, {0.065, 0.18, 0.065}, 0.7}});
  const std::size_t shin =
      add_joint(robot, "shin" + side, thigh, {0.12 * x, 0.4, 0},
                {{Paint::shell, {0.12 * x, 0.26, 0}, {0.09, 0.16, 0.095}, 0.6}});
  add_joint(robot, "foot" + side, shin, {0.12 * x, 0.11, 0},
            {{Paint::trim, {0.12 * x, 0.06, 0.05}, {0.095, 0.06, 0.16}}});
}

/// It has its paints and a skin, but no joints yet.
source::Model start_robot() {
  source::Model robot;
  robot.materials = {
      {.color = {0.86F, 0.86F, 0.88F, 1}, .roughness = 0.4F},
      {.color = {0.025F, 0.03F, 0.05F, 1}, .roughness = 0.35F},
      {.color = {0.95F, 0.25F, 0.05F, 1}, .roughness = 0.45F},
      {.color = {0, 0, 0, 1}, .emission = {0.25F, 0.95F, 1}},
  };
  source::Mesh& mesh = robot.meshes.emplace_back(source::Mesh{.name = "Body"});
  while (mesh.surfaces.size() < robot.materials.size()) {
    mesh.surfaces.push_back({.material = mesh.surfaces.size()});
  }
  robot.skins.push_back({.name = "Body"});
  robot.instances.push_back({.mesh = 0, .skin = 0});
  return robot;
}

void add_body(source::Model& robot, std::optional<std::size_t> root) {
  const std::size_t hips = add_joint(robot, "hips", root, {0, 0.72, 0},
                                     {{Paint::shell, {0, 0.72, 0}, {0.2, 0.095, 0.14}, 0.6}});
  const std::size_t spine = add_joint(robot, "spine", hips, {0, 0.8, 0},
                                      {{Paint::frame, {0, 0.86, 0}, {0.14, 0.11, 0.11}, 0.7}});
  const std::size_t chest = add_joint(robot, "chest", spine, {0, 0.94, 0},
                                      {{Paint::shell, {0, 1.09, 0}, {0.24, 0.195, 0.175}},
                                       {Paint::lamp, {0, 1.11, 0.165}, {0.06, 0.06, 0.025}, 1}});
  add_joint(robot, "head", chest, {0, 1.29, 0},
            {{Paint::shell, {0, 1.52, 0}, {0.29, 0.225, 0.24}},
             {Paint::frame, {0, 1.515, 0.165}, {0.235, 0.145, 0.1}, 0.45},
             {Paint::lamp, {0.095, 1.525, 0.255}, {0.036, 0.062, 0.02}, 0.8},
             {Paint::lamp, {-0.095, 1.525, 0.255}, {0.036, 0.062, 0.02}, 0.8},
             {Paint::trim, {0, 1.52, 0}, {0.335, 0.09, 0.09}, 0.55},
             {Paint::trim, {0, 1.74, 0}, {0.035, 0.06, 0.14}, 0.7}});
  for (const auto& [side, x] : {std::pair{".l", 1.0}, std::pair{".r", -1.0}}) {
    add_arm(robot, side, x, chest);
    add_leg(robot, side, x, hips);
  }
}

}  // namespace

source::Model make_robot() {
  source::Model robot = start_robot();
  add_body(robot, {});
  robot.clips = make_robot_clips(robot);
  return robot;
}

source::Model make_fighter() {
  source::Model fighter = start_robot();
  const std::size_t root = add_joint(fighter, "root", {}, {}, {});
  add_body(fighter, root);
  add_joint(fighter, "foot_ik.l", root, {0.12, 0.11, 0}, {});
  add_joint(fighter, "foot_ik.r", root, {-0.12, 0.11, 0}, {});
  fighter.clips = make_fighter_clips(fighter);
  return fighter;
}

source::Model make_sword() {
  source::Model sword = start_robot();
  const std::size_t hilt = add_joint(sword, "hilt", {}, {},
                                     {{Paint::frame, {}, {0.025, 0.025, 0.12}},
                                      {Paint::trim, {0, 0, -0.12}, {0.04, 0.04, 0.04}, 1},
                                      {Paint::shell, {0, 0, 0.11}, {0.045, 0.14, 0.03}}});
  const std::size_t blade = add_joint(sword, "blade", hilt, {0, 0, 0.12},
                                      {{Paint::lamp, {0, 0, 0.57}, {0.022, 0.05, 0.52}, 0.8}});
  sword.clips.push_back({.name = "Flash"});
  sword.clips.front().tracks.push_back({.channel = source::Channel::scale,
                                        .target = blade,
                                        .interpolation = source::Interpolation::linear,
                                        .times = {0, 0.1, 0.3},
                                        .values = {1, 1, 1, 1.8, 1.8, 1, 1, 1, 1}});
  return sword;
}

}  // namespace tactus::apps
