#include "character_scene.hpp"

#include "common/stick.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::bench {
namespace {

constexpr Fixed cm = Fixed::ratio(1, 100);

Vec3 rest_position(const Rig& rig, std::size_t joint) {
  ModelPose pose(rig);
  or_refuse(Poser(rig).to_model(LocalPose(rig), pose));
  return pose.position(joint);
}

}  // namespace

std::optional<Peer::Limbs> find_limbs(const Rig& rig) {
  const bool is_knight = rig.find_joint("upperleg.l").has_value();
  bool has_all = true;
  const auto find = [&](const std::string& name) {
    has_all &= rig.find_joint(name).has_value();
    return rig.find_joint(name).value_or(0);
  };
  const auto leg = [&](const std::string& side) {
    return Peer::Leg{find((is_knight ? "upperleg" : "thigh") + side),
                     find((is_knight ? "lowerleg" : "shin") + side), find("foot" + side)};
  };
  const Peer::Limbs limbs{find("head"), {leg(".l"), leg(".r")}};
  return has_all ? std::optional(limbs) : std::nullopt;
}

Fighter aiming_fighter(const Pack& pack, const Peer::Limbs& limbs) {
  const auto name = [&](std::size_t joint) { return std::string(pack.rig().joint_name(joint)); };
  CharacterDefinition character{.hit_shapes = {{name(limbs.head), Sphere{{0, 20 * cm, 0}, 25 * cm}},
                                               {name(pack.rig().parent(limbs.head).value_or(0)),
                                                Capsule{{0, -40 * cm, 0}, {}, 25 * cm}}},
                                .modifiers = {{"look", modifier::LookAt{name(limbs.head)}, 1}}};
  for (const auto& [title, leg] : {std::pair("left", limbs.legs[0]), {"right", limbs.legs[1]}}) {
    const modifier::Limb limb{name(leg.hip), name(leg.knee), name(leg.ankle)};
    character.modifiers.push_back({title, modifier::TwoBoneIk{limb, true}, 1});
    for (const std::size_t joint : {leg.hip, leg.knee, leg.ankle}) {
      character.hit_shapes.push_back({name(joint), Capsule{{}, {0, 15 * cm, 0}, 10 * cm}});
    }
  }
  return Fighter(or_refuse(with_character(pack, character)));
}

CharacterScene::CharacterScene(const Fighter& fighter, const Peer::Limbs& limbs, std::size_t count)
    : GraphScene(fighter, count), goals(count) {
  const Rig& rig = fighter.library.rig();
  rest_ = {rest_position(rig, limbs.head),
           {rest_position(rig, limbs.legs[0].ankle), rest_position(rig, limbs.legs[1].ankle)}};
  leg_length_ = length(rest_position(rig, limbs.legs[0].hip) - rest_.feet[0]);
  for (const Entity entity : entities) {
    // So far ahead that it is a direction, which is what ozz takes.
    for (const char* pole : {"left.pole", "right.pole"}) {
      or_refuse(world.set_parameter(entity, pole, Vec3{0, 0, 100 * leg_length_}));
    }
  }
}

void CharacterScene::read_sticks() {
  GraphScene::read_sticks();
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const auto wave = [&](std::size_t axis) {
      return apps::stick_at(4 * index + axis, world.now() + 1) * leg_length_;
    };
    const auto step = [&](std::size_t axis) {
      return Vec3{0, (leg_length_ + wave(axis)) / 4, wave(axis + 1) / 4};
    };
    goals[index] = {rest_.gaze + Vec3{4 * wave(0), 2 * wave(1), 8 * leg_length_},
                    {rest_.feet[0] + step(1), rest_.feet[1] + step(2)}};
  }
}

void CharacterScene::give_inputs() {
  GraphScene::give_inputs();
  for (std::size_t index = 0; index < entities.size(); ++index) {
    or_refuse(world.set_parameter(entities[index], "look.target", goals[index].gaze));
    or_refuse(world.set_parameter(entities[index], "left.target", goals[index].feet[0]));
    or_refuse(world.set_parameter(entities[index], "right.target", goals[index].feet[1]));
  }
}

}  // namespace tactus::bench
