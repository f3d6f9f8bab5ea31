#include <algorithm>
#include <tuple>

#include "import/tiles/aseprite/aseprite.hpp"

namespace tactus::detail::tiles::aseprite {
namespace {

void fill_layer(Layer& layer, const Json& json) {
  layer.name = json["name"].text();
  layer.blend_mode = json["blendMode"].text();
  for (const Json& cel : json["cels"].items()) {
    layer.z_indices[whole(cel, "frame")] = signed_whole(cel["zIndex"]);
  }
}

BlendMode mode_of_layer(const Layer& layer, ReadContext& context) {
  const std::optional<BlendMode> mode = blend_mode_named(lower_case(layer.blend_mode));
  if (!mode && !layer.blend_mode.empty()) {
    context.warn(words("layer ", quote(layer.name), ": its blend mode ", quote(layer.blend_mode),
                       " is not known, and is drawn as normal"));
  }
  return mode.value_or(BlendMode::normal);
}

}  // namespace

std::vector<Layer> read_layers(const Json& list, ReadContext& context) {
  std::vector<Layer> layers;
  std::set<std::string> groups;
  for (const Json& json : list.items()) {
    Layer& layer = layers.emplace_back(Layer{.height = std::ssize(layers)});
    context.attempt(words("the description of layer ", layer.height), [&] {
      fill_layer(layer, json);
      groups.insert(json["group"].text());
    });
  }
  for (Layer& layer : layers) {
    layer.is_group = layer.blend_mode.empty() && groups.contains(layer.name);
  }
  return layers;
}

void stack_layers(Sprite& sprite, ReadContext& context) {
  if (sprite.layers.size() < 2) {
    return;
  }
  std::vector<BlendMode> modes;
  modes.reserve(sprite.layers.size());
  for (const Layer& layer : sprite.layers) {
    modes.push_back(mode_of_layer(layer, context));
  }
  for (auto& entry : sprite.frames) {
    const std::uint32_t frame = entry.first;

    // A z-index moves a cel by that many layers, and past a cel that is already there.
    const auto place = [&](const Cel& cel) {
      const Layer& layer = sprite.layers[cel.layer];
      const std::int64_t z = layer.z_indices.contains(frame) ? layer.z_indices.at(frame) : 0;
      return std::tuple(layer.height + z, z, cel.layer);
    };
    std::ranges::sort(entry.second, {}, place);
    for (Cel& cel : entry.second) {
      cel.mode = modes[cel.layer];
    }
  }
}

}  // namespace tactus::detail::tiles::aseprite
