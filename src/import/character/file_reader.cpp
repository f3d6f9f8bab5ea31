#include "import/character/file_reader.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "bake/clock.hpp"
#include "import/json_field.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"

namespace tactus::detail {
namespace {

std::string listed(std::span<const char* const> names) {
  std::string list;
  for (const char* name : names) {
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  return list;
}

std::size_t read_choice(const Field& json, std::span<const char* const> names) {
  const auto found = std::ranges::find(names, json.text());
  if (found == names.end()) {
    refuse(json.path(), " is ", quote(json.text()), ", but must be one of ", listed(names));
  }
  return static_cast<std::size_t>(found - names.begin());
}

/// Reads the fields of one object.
class ObjectReader {
 public:
  ObjectReader(Field object, int tick_rate) : object_(std::move(object)), tick_rate_(tick_rate) {}

  template <typename Value>
  void read_object(Value& value) {
    is_short_ = has_short_form<Value> && object_.json().type() == Json::Type::string;
    if constexpr (std::is_same_v<Value, Condition>) {
      // With a value and no test, people mean equality.
      value.test = object_.json().has("value") ? Condition::Test::equal : value.test;
    }
    walk_fields(*this, value);
    std::set<std::string> seen;
    for (const Json& member : is_short_ ? std::vector<Json>() : object_.json().members()) {
      if (std::ranges::count(known_, member.key()) == 0) {
        refuse(object_[member.key()].path(), " is not a field that exists; there are ",
               listed(known_));
      }
      if (!seen.insert(member.key()).second) {
        refuse(object_[member.key()].path(), " is given twice");
      }
    }
    // A misspelt field is the better message, so this waits.
    if (missing_ != nullptr) {
      static_cast<void>(object_.required(missing_));
    }
  }

  void field(CharacterField field, auto& value) {
    if ((field.traits & is_only_in_packs) != 0) {
      return;
    }
    known_.push_back(field.name);
    is_time_ = (field.traits & is_time) != 0;
    is_angle_ = (field.traits & is_angle) != 0;
    if (is_short_) {
      if (known_.size() == 1) {
        read(object_, value);
      }
    } else if (const Field json = object_[field.name]) {
      read(json, value);
    } else if ((field.traits & is_required) != 0 && missing_ == nullptr) {
      missing_ = field.name;
    }
  }

  template <typename Variant>
  void alternative(Variant& variant) {
    known_.push_back("type");
    emplace_alternative(variant, read_choice(object_.required("type"), choice_names<Variant>));
    std::visit([this](auto& value) { walk_fields(*this, value); }, variant);
  }

 private:
  static void read(const Field& json, std::string& text) { text = json.text(); }
  static void read(const Field& json, bool& flag) { flag = json.flag_or(false); }

  void read(const Field& json, Fixed& number) const {
    constexpr double largest = 1e9;
    const double given = json.number();
    if (std::abs(given) > largest || (is_time_ && given < 0)) {
      refuse(json.path(), " must be from ", is_time_ ? 0 : -largest, " to ", largest);
    }
    number = is_time_ ? within(json.path(), [&] { return snapped_ticks(given, {tick_rate_}); })
                      : to_fixed(is_angle_ ? given * std::numbers::pi / 180 : given);
  }

  static void read(const Field& json, graph::BlendSpace2D::Triangle& corners) {
    if (json.size() != corners.size()) {
      json.refuse_as_not("three indices");
    }
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      corners[corner] = static_cast<std::uint32_t>(json.item(corner).whole());
    }
  }

  template <typename Item>
  void read(const Field& json, std::optional<Item>& item) const {
    read(json, item.emplace(Item()));
  }

  template <typename Item>
  void read(const Field& json, std::vector<Item>& items) const {
    for (std::size_t index = 0; index < json.size(); ++index) {
      read(json.item(index), items.emplace_back());
    }
  }

  template <typename Value>
  void read(const Field& json, Value& value) const {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(read_choice(json, choice_names<Value>));
    } else if constexpr (std::is_integral_v<Value>) {
      Fixed number;
      read(json, number);
      if (!is_time_ && number != floor(number)) {
        json.refuse_as_not("a whole number");
      }
      value = static_cast<Value>(ceil(number));
    } else if constexpr (requires { components_of(value); }) {
      const auto components = components_of(value);
      if (json.size() != components.size()) {
        json.refuse_as_not(words("a list of ", components.size(), " numbers"));
      }
      for (std::size_t axis = 0; axis < components.size(); ++axis) {
        read(json.item(axis), *components[axis]);
      }
    } else {
      ObjectReader(json, tick_rate_).read_object(value);
    }
  }

  Field object_;
  int tick_rate_;
  std::vector<const char*> known_;
  const char* missing_ = nullptr;
  bool is_short_ = false;

  /// Of the field that is being read.
  bool is_time_ = false;
  bool is_angle_ = false;
};

template <typename Value>
Value read_whole(const Json& json, int tick_rate) {
  if (json.type() != Json::Type::object) {
    refuse("it must hold one JSON object");
  }
  Value value;
  ObjectReader(Field(json), tick_rate).read_object(value);
  return value;
}

}  // namespace

CharacterFile read_character_file(const Json& json, int tick_rate) {
  return read_whole<CharacterFile>(json, tick_rate);
}

CharacterDefinition read_character(const Json& json, int tick_rate) {
  return read_whole<CharacterDefinition>(json, tick_rate);
}

JsonLibrary read_library(const Json& json, int tick_rate) {
  return read_whole<JsonLibrary>(json, tick_rate);
}

void choose_root(Graph& graph) {
  if (graph.root.empty() && !graph.nodes.empty()) {
    graph.root = graph.nodes.back().name;
  }
}

}  // namespace tactus::detail
