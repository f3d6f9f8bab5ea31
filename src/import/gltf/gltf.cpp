#include "import/gltf/gltf.hpp"

#include "import/gltf/extensions.hpp"
#include "import/gltf/steps.hpp"
#include "math/text.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {
namespace {

/// Comes first, since another version may change the meaning of all the rest.
void check_version(const Json& asset) {
  const Json version = asset["version"];
  if (!version) {
    refuse("this is JSON, but not glTF or a Bedrock model: asset.version is missing");
  }
  if (!version.verbatim().starts_with("2.")) {
    const bool is_string = version.type() == Json::Type::string;
    refuse("its glTF version is ", is_string ? quote(version.verbatim()) : "not a string",
           ", and only \"2.0\" is supported");
  }
  if (const std::string_view least = asset["minVersion"].verbatim();
      !least.empty() && least != "2.0") {
    refuse("it needs glTF ", quote(least), ", and only \"2.0\" is supported");
  }
}

/// Comes before any reading, since an item of three bytes becomes a struct of hundreds.
void check_counts(const Field& root) {
  // Nodes that only hold a skinned mesh do not become joints.
  for (const auto& [list, limit] :
       {std::pair{lists::nodes, 2 * limits::joints}, std::pair{lists::scenes, 2 * limits::joints},
        std::pair{lists::animations, limits::clips}, std::pair{lists::skins, limits::skins}}) {
    source::check_count(root[list.key].size(), list.key, limit);
  }
}

}  // namespace

Imported read(std::span<const std::byte> file, const std::filesystem::path& folder) {
  const Container container = open_container(file);
  const Field root(container.json);
  check_version(root.json()["asset"]);
  check_counts(root);
  Document document(root, container, folder);

  source::Model model;
  Hierarchy hierarchy = read_hierarchy(document);
  model.skins = read_skins(document, hierarchy);
  add_joints(document, hierarchy, model);
  model.clips = read_clips(document, hierarchy);
  add_instances(document, hierarchy, model);
  warn_of_other_extensions(document, hierarchy);
  return {.model = std::move(model),
          .warnings = document.warnings.take(),
          .files = std::move(document.files),
          .mesh_warnings = document.mesh_warnings.take()};
}

}  // namespace tactus::detail::gltf
