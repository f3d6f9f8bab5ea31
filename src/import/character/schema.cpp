// The JSON Schema of a character file, from the same fields that its reader walks.

#include <nlohmann/json.hpp>

#include "import/character/file_fields.hpp"
#include "tactus/import/character.hpp"

namespace tactus {
namespace detail {
namespace {

using Schema = nlohmann::ordered_json;

Schema list_of(const Schema& item, std::size_t count) {
  return {{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}};
}

/// Describes the fields of one object.
class SchemaWriter {
 public:
  template <typename Value>
  static Schema of_object() {
    SchemaWriter writer;
    Value value;
    walk_fields(writer, value);
    if (has_short_form<Value>) {
      return {{"oneOf", {{{"type", "string"}}, writer.object_}}};
    }
    return writer.choices_.empty() ? writer.object_ : Schema{{"oneOf", writer.choices_}};
  }

  void field(CharacterField field, auto& value) {
    if ((field.traits & is_only_in_packs) != 0) {
      return;
    }
    const Schema seconds{{"type", "number"}, {"minimum", 0}, {"description", "In seconds."}};
    object_["properties"][field.name] = (field.traits & is_time) != 0 ? seconds : describe(value);
    if ((field.traits & is_angle) != 0) {
      object_["properties"][field.name]["description"] = "In degrees.";
    }
    if ((field.traits & is_required) != 0) {
      object_["required"].push_back(field.name);
    }
  }

  /// Each kind has the fields so far, and its own.
  template <typename Variant>
  void alternative(Variant& variant) {
    for (std::size_t index = 0; index < choice_names<Variant>.size(); ++index) {
      SchemaWriter kind;
      kind.object_ = object_;
      kind.object_["properties"]["type"] = {{"const", choice_names<Variant>[index]}};
      kind.object_["required"].push_back("type");
      emplace_alternative(variant, index);
      std::visit([&](auto& value) { walk_fields(kind, value); }, variant);
      choices_.push_back(kind.object_);
    }
  }

 private:
  static Schema describe(std::string& /*text*/) { return {{"type", "string"}}; }
  static Schema describe(bool& /*flag*/) { return {{"type", "boolean"}}; }
  static Schema describe(Fixed& /*number*/) { return {{"type", "number"}}; }

  static Schema describe(graph::BlendSpace2D::Triangle& corners) {
    return list_of({{"type", "integer"}, {"minimum", 0}}, corners.size());
  }

  template <typename Item>
  static Schema describe(std::optional<Item>& item) {
    return describe(item.emplace(Item()));
  }

  template <typename Item>
  static Schema describe(std::vector<Item>& items) {
    return {{"type", "array"}, {"items", describe(items.emplace_back())}};
  }

  template <typename Value>
  static Schema describe(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return {{"enum", choice_names<Value>}};
    } else if constexpr (std::is_integral_v<Value>) {
      return {{"type", "integer"}};
    } else if constexpr (requires { components_of(value); }) {
      return list_of({{"type", "number"}}, components_of(value).size());
    } else {
      return of_object<Value>();
    }
  }

  Schema object_{{"type", "object"}, {"additionalProperties", false}};
  Schema choices_ = Schema::array();
};

}  // namespace
}  // namespace detail

std::string character_schema() {
  detail::Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                        {"title", "Tactus character file"}};
  schema.update(detail::SchemaWriter::of_object<detail::CharacterFile>());
  return schema.dump(2) + '\n';
}

}  // namespace tactus
