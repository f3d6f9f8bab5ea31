#include "import/gltf/extensions.hpp"

#include <algorithm>
#include <map>

#include "math/text.hpp"

namespace tactus::detail::gltf {
namespace {

/// What is lost where an extension appears.
enum class Loss : std::uint8_t { nothing, appearance, behavior, unknown };

constexpr auto honoured = std::to_array<std::string_view>(
    {extensions::draco, extensions::emissive_strength, extensions::instancing,
     extensions::khronos_meshopt, extensions::meshopt, extensions::pointer,
     extensions::specular_glossiness, extensions::texture_transform, extensions::unlit,
     extensions::visibility, "KHR_mesh_quantization", "EXT_mesh_primitive_restart"});

/// Metadata, and hints for other programs. The nodes of lower levels of detail are in no scene.
constexpr auto harmless = std::to_array<std::string_view>(
    {"AGI_articulations", "AGI_stk_metadata", "EXT_instance_features", "EXT_mesh_features",
     "EXT_mesh_manifold", "EXT_structural_metadata", "FB_geometry_metadata", "GODOT_single_root",
     "GRIFFEL_bim_data", "KHR_node_hoverability", "KHR_node_selectability", "KHR_xmp",
     "KHR_xmp_json_ld", "MSFT_lod"});

/// Parts of names, since each vendor has its own.
constexpr auto about_appearance = std::to_array<std::string_view>(
    {"_materials_", "_texture_", "_lights_", "_technique", "KHR_blend", "KHR_gaussian_splatting",
     "MSFT_packing_", "_primitive_outline", "_primitive_edge_"});

constexpr auto about_behavior = std::to_array<std::string_view>(
    {"_audio", "_physics_", "KHR_implicit_shapes", "KHR_interactivity", "OMI_", "VRM"});

/// A factor of a material extension, and the default at which it has no effect.
struct NeutralFactor {
  std::string_view extension;
  std::string_view member;
  double value = 0;
};

constexpr auto neutral_factors = std::to_array<NeutralFactor>(
    {{"KHR_materials_anisotropy", "anisotropyStrength"},
     {"KHR_materials_clearcoat", "clearcoatFactor"},
     {"KHR_materials_diffuse_transmission", "diffuseTransmissionFactor"},
     {"KHR_materials_dispersion", "dispersion"},
     {"KHR_materials_ior", "ior", 1.5},
     {"KHR_materials_iridescence", "iridescenceFactor"},
     {"KHR_materials_sheen", "sheenColorFactor"},
     {"KHR_materials_specular", "specularColorFactor", 1},
     {"KHR_materials_specular", "specularColorTexture"},
     {"KHR_materials_specular", "specularFactor", 1},
     {"KHR_materials_specular", "specularTexture"},
     {"KHR_materials_transmission", "transmissionFactor"},
     {"KHR_materials_volume", "thicknessFactor"}});

Loss loss_of(std::string_view name) {
  const auto is_name = [&](std::string_view known) { return name == known; };
  const auto is_part = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (std::ranges::any_of(honoured, is_name) || std::ranges::any_of(harmless, is_name) ||
      std::ranges::any_of(extensions::image_formats, is_name)) {
    return Loss::nothing;
  }
  if (std::ranges::any_of(about_appearance, is_part)) {
    return Loss::appearance;
  }
  return std::ranges::any_of(about_behavior, is_part) ? Loss::behavior : Loss::unknown;
}

/// Exporters often write a material extension with its effect turned off.
bool is_turned_off(std::string_view name, const Json& settings) {
  bool is_known = false;
  for (const NeutralFactor& factor : neutral_factors) {
    if (factor.extension != name) {
      continue;
    }
    is_known = true;
    for (const Json& number : settings[factor.member].items()) {
      if (number.type() != Json::Type::number || number.number() != factor.value) {
        return false;
      }
    }
  }
  return is_known;
}

void warn_of(std::string_view extension, const std::string& place, Warnings& warnings) {
  warnings.add(place, ": the extension ", quote(extension), " is not supported, and is ignored");
}

/// Where each extension that is not honoured appears.
class ExtensionUses {
 public:
  void add(const std::string& place, const Field& object) {
    for (const std::string_view name : object.extension_names()) {
      if (loss_of(name) != Loss::nothing) {
        ++uses_.try_emplace(name, Use{place}).first->second.count;
      }
    }
  }

  /// A list that is no array is reported where it is read.
  void add_items(const Field& list) {
    for (std::size_t index = 0; index < list.json().size(); ++index) {
      const Field item = list.item(index);
      add(item.path(), item);
    }
  }

  /// The top level only defines what objects use, so it counts only if none does. An unused light
  /// or variant changes nothing.
  void add_top_level(const Field& root) {
    for (const std::string_view name : root.extension_names()) {
      if (loss_of(name) > Loss::appearance) {
        uses_.try_emplace(name, Use{"the top level", 1});
      }
    }
  }

  void warn(Document& document) const {
    for (const auto& [name, use] : uses_) {
      const std::string others = use.count > 1 ? words(" and ", use.count - 1, " more") : "";
      warn_of(name, use.first_place + others,
              loss_of(name) == Loss::appearance ? document.mesh_warnings : document.warnings);
    }
  }

 private:
  struct Use {
    std::string first_place;
    std::size_t count = 0;
  };

  std::map<std::string_view, Use> uses_;
};

}  // namespace

std::set<std::string_view> required_extensions(const Field& root) {
  const Field listed = root["extensionsRequired"];
  std::set<std::string_view> names;
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const std::string_view name = listed.item(index).text();
    if (loss_of(name) == Loss::unknown) {
      refuse("it needs the extension ", quote(name), ", which is not supported; export it without");
    }
    names.insert(name);
  }
  return names;
}

void warn_of_drawn_extensions(Document& document, const std::string& place, const Field& object) {
  for (const std::string_view name : object.extension_names()) {
    if (loss_of(name) != Loss::nothing && !is_turned_off(name, object.extension(name).json())) {
      warn_of(name, place, document.mesh_warnings);
    }
  }
}

void warn_of_other_extensions(Document& document, const Hierarchy& hierarchy) {
  const Field& root = document.root();
  ExtensionUses uses;
  for (const Node& node : hierarchy.nodes) {
    if (node.is_in_scene) {
      uses.add(node.label(), node.listed);
    }
  }
  uses.add(hierarchy.scene.path(), hierarchy.scene);
  for (const List& list : {lists::accessors, lists::animations, lists::buffers, lists::images,
                           lists::samplers, lists::skins, lists::views}) {
    uses.add_items(root[list.key]);
  }
  for (std::size_t index = 0; index < document.size(lists::animations); ++index) {
    const Field animation = document.item(lists::animations, index);
    if (animation.json().type() != Json::Type::object) {
      continue;
    }
    const Field channels = animation["channels"];
    uses.add_items(channels);
    uses.add_items(animation["samplers"]);
    for (std::size_t channel = 0; channel < channels.json().size(); ++channel) {
      const Field listed = channels.item(channel);
      uses.add(listed.path() + ".target", Field(listed.json()["target"]));
    }
  }
  uses.add_top_level(root);
  uses.warn(document);
}

}  // namespace tactus::detail::gltf
