#include "import/gltf/screen.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "import/gltf/extensions.hpp"
#include "import/gltf/schema.hpp"
#include "math/text.hpp"
#include "source/geometry.hpp"
#include "source/refusal.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {
namespace {

using nlohmann::json;

json parse(std::string_view text) {
  try {
    // Some exporters pad a GLB's JSON with zeros, which the parser takes as the end.
    return json::parse(text);
  } catch (const json::exception& error) {
    // The library's own text starts with a tag, and may end with a whole buffer.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    refuse("its JSON is not valid: ", printable(cause.substr(0, cause.find("; last read"))));
  }
}

/// The member, or null.
const json& member(const json& object, std::string_view name) {
  static const json absent;
  const auto found = object.find(name);
  return found == object.end() ? absent : *found;
}

void expect(bool condition, const std::string& path, std::string_view what) {
  if (!condition) {
    refuse(path.empty() ? "its JSON" : printable(path), " must be ", what);
  }
}

json copy_index(const json& value, const std::string& path) {
  const double number = value.is_number() ? value.get<double>() : -1;
  expect(number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number),
         path, "a whole number from 0 to 2147483647");
  return static_cast<unsigned>(number);
}

json copy_field(const json& value, const Field& field, const std::string& path);

json copy_object(const json& value, const Field& field, const std::string& path) {
  expect(value.is_object(), path, "an object");
  json copy = json::object();
  for (const Field& child : field.members) {
    const json& child_value = member(value, child.name);
    if (child_value.is_null() && !child.required) {
      continue;
    }
    const std::string child_path = (path.empty() ? "" : path + '.') + std::string(child.name);
    if (child_value.is_null()) {
      refuse(child_path, " is missing");
    }
    copy[child.name] = copy_field(child_value, child, child_path);
  }
  return copy;
}

json copy_index_map(const json& value, const std::string& path) {
  expect(value.is_object(), path, "an object");
  json copy = json::object();
  for (const auto& item : value.items()) {
    copy[item.key()] = copy_index(item.value(), path + '.' + item.key());
  }
  return copy;
}

json copy_item(const json& value, const Field& field, const std::string& path) {
  switch (field.type) {
    case Type::object:
      return copy_object(value, field, path);
    case Type::index:
      return copy_index(value, path);
    case Type::index_map:
      return copy_index_map(value, path);
    case Type::number:
      expect(value.is_number(), path, "a number");
      expect(std::abs(value.get<double>()) <= source::largest_number, path,
             "within the range of a float");
      break;
    case Type::boolean:
      expect(value.is_boolean(), path, "true or false");
      break;
    case Type::text:
      expect(value.is_string(), path, "a string");
      break;
  }
  return value;
}

json copy_field(const json& value, const Field& field, const std::string& path) {
  if (field.length == Field::single) {
    return copy_item(value, field, path);
  }
  expect(value.is_array(), path, "an array");
  if (field.length != Field::any_length && std::cmp_not_equal(value.size(), field.length)) {
    refuse(path, " must have ", field.length, " numbers, not ", value.size());
  }
  json copy = json::array();
  for (const json& item : value) {
    copy.push_back(copy_item(item, field, path + '[' + std::to_string(copy.size()) + ']'));
  }
  return copy;
}

/// Comes before the schema, since another version or an extension may change the schema.
void check_supported(const json& document) {
  const json& version = member(member(document, "asset"), "version");
  if (version.is_null()) {
    refuse("this is JSON, but not glTF or a Bedrock model: asset.version is missing");
  }
  if (!version.is_string() || !version.get<std::string>().starts_with("2.")) {
    refuse("its glTF version is ", version.is_structured() ? "not a string" : version.dump(),
           ", and only \"2.0\" is supported");
  }
  const json& least = member(member(document, "asset"), "minVersion");
  if (least.is_string() && least != "2.0") {
    refuse("it needs glTF ", quote(least.get<std::string>()), ", and only \"2.0\" is supported");
  }
  for (const json& extension : member(document, "extensionsRequired")) {
    if (extension.is_string() && !can_read_with(extension.get<std::string>())) {
      refuse("it needs the extension ", quote(extension.get<std::string>()),
             ", which is not supported; export it without");
    }
  }
}

