#include <algorithm>

#include "import/bedrock/geometry/geometry_file.hpp"
#include "import/mods/assembly.hpp"
#include "import/mods/layered_model.hpp"
#include "import/mods/materials/texture_search.hpp"
#include "import/mods/names.hpp"
#include "import/mods/nearby_files.hpp"
#include "import/unique_names.hpp"
#include "io/portable_path.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::bedrock {
namespace {

/// In blocks: enough to keep one pass's faces from flickering through another's.
constexpr double pass_spacing = 0.001;

/// A geometry and those that it inherits from, itself first.
struct GeometryChain {
  const SourceFile* file = nullptr;
  std::vector<GeometryDefinition> geometries;
};

PictureSize stated_size(const GeometryDefinition& geometry) {
  const auto side = [&](const char* name, const char* old_name) {
    const Json description = geometry.body["description"];
    const Json given = description[name] ? description[name] : geometry.body[old_name];
    constexpr double largest = 1 << 16;
    return static_cast<std::uint32_t>(std::clamp(given.number(), 0.0, largest));
  };
  return {side("texture_width", "texturewidth"), side("texture_height", "textureheight")};
}

source::Model finish_geometry(BedrockGeometry geometry, const std::string& place,
                              Warnings& mesh_warnings) {
  for (const std::string& warning : geometry.texture_warnings) {
    mesh_warnings.add(place, ": ", warning);
  }
  return within(place, [&] { return to_model(std::move(geometry)); });
}

class MeshBuilder {
 public:
  explicit MeshBuilder(Assembly& assembly)
      : assembly_(assembly), index_(assembly.index), choice_(assembly.choice) {}

  std::optional<source::Clip> run() {
    std::vector<RenderPass> passes{{.geometry = choice_.geometry}};
    if (choice_.entity != nullptr) {
      passes = read_render_passes(assembly_);
    }
    add_pass(passes.front(), 0);
    for (auto pass = passes.begin() + 1; pass != passes.end(); ++pass) {
      const auto earlier =
          std::ranges::count(passes.begin(), pass, pass->geometry, &RenderPass::geometry);
      assembly_.mesh_warnings.attempt("a later render pass", [&] {
        add_pass(*pass, pass_spacing * static_cast<double>(earlier));
      });
    }
    make_names_unique(assembly_.model.joints, "bone");
    return layers_->visibility_clip();
  }

 private:
  void add_pass(const RenderPass& pass, double lift) {
    const GeometryChain chain = find_chain(pass.geometry);
    std::optional<Texture> texture;
    if (const SourceFile* picture = choose_picture(pass, chain)) {
      texture = load_texture(index_, *picture, assembly_.files, assembly_.mesh_warnings);
    }
    const source::Model part =
        read_part(chain, texture ? std::optional(texture->image) : std::nullopt, assembly_.warnings,
                  assembly_.mesh_warnings);
    if (!layers_) {
      assembly_.model = part;
      assembly_.model.images.clear();
      assembly_.model.materials.clear();
      assembly_.model.meshes.front().surfaces.clear();
      layers_.emplace(assembly_.model);
    }
    PassMaterials materials(assembly_, pass, texture ? &*texture : nullptr);
    layers_->add(part, pass, lift, materials);
  }

  GeometryChain find_chain(const std::string& name) {
    const SourceFile* file = layers_ ? nullptr : choice_.file;
    if (file == nullptr) {
      file = index_.find_definition(SourceFile::Kind::geometry, geometry_key(name),
                                    choice_.main_file());
    }
    if (file == nullptr) {
      refuse(choice_.main_file().label(), name.empty()
                                              ? ": it names no geometry"
                                              : ": its geometry " + quote(name) +
                                                    " is not among the files; if it is the game's "
                                                    "own, add its resource pack to the inputs");
    }
    GeometryChain chain{file};
    std::set<std::string> seen;
    for (std::string key = geometry_key(name); file != nullptr && seen.insert(key).second;) {
      const std::vector<GeometryDefinition> all = list_geometries(assembly_.read(*file));
      const auto found = std::ranges::find(
          all, key, [](const GeometryDefinition& one) { return geometry_key(one.name); });
      if (found == all.end()) {
        refuse(file->label(), ": it changed while it was read");
      }
      chain.geometries.push_back(*found);
      key = geometry_key(found->parent);
      file = found->parent.empty() ? nullptr
                                   : index_.find_definition(SourceFile::Kind::geometry, key, *file);
    }
    return chain;
  }

