#include "import/bedrock/molang/engine_values.hpp"

#include <array>

#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

struct EngineValue {
  std::string_view name;
  std::string_view expression;

  /// The vanilla entities that it is for, between spaces. Empty for every entity.
  std::string_view entities;
};

constexpr std::string_view fishes = " cod pufferfish salmon tadpole tropicalfish ";
constexpr std::string_view swimmers =
    " cod dolphin elder_guardian glow_squid guardian nautilus pufferfish salmon squid tadpole "
    "tropicalfish zombie_nautilus ";

// The first that fits counts. The game's own clock runs at 20 ticks a second.
constexpr auto engine_values = std::to_array<EngineValue>({
    {"query.is_in_water", "1", swimmers},
    {"query.is_on_ground", "0", swimmers},
    {"variable.animationamount", "query.life_time * 20", fishes},
    {"variable.animationamountprev", "variable.animationamount", fishes},
    // The walking state. The first is sneaking.
    {"variable.state", "3", " cat ocelot "},
    // A slime's variant is its size.
    {"query.variant", "1", " magma_cube slime "},
    {"query.tail_angle", "math.pi / 5", " wolf "},

    {"query.can_walk", "1"},
    {"query.has_collision", "1"},
    {"query.has_gravity", "1"},
    {"query.health", "query.max_health"},
    {"query.is_alive", "1"},
    {"query.is_breathing", "1"},
    {"query.is_on_ground", "1"},
    {"query.max_health", "20"},
    {"query.structural_integrity", "40"},
    {"query.swelling_dir", "-1"},
    {"query.time_since_last_vibration_detection", "-1"},

    // The length of one of the model's pixels, in blocks.
    {"query.model_scale", "0.0625"},
    {"query.scale", "1"},

    // North.
    {"query.cardinal_facing", "2"},
    {"query.cardinal_facing_2d", "2"},
    {"query.cardinal_player_facing", "2"},

    {"query.actor_count", "1"},
    {"query.moon_brightness", "1"},

    {"query.is_moving", "query.modified_move_speed > 0 || query.ground_speed > 0"},
    {"query.limb_swing", "query.modified_distance_moved"},
    {"query.limb_swing_amount", "query.modified_move_speed"},
    // Vanilla humanoids divide their stride by it.
    {"variable.gliding_speed_value", "1"},

    {"context.player_offhand_arm_height", "1"},
    {"variable.bob_animation", "1"},
    {"variable.player_arm_height", "1"},

    {"query.average_frame_time", "query.delta_time"},
    {"query.controller_speed", "1"},
    {"query.last_frame_time", "query.delta_time"},
    {"query.maximum_frame_time", "query.delta_time"},
    {"query.minimum_frame_time", "query.delta_time"},
    {"query.time_stamp", "query.life_time * 20"},

    // The spellings of the earliest packs.
    {"global.anim_time", "query.anim_time"},
    {"global.key_frame_lerp_time", "query.key_frame_lerp_time"},

    // Vanilla's behavior pack starts these properties so.
    {"query.property('minecraft:armadillo_state')", "'unrolled'"},
    {"query.property('minecraft:can_move')", "1"},
    {"query.property('minecraft:chest_interaction')", "'none'"},
    {"query.property('minecraft:climate_variant')", "'temperate'"},
    {"query.property('minecraft:creaking_state')", "'neutral'"},
    {"query.property('minecraft:oxidation_level')", "'unoxidized'"},
    {"query.property('minecraft:sound_variant')", "'default'"},
    {"query.property('minecraft:sulfur_cube_archetype')", "'none'"},
    {"query.property('minecraft:variant')", "'default'"},
});

bool is_for(const EngineValue& value, std::string_view entity) {
  constexpr std::string_view vanilla = "minecraft:";
  return value.entities.empty() ||
         (entity.starts_with(vanilla) &&
          value.entities.find(' ' + std::string(entity.substr(vanilla.size())) + ' ') !=
              std::string_view::npos);
}

}  // namespace

std::vector<molang::Default> engine_defaults(const Json& description) {
  const Json identifier = description["identifier"];
  const std::string entity =
      identifier.type() == Json::Type::string ? lower_case(identifier.text()) : "";
  std::vector<molang::Default> defaults;
  for (const EngineValue& value : engine_values) {
    if (is_for(value, entity)) {
      defaults.push_back({std::string(value.name), std::string(value.expression)});
    }
  }
  return defaults;
}

}  // namespace tactus::detail::bedrock