/// Comes before any copying, since an item of three bytes becomes a struct of hundreds.
void check_counts(const json& document) {
  // Nodes that only hold a skinned mesh do not become joints.
  for (const auto& [list, limit] :
       {std::pair{"nodes", 2 * limits::joints}, std::pair{"scenes", 2 * limits::joints},
        std::pair{"animations", limits::clips}, std::pair{"skins", limits::skins}}) {
    if (member(document, list).size() > limit) {
      refuse(over_limit(member(document, list).size(), list, limit));
    }
  }
}

/// glTF forbids this, and tinygltf would silently keep only the matrix.
void check_node_transforms(const json& document) {
  std::size_t index = 0;
  for (const json& node : member(document, "nodes")) {
    if (node.contains("matrix") &&
        (node.contains("translation") || node.contains("rotation") || node.contains("scale"))) {
      refuse("node ", index, " has both a matrix and a translation, rotation or scale");
    }
    ++index;
  }
}

/// Gives a pointer channel an ordinary target where it can. Returns what it points to if not.
std::optional<std::string> resolve_pointer(json& target) {
  const json& pointer = member(member(member(target, "extensions"), pointer_extension), "pointer");
  if (pointer.is_null()) {
    return std::nullopt;
  }
  const std::optional<NodeTarget> plain = node_target_of(pointer.get<std::string>());
  if (!plain) {
    return pointer.get<std::string>();
  }
  target = {{"node", plain->node}, {"path", plain->path}};
  return std::nullopt;
}

/// Leaves only channels with a node, which are all that tinygltf can read.
void resolve_channels(json& animation, const std::string& label, bool pointers_required,
                      std::vector<std::string>& warnings) {
  json kept = json::array();
  std::string loss;
  for (json& channel : animation["channels"]) {
    if (const std::optional<std::string> pointer = resolve_pointer(channel["target"])) {
      loss = words("it animates ", quote(*pointer), " with the extension ", pointer_extension,
                   ", which is supported only for nodes' transforms and weights");
      if (pointers_required) {
        refuse(label, ": ", loss);
      }
    } else if (!channel["target"].contains("node")) {
      loss = "it has a channel with no node";
    } else if (const std::string path = channel["target"]["path"];
               channel["target"].contains("extensions") && !channel_named(path)) {
      loss = words("it animates ", quote(path), " with an optional extension");
    } else {
      kept.push_back(std::move(channel));
    }
  }
  if (!loss.empty()) {
    warnings.push_back(words(label, ": ", loss, "; such channels are left out"));
  }
  animation["channels"] = std::move(kept);
}

void resolve_animations(json& document, std::vector<std::string>& warnings) {
  if (!document.contains("animations")) {
    return;
  }
  const json& required = member(document, "extensionsRequired");
  const bool pointers_required =
      std::find(required.begin(), required.end(), json(pointer_extension)) != required.end();
  std::size_t index = 0;
  for (json& animation : document["animations"]) {
    resolve_channels(animation, words("animation ", index++), pointers_required, warnings);
  }
}

std::vector<BufferSource> take_buffers(json& document) {
  std::vector<BufferSource> sources;
  for (const json& buffer : member(document, "buffers")) {
    BufferSource& source = sources.emplace_back();
    source.length = buffer["byteLength"].get<std::size_t>();
    if (buffer.contains("uri")) {
      source.uri = buffer["uri"].get<std::string>();
    }
  }
  document.erase("buffers");
  return sources;
}

/// Extras are a convention and not part of the specification, so odd ones are no fault.
std::vector<std::vector<std::string>> morph_names_of(const json& document) {
  std::vector<std::vector<std::string>> meshes;
  for (const json& mesh : member(document, "meshes")) {
    std::vector<std::string>& names = meshes.emplace_back();
    for (const json& name : member(member(mesh, "extras"), "targetNames")) {
      names.push_back(name.is_string() ? name.get<std::string>() : "");
    }
  }
  return meshes;
}

}  // namespace

Screened screen(std::string_view text, std::vector<std::string>& warnings) {
  const json original = parse(text);
  check_supported(original);
  check_counts(original);
  json document = copy_field(original, document_schema(), "");
  check_node_transforms(document);
  resolve_animations(document, warnings);

  Screened screened;
  screened.buffers = take_buffers(document);
  screened.morph_names = morph_names_of(original);
  screened.looks = read_looks(original);
  screened.json = document.dump();
  return screened;
}

}  // namespace tactus::detail::gltf
