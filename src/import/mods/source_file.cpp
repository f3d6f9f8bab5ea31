#include "import/mods/source_file.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include <boost/endian/conversion.hpp>

#include "import/bedrock/bbmodel.hpp"
#include "import/bedrock/geometry/geometry_file.hpp"
#include "import/mods/names.hpp"
#include "io/encoding.hpp"
#include "io/memory.hpp"
#include "io/portable_path.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

namespace fs = std::filesystem;
using FileKind = SourceFile::Kind;

std::string first_bytes(const fs::path& file) {
  constexpr std::size_t enough = 256;
  std::string start(enough, ' ');
  if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
    errno = 0;
    if (!std::ifstream(file, std::ios::binary).read(start.data(), enough)) {
      check_errno_for_memory();
    }
  }
  return start;
}

bool begins_like_json(std::string_view start) {
  using namespace std::string_view_literals;
  const std::size_t first = start.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv);
  return first != std::string_view::npos && (start[first] == '{' || start[first] == '/');
}

PictureSize size_in_header(const std::string& start, bool is_png) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(start.data());
  if (is_png) {
    return {boost::endian::load_big_u32(bytes + 16), boost::endian::load_big_u32(bytes + 20)};
  }
  return {boost::endian::load_little_u16(bytes + 12), boost::endian::load_little_u16(bytes + 14)};
}

/// Most of a mod's JSON is recipes and the like, which need not be parsed, nor even be valid.
bool has_model_keys(std::string_view text) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"\"minecraft:geometry\"", "\"geometry.", "\"animations\"", "\"animation_controllers\"",
       "\"render_controllers\"", "\"minecraft:client_entity\"", "\"minecraft:attachable\"",
       "\"outliner\"", "\"model_format\""});
  return text.starts_with("<lz>") || std::ranges::any_of(keys, [&](std::string_view key) {
           return text.find(key) != std::string_view::npos;
         });
}

/// As "bat.geo.json" is, or any JSON in a folder "animations".
bool is_named_as_model_part(const fs::path& file) {
  const std::string folder = lower_case(utf8_of(file.parent_path().filename()));
  return title_of(file) != utf8_of(file.stem()) || folder == "geo" || folder == "animations";
}

Json parse_text(const std::string& text) {
  return Json::parse(text.starts_with("<lz>") ? unpack_bbmodel(text) : text);
}

/// None unless it is an object: a fault deep in a file is for its reader to name.
std::vector<Json> members_if_any(const Json& value) {
  return value.type() == Json::Type::object ? value.members() : std::vector<Json>();
}

std::vector<std::string> member_names(const Json& object) {
  std::vector<std::string> keys;
  for (const Json& member : members_if_any(object)) {
    keys.push_back(member.key());
  }
  return keys;
}

std::vector<std::string> bones_moved_by(const Json& clips) {
  std::set<std::string> bones;
  for (const Json& clip : clips.members()) {
    for (const std::string& bone : member_names(clip["bones"])) {
      bones.insert(lower_case(bone));
    }
  }
  return {bones.begin(), bones.end()};
}

std::vector<std::string> names_used_by(const Json& description) {
  std::vector<Json> lists = description["animation_controllers"].items();
  lists.push_back(description["animations"]);
  lists.push_back(description["geometry"]);
  std::set<std::string> names;
  for (const Json& list : lists) {
    for (const Json& name : members_if_any(list)) {
      if (name.type() == Json::Type::string) {
        names.insert(list.key() == "geometry" ? geometry_key(name.text())
                                              : lower_case(name.text()));
      }
    }
  }
  return {names.begin(), names.end()};
}

/// Returns whether it is a kind that we read.
bool summarize(const Json& json, SourceFile& file) {
  if (json.type() != Json::Type::object || json["asset"]) {
    return false;
  }
  if (is_bbmodel(json)) {
    file.kind = FileKind::project;
    return true;
  }
  for (const GeometryDefinition& geometry : list_geometries(json)) {
    file.kind = FileKind::geometry;
    file.defines.push_back(geometry.name);
  }
  if (!file.defines.empty()) {
    return true;
  }
  for (const auto& [key, kind] : {std::pair{"animations", FileKind::animations},
                                  std::pair{"animation_controllers", FileKind::controllers},
                                  std::pair{"render_controllers", FileKind::render_controllers},
                                  std::pair{"materials", FileKind::materials}}) {
    if (json[key].type() == Json::Type::object) {
      file.kind = kind;
      file.defines = member_names(json[key]);
      file.uses = kind == FileKind::animations ? bones_moved_by(json[key]) : file.uses;
      return true;
    }
  }
  file.kind = FileKind::entity;
  file.uses = names_used_by(description_of(json));
  return json["minecraft:client_entity"] || json["minecraft:attachable"];
}

}  // namespace

std::string SourceFile::label() const {
  return path_text(path());
}

std::optional<SourceFile> scan_file(const fs::path& file) {
  const std::string extension = lower_case(utf8_of(file.extension()));
  const std::string start = first_bytes(file);
  SourceFile found{.given_path = file, .location = location_of(file), .title = title_of(file)};
  if (const bool is_png = start.starts_with("\x89PNG"); is_png || extension == ".tga") {
    found.kind = FileKind::picture;
    found.size = size_in_header(start, is_png);
    return found;
  }
  if (extension == ".bbmodel") {
    // A project holds all its parts, so there is nothing to pair, and it is often large.
    found.kind = FileKind::project;
    return found;
  }
  if (extension != ".json" && !begins_like_json(start)) {
    return std::nullopt;
  }
  bool is_meant =
      extension == ".material" || (extension == ".json" && is_named_as_model_part(file));
  try {
    const std::string text = to_utf8(or_refuse(read_file(file)));
    if (!is_meant && !has_model_keys(text)) {
      return std::nullopt;
    }
    is_meant |= extension == ".json";
    return summarize(parse_text(text), found) ? std::optional(std::move(found)) : std::nullopt;
  } catch (const OutOfMemory&) {
    throw;
  } catch (const InputError& error) {
    const std::string cause = error.what();
    found.kind = FileKind::broken;
    found.fault = cause.starts_with(found.label()) ? cause : found.label() + ": " + cause;
    return is_meant ? std::optional(std::move(found)) : std::nullopt;
  }
}

void scan_files(std::span<const fs::path> paths, std::deque<SourceFile>& files) {
  for (const fs::path& path : paths) {
    if (std::optional<SourceFile> file = scan_file(path)) {
      files.push_back(std::move(*file));
    }
  }
}

void scan_new_files(std::set<fs::path> paths, std::deque<SourceFile>& files) {
  for (const SourceFile& file : files) {
    paths.erase(path_of(file.location));
  }
  scan_files(std::vector(paths.begin(), paths.end()), files);
}

Json parse_file(const fs::path& file) {
  const std::vector<std::byte> bytes = or_refuse(read_file(file));
  return within(path_text(file), [&] { return parse_text(to_utf8(bytes)); });
}

Json description_of(const Json& file) {
  const Json entity = file["minecraft:client_entity"];
  return (entity ? entity : file["minecraft:attachable"])["description"];
}

fs::path whole_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

std::string location_of(const fs::path& path) {
  return generic_utf8_of(whole_path(path));
}

}  // namespace tactus::detail::bedrock
