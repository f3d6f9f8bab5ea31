#include "import/gltf/gltf.hpp"

#include "import/gltf/scene.hpp"
#include "math/text.hpp"

namespace tactus::detail::gltf {
namespace {

tinygltf::Model parse_screened(const std::string& json) {
  tinygltf::Model model;
  std::string errors;
  std::string warnings;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &warnings, json.data(),
                                                static_cast<unsigned>(json.size()), "")) {
    // It also lists faults that it passed over. The last one is what stopped it.
    errors.erase(errors.find_last_not_of('\n') + 1);
    refuse("it is not valid glTF: ", printable(errors.substr(errors.find_last_of('\n') + 1)));
  }
  return model;
}

/// Every node is imported, whichever scene it is in, but a broken scene shows a damaged file.
void check_scenes(const tinygltf::Model& file) {
  for (const tinygltf::Scene& scene : file.scenes) {
    for (const int node : scene.nodes) {
      within("a scene", [&] { return index_into(file.nodes, node, "node"); });
    }
  }
}

}  // namespace

Imported read(std::span<const std::byte> file, const std::filesystem::path& folder) {
  Imported imported;
  const Container container = open_container(file);
  const Screened screened = screen(container.json, imported.warnings);
  Buffers buffers = load_buffers(screened.buffers, container, folder);
  imported.files.assign(buffers.files.begin(), buffers.files.end());
  Document document(parse_screened(screened.json), std::move(buffers.contents),
                    container.json.size());
  check_scenes(document.model());

  source::Model& model = imported.model;
  model.meshes = read_meshes(document);
  const NodeRoles roles = read_nodes(document, screened.morph_names, model);
  model.skins = read_skins(document, roles);
  model.clips = read_clips(document, roles, imported.warnings);
  read_appearance(document, screened.looks, folder, imported);
  return imported;
}

}  // namespace tactus::detail::gltf
