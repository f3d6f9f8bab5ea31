#include "import/blockbench/format.hpp"

#include <algorithm>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

ProjectFormat::Version version_of(const Json& meta) {
  const std::string text =
      (meta["format_version"] ? meta["format_version"] : meta["format"]).text();
  const std::size_t dot = std::min(text.find('.'), text.size());
  const std::string rest = text.substr(std::min(dot + 1, text.size()));
  const std::optional<double> major = number_in(text.substr(0, dot));
  if (!major) {
    refuse(quote(text), " is not a format version");
  }
  return {*major, number_in(rest.substr(0, rest.find('.'))).value_or(0)};
}

/// As in the editor, a plug-in's format that is not known is read as the generic one.
ProjectFormat format_named(const std::string& name) {
  using enum ProjectFormat::Texturing;
  constexpr ProjectFormat entity{.texturing = single,
                                 .quaternions = ProjectFormat::Quaternions::never,
                                 .has_uv_size_by_texture = false};
  ProjectFormat format = entity;
  if (name == "animated_entity_model" || name == "geckolib_model" || name.starts_with("azure")) {
    return format;
  }
  if (name.starts_with("bedrock")) {
    format.texturing = name == "bedrock_block" ? by_face_or_default : single;
    format.is_bedrock = true;
  } else if (name == "modded_entity" || name == "skin") {
    format.has_animated_textures = false;
    format.floors_box_uv = name == "skin";
  } else if (name == "java_block") {
    format.texturing = by_face;
    format.is_java_block = true;
  } else if (name.starts_with("optifine")) {
    format = {.texturing = by_face_or_default, .has_animated_textures = false};
  } else if (name.starts_with("hytale")) {
    format = {.texturing = by_face_or_default,
              .quaternions = ProjectFormat::Quaternions::always,
              .has_animated_textures = false,
              .floors_box_uv = false,
              .wraps_keys = true};
  } else if (name.empty()) {
    format = {.texturing = by_face_or_default, .has_uv_size_by_texture = false};
  } else {
    format = {};
  }
  return format;
}

}  // namespace

ProjectFormat read_project_format(const Json& file, Warnings& warnings) {
  constexpr double newest_known = 5;
  const Json meta = file["meta"];
  ProjectFormat format = format_named(meta["model_format"].text());
  format.version = version_of(meta);
  format.has_box_uv = meta["box_uv"].flag();
  if (format.version.first > newest_known) {
    warnings.add("it is from a newer Blockbench, and is read as version 5");
  }
  // Such a project holds several models, each with its own texture.
  if (!id_of(file["multi_file_ruleset"]).empty()) {
    format.texturing = ProjectFormat::Texturing::by_face_or_default;
  }
  return format;
}

std::string label_of_part(const std::string& kind, const Json& part, std::size_t index) {
  const std::string name = id_of(part["name"]);
  return name.empty() ? words(kind, ' ', index + 1) : kind + ' ' + quote(name);
}

std::string id_of(const Json& value) {
  return value.type() < Json::Type::array ? value.text() : "";
}

}  // namespace tactus::detail::bedrock