  static source::Model read_part(const GeometryChain& chain, std::optional<source::Image> image,
                                 Warnings& warnings, Warnings& mesh_warnings) {
    const GeometryDefinition& definition = chain.geometries.front();
    const std::string place = chain.file->label() + ": geometry " + quote(definition.name);
    BedrockGeometry geometry = warnings.within(place, [&] {
      return read_geometry(definition, chain.geometries, std::move(image), warnings);
    });
    return finish_geometry(std::move(geometry), place, mesh_warnings);
  }

  const SourceFile* choose_picture(const RenderPass& pass, const GeometryChain& chain) {
    if (!layers_ && !assembly_.options.texture.empty()) {
      return chosen_picture(assembly_.options.texture);
    }
    Warnings& warnings = assembly_.mesh_warnings;
    if (!pass.textures.empty() && !pass.textures.front().empty()) {
      const std::string& path = pass.textures.front();
      if (const Files named = find_pictures(index_, path, *choice_.entity); !named.empty()) {
        return named.front();
      }
      warnings.add(choice_.entity->label(), ": its texture ", quote(path),
                   " is not among the files");
      const Files beside = NearbyFiles(index_, *chain.file).find_beside(SourceFile::Kind::picture);
      return beside.size() == 1 ? beside.front() : nullptr;
    }
    Warnings repeated;
    const source::Model plain = read_part(chain, std::nullopt, repeated, repeated);
    if (plain.meshes.front().surfaces.empty()) {
      return nullptr;
    }
    return warnings.within(chain.file->label(), [&] {
      const GeometryDefinition& geometry = chain.geometries.front();
      return find_texture(index_, *chain.file, geometry.name, plain.meshes.front(),
                          stated_size(geometry), warnings);
    });
  }

  /// By the entity's name for it, or by its path.
  [[nodiscard]] const SourceFile* chosen_picture(const std::string& name) const {
    const Json textures = choice_.entity != nullptr
                              ? description_of(index_.parse(*choice_.entity))["textures"]
                              : Json();
    if (const SourceFile* file = index_.find_file(path_of(name));
        file != nullptr && file->kind == SourceFile::Kind::picture) {
      return file;
    }
    const Files found =
        find_pictures(index_, textures[name] ? textures[name].text() : name, choice_.main_file());
    if (found.size() != 1) {
      refuse(choice_.main_file().label(), ": ",
             found.empty()
                 ? "there is no texture " + quote(name)
                 : words("the texture ", quote(name), " could be any of ", list_files(found)));
    }
    return found.front();
  }

  Assembly& assembly_;
  const FileIndex& index_;
  const ModelChoice& choice_;

  /// From the first pass on.
  std::optional<LayeredModel> layers_;
};

/// A project's path to a texture is from its own place on the artist's machine.
std::optional<std::filesystem::path> find_linked_picture(const Assembly& assembly,
                                                         std::span<const std::string> paths) {
  const SourceFile& project = *assembly.choice.file;
  for (const std::string& path : paths) {
    const std::filesystem::path given = portable_path(path).relative_path();
    for (const std::filesystem::path& place :
         {project.path().parent_path() / given, (project.path() / given).lexically_normal(),
          project.path().parent_path() / given.filename()}) {
      const std::optional<SourceFile> file = scan_file(place);
      if (file && file->kind == SourceFile::Kind::picture) {
        return place;
      }
    }
    if (const Files found = find_pictures(assembly.index, utf8_of(given.filename()), project);
        !found.empty()) {
      return found.front()->path();
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<source::Clip> build_from_geometry(Assembly& assembly) {
  return MeshBuilder(assembly).run();
}

void build_from_project(Assembly& assembly, Project& project) {
  const std::string label = assembly.choice.file->label();
  for (const auto& linked : project.texture_paths) {
    source::Image& image = project.geometry.images.at(linked.first);
    assembly.mesh_warnings.attempt(label + ": texture " + quote(image.name), [&] {
      const std::optional<std::filesystem::path> file =
          find_linked_picture(assembly, linked.second);
      if (!file) {
        refuse("it is neither in the project nor where that says");
      }
      image.bytes = or_refuse(read_file(*file));
      assembly.files.push_back(*file);
    });
  }
  assembly.model = finish_geometry(std::move(project.geometry), label, assembly.mesh_warnings);
}

}  // namespace tactus::detail::bedrock
