#include "import/mods/materials/materials.hpp"

#include <algorithm>

#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

struct MaterialFamily {
  GameMaterial material;

  /// With a space before and after each.
  std::string_view names;
};

constexpr GameMaterial cut_out{.cuts_out = true, .is_double_sided = true};

// The game's own materials are in no resource pack, so these are the ones that its entities name.
constexpr auto families = std::to_array<MaterialFamily>({
    {{},
     " entity entity_static entity_glint entity_dissolve_layer1 opaque_block agent bell boat camera"
     " chest chicken cow creeper dolphin fox leash_knot llama_spit mooshroom panda pig player"
     " polar_bear rabbit shield sign silverfish snow_golem snow_golem_pumpkin squid trident "
     "turtle "},
    {{.is_double_sided = true}, " entity_nocull "},
    {cut_out,
     " entity_alphatest entity_alphatest_glint entity_alphatest_glint_item entity_beam armor"
     " armor_enchanted armor_stand arrow bat bed bee chicken_legs clownfish cod conduit egg elytra"
     " elytra_glint ender_crystal ender_pearl endermite evoker eye_of_ender_signal fang fireball"
     " fireworks_rocket fishing_hook guardian hoglin husk iron_golem lingering_potion_enchanted"
     " minecart mob_head npc ocelot parrot piglin piglin_brute pillager player_alphatest"
     " player_animated pufferfish ravager salmon shulker shulker_bullet silverfish_layers skeleton"
     " slime snowball splash_potion_enchanted stray stray_clothes strider vex villager villager_v2"
     " vindicator wandering_trader witch wither_boss wither_skull xp_bottle zoglin zombie"
     " zombie_villager zombie_villager_v2 "},
    {{.cuts_out = true}, " entity_alphatest_one_sided alpha_block_color "},
    {{.blends = true},
     " entity_alphablend entity_alphablend_nocolor entity_custom experience_orb guardian_ghost"
     " slime_outer "},
    {{.blends = true, .is_double_sided = true}, " beacon_beam_transparent entity_lead_base "},
    {{.blends = true, .is_double_sided = true, .adds = true},
     " charged_creeper entity_beam_additive wither_boss_armor "},
    {{.is_dye_mask = true, .is_double_sided = true},
     " entity_change_color entity_change_color_glint sheep wolf "},
    {{.cuts_out = true, .is_dye_mask = true, .is_double_sided = true},
     " entity_alphatest_change_color entity_alphatest_change_color_glint"
     " entity_alphatest_multicolor_tint armor_leather armor_leather_enchanted cat "},
    {{.is_glow_mask = true}, " entity_emissive blaze_body "},
    {{.cuts_out = true, .is_glow_mask = true}, " entity_emissive_alpha_one_sided ender_dragon "},
    {{.cuts_out = true, .is_glow_mask = true, .is_double_sided = true},
     " entity_emissive_alpha blaze_head drowned enderman ghast glow_squid magma_cube phantom"
     " spider "},
    {{.has_layers = true}, " entity_multitexture entity_multitexture_color_mask llama "},
    {{.cuts_out = true, .is_double_sided = true, .has_layers = true},
     " entity_multitexture_alpha_test entity_multitexture_alpha_test_color_mask"
     " entity_multitexture_masked horse horse_leather_armor villager_v2_masked"
     " zombie_villager_v2_masked "},
    {{.cuts_out = true, .is_dye_mask = true, .is_double_sided = true, .has_layers = true},
     " entity_multitexture_multiplicative_blend tropicalfish "},
});

std::optional<GameMaterial> built_in_material(const std::string& name) {
  const auto found = std::ranges::find_if(families, [&](const MaterialFamily& family) {
    return family.names.find(' ' + name + ' ') != std::string_view::npos;
  });
  const bool is_found = found != families.end() && name.find(' ') == std::string::npos;
  return is_found ? std::optional(found->material) : std::nullopt;
}

/// A list of "defines" or "states" takes the parent's place, and "+" and "-" lists change it.
void apply_switches(const Json& body, GameMaterial& material) {
  struct Switch {
    std::string_view list;
    std::string_view name;
    bool GameMaterial::*flag;
  };
  constexpr auto switches =
      std::to_array<Switch>({{"defines", "ALPHA_TEST", &GameMaterial::cuts_out},
                             {"defines", "USE_COLOR_MASK", &GameMaterial::is_dye_mask},
                             {"defines", "USE_EMISSIVE", &GameMaterial::is_glow_mask},
                             {"defines", "USE_MULTITEXTURE", &GameMaterial::has_layers},
                             {"states", "Blending", &GameMaterial::blends},
                             {"states", "DisableCulling", &GameMaterial::is_double_sided}});
  for (const Switch& option : switches) {
    const auto lists_it = [&](const char* sign) {
      return std::ranges::any_of(body[words(sign, option.list)].items(),
                                 [&](const Json& item) { return item.text() == option.name; });
    };
    bool& flag = material.*option.flag;
    flag = ((body[option.list] ? lists_it("") : flag) || lists_it("+")) && !lists_it("-");
  }
  if (body["blendDst"]) {
    material.adds = body["blendDst"].text() == "One";
  }
}

}  // namespace

std::optional<GameMaterial> find_material(const FileIndex& index, const std::string& name,
                                          const SourceFile& near) {
  // A variant, as in "entity.skinning", looks the same.
  std::string wanted = lower_case(name.substr(0, name.find('.')));
  std::vector<Json> bodies;
  std::optional<GameMaterial> material;
  while (!material) {
    const SourceFile* file = index.find_definition(SourceFile::Kind::materials, wanted, near);
    Json body;
    for (const Json& member :
         (file != nullptr ? index.parse(*file)["materials"] : body).members()) {
      body = lower_case(member.key().substr(0, member.key().find(':'))) == wanted ? member : body;
    }
    constexpr std::size_t deepest = 32;
    if (!body || bodies.size() == deepest) {
      material = built_in_material(wanted);
      break;
    }
    bodies.insert(bodies.begin(), body);
    const std::size_t colon = body.key().find(':');
    if (colon == std::string::npos) {
      material.emplace();
    }
    wanted = lower_case(body.key().substr(colon + 1));
  }
  for (const Json& body : material ? bodies : std::vector<Json>()) {
    apply_switches(body, *material);
  }
  return material;
}

}  // namespace tactus::detail::bedrock
