#include "import/bedrock/bbmodel.hpp"

#include "import/blockbench/lzutf8.hpp"
#include "import/blockbench/steps.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {

std::string unpack_bbmodel(std::string_view text) {
  constexpr std::string_view mark = "<lz>";
  constexpr std::size_t most_bytes = std::size_t{1} << 28;
  return decompress_lzutf8(text.substr(mark.size()), most_bytes);
}

bool is_bbmodel(const Json& file) {
  const Json meta = file["meta"];
  return (meta["format_version"] || meta["format"]) &&
         (file["elements"] || file["cubes"] || file["outliner"] || file["skin_model"]);
}

Project read_bbmodel(const Json& file, Warnings& warnings) {
  if (file["skin_model"] && !file["elements"]) {
    refuse("it is a skin, whose shape is not in the file; convert the project to another format");
  }
  const ProjectFormat format = read_project_format(file, warnings);
  Project project;
  warnings.attempt("its name", [&] { project.geometry.name = file["name"].text(); });
  Warnings texture_warnings;
  ProjectTextures textures(file, format, project, texture_warnings);
  const Outline outline = read_outliner(file, format, textures, project.geometry, warnings);
  project.geometry.texture_warnings = texture_warnings.take();
  project.clips = read_project_clips(file, format, outline, project.geometry, warnings);
  project.geometry.defaults = read_placeholders(file, project.clips, warnings);
  bake_ik(outline.ik_handles, project.geometry, project.clips, warnings);
  project.controllers = export_controllers(file, warnings);
  return project;
}

}  // namespace tactus::detail::bedrock
