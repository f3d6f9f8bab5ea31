#include "import/mods/materials/pass_materials.hpp"

#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

std::string place_of_material(const Assembly& assembly, const std::string& name) {
  return assembly.choice.entity->label() + ": material " + quote(name);
}

}  // namespace

PassMaterials::PassMaterials(Assembly& assembly, const RenderPass& pass, const Texture* texture)
    : assembly_(assembly),
      pass_(pass),
      texture_(texture),
      translucent_(texture != nullptr ? texture->picture : Picture()) {}

std::size_t PassMaterials::find(const std::string& name, const source::Vector2& low,
                                const source::Vector2& high) {
  if (!known_.contains(name)) {
    known_.emplace(name, look_up(name));
  }
  const std::optional<GameMaterial>& game = known_.at(name);

  // Blending spoils depth sorting, so it is kept to the faces that need it.
  const bool blends = !game && translucent_.any_within(low, high, true);
  const auto [entry, is_new] = added_.try_emplace({name, blends});
  if (is_new) {
    const GameMaterial guess{
        .cuts_out = true, .blends = blends, .is_double_sided = true, .cutoff = 0.1F};
    entry->second = add_material(texture_, game.value_or(guess), assembly_.model);
    assembly_.model.materials[entry->second].is_unlit = pass_.is_unlit;
    if (blends && !name.empty()) {
      assembly_.mesh_warnings.add(place_of_material(assembly_, name),
                                  " is not known, so the texture's alpha is taken as transparency");
    }
  }
  return entry->second;
}

std::optional<GameMaterial> PassMaterials::look_up(const std::string& name) {
  std::optional<GameMaterial> game;
  if (name.empty()) {
    return game;
  }
  Warnings& warnings = assembly_.mesh_warnings;
  warnings.attempt(place_of_material(assembly_, name), [&] {
    game = find_material(assembly_.index, name, *assembly_.choice.entity);
    if (game && game->adds) {
      warnings.add("it adds its color to what is behind, and is drawn blended");
    }
    if (game && game->has_layers && pass_.textures.size() > 1) {
      warnings.add("it has several textures, and only the first is drawn");
    }
  });
  return game;
}

}  // namespace tactus::detail::bedrock
