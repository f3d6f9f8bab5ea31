#include "values/constants.hpp"

#include <algorithm>

#include "errors.hpp"
#include "tactus/math/hash.hpp"
#include "values/layout.hpp"

namespace tactus::godot {
namespace {

constexpr std::string_view data_prefix = "data:";
constexpr std::string_view held_prefix = "held:";
constexpr std::string_view arguments_prefix = "arguments:";

/// It refuses what cannot be saved at all.
bool holds_resources(const gd::Variant& value, int depth = 0) {
  constexpr int deepest = 64;
  if (depth == deepest) {
    refuse("a value holds itself, or is more than ", deepest, " levels deep");
  }
  std::vector<gd::Variant> items;
  switch (value.type()) {
    case GDEXTENSION_VARIANT_TYPE_OBJECT:
      if (const auto object = value.as<gd::Object>(); object && !value.as<gd::Resource>()) {
        refuse("a ", object.get_class().text(), " is not a resource, and cannot be saved");
      }
      return static_cast<bool>(value.as<gd::Resource>());
    case GDEXTENSION_VARIANT_TYPE_RID:
    case GDEXTENSION_VARIANT_TYPE_CALLABLE:
    case GDEXTENSION_VARIANT_TYPE_SIGNAL:
      refuse("a ", gd::name_of(value.type()), " cannot be saved");
    case GDEXTENSION_VARIANT_TYPE_ARRAY:
      items = value.as<gd::Array>().items();
      break;
    case GDEXTENSION_VARIANT_TYPE_DICTIONARY:
      for (const auto& [key, item] : value.as<gd::Dictionary>().entries()) {
        items.insert(items.end(), {key, item});
      }
      break;
    default:
      break;
  }
  const auto holds = [&](const gd::Variant& item) { return holds_resources(item, depth + 1); };
  return std::ranges::count_if(items, holds) != 0;
}

/// The argument as a server would want it, if it is of a common type and fits.
std::optional<source::Value> to_common(const gd::Variant& argument) {
  switch (argument.type()) {
    case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
      return argument.text();
    case GDEXTENSION_VARIANT_TYPE_BOOL:
    case GDEXTENSION_VARIANT_TYPE_INT:
    case GDEXTENSION_VARIANT_TYPE_FLOAT:
    case GDEXTENSION_VARIANT_TYPE_STRING:
    case GDEXTENSION_VARIANT_TYPE_VECTOR2:
    case GDEXTENSION_VARIANT_TYPE_VECTOR3: {
      source::Value value = layout_of(argument.type()).from_variant(argument)[0];
      return fits_fixed_point(value) ? std::optional(std::move(value)) : std::nullopt;
    }
    default:
      return std::nullopt;
  }
}

}  // namespace

std::string file_of(const gd::Variant& value) {
  const auto resource = value.as<gd::Resource>();
  const std::string path = resource ? resource.get_path().text() : "";
  return path.starts_with("res://") && path.find("::") == std::string::npos ? path : "";
}

source::Resource ConstantWriter::add(const gd::Variant& value) {
  if (!holds_resources(value)) {
    const bool is_null = value.type() == GDEXTENSION_VARIANT_TYPE_OBJECT;
    const gd::PackedByteArray array = (is_null ? gd::Variant() : value).to_bytes();
    const std::span<const std::byte> bytes = array.items();
    return {
        std::string(data_prefix).append(reinterpret_cast<const char*>(bytes.data()), bytes.size())};
  }
  const auto entries = held_.entries();
  for (const auto& [key, held] : entries) {
    if (held == value) {
      return {key.text()};
    }
  }
  std::string key = file_of(value);
  if (key.empty()) {
    key = words(held_prefix, hash_text(animation_, entries.size()));
  }
  held_.set(key, value);
  return {key};
}

std::vector<source::Value> ConstantWriter::add_arguments(const gd::Array& arguments) {
  std::vector<source::Value> values;
  bool is_exact = true;
  for (const gd::Variant& argument : arguments.items()) {
    const std::optional<source::Value> common = to_common(argument);
    if (common) {
      const Value fixed = to_fixed_value(*common);
      is_exact &= layout_of(fixed).to_variant(&fixed) == argument;
    }
    values.push_back(common ? *common : add(argument));
  }
  if (!is_exact) {
    values.emplace_back(source::Resource{std::string(arguments_prefix) + add(arguments).bytes});
  }
  return values;
}

void ConstantReader::add(const gd::Dictionary& held) {
  for (const auto& [key, value] : held.entries()) {
    held_.emplace(key.text(), value);
  }
}

gd::Variant ConstantReader::read(const Resource& key) const {
  if (key.bytes.starts_with(data_prefix)) {
    return gd::Variant::from_bytes(std::as_bytes(std::span(key.bytes.substr(data_prefix.size()))));
  }
  if (const auto found = held_.find(key.bytes); found != held_.end()) {
    return found->second;
  }
  if (key.bytes.starts_with(held_prefix)) {
    refuse(
        "it uses a built-in resource, or one inside an array or a dictionary, and a .tactus file "
        "holds neither; save the library as .res or .tres");
  }
  const auto loader = gd::ResourceLoader::singleton();
  if (!key.bytes.starts_with("res://") || !loader.exists(key.bytes)) {
    refuse("there is no resource at ", quote(key.bytes));
  }
  return loader.load(key.bytes);
}

std::vector<gd::Variant> ConstantReader::read_arguments(std::span<const Value> arguments) const {
  const auto* last = arguments.empty() ? nullptr : std::get_if<Resource>(&arguments.back());
  if (last != nullptr && last->bytes.starts_with(arguments_prefix)) {
    return read({last->bytes.substr(arguments_prefix.size())}).as<gd::Array>().items();
  }
  std::vector<gd::Variant> values;
  for (const Value& argument : arguments) {
    const auto* key = std::get_if<Resource>(&argument);
    values.push_back(key != nullptr ? read(*key) : layout_of(argument).to_variant(&argument));
  }
  return values;
}

}  // namespace tactus::godot
