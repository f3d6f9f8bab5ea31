// A CharacterDefinition as bytes: each field in the order of fields.hpp, with no tags.

#include "playback/character/character.hpp"
#include "playback/character/fields.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

/// It comes first, so that a later form can be told from this one.
constexpr std::uint8_t latest_character_version = 2;

bool is_in_version(CharacterField field, std::uint8_t version) {
  return version >= 2 || (field.traits & is_from_version_2) == 0;
}

/// In any one list.
constexpr std::size_t max_items = 65'536;

class CharacterWriter {
 public:
  explicit CharacterWriter(std::uint8_t version) : version_(version) { out.write(version); }

  void field(CharacterField field, auto& value) {
    if (is_in_version(field, version_)) {
      write(value);
    }
  }

  void alternative(auto& variant) {
    out.write(static_cast<std::uint8_t>(variant.index()));
    std::visit([this](auto& value) { walk_fields(*this, value); }, variant);
  }

  ByteWriter out;

 private:
  void write(std::string& text) { out.write_name(text); }
  void write(Fixed& number) { out.write(number.raw()); }
  void write(graph::BlendSpace2D::Triangle& corners) { out.write(corners); }

  template <typename Item>
  void write(std::optional<Item>& item) {
    out.write<std::uint8_t>(item ? 1 : 0);
    if (item) {
      write(*item);
    }
  }

  template <typename Item>
  void write(std::vector<Item>& items) {
    out.write_count(items.size());
    for (Item& item : items) {
      write(item);
    }
  }

  template <typename Value>
  void write(Value& value) {
    if constexpr (!std::is_class_v<Value>) {
      out.write(value);
    } else if constexpr (requires { components_of(value); }) {
      std::ranges::for_each(components_of(value), [&](Fixed* number) { write(*number); });
    } else {
      walk_fields(*this, value);
    }
  }

  std::uint8_t version_;
};

class CharacterReader {
 public:
  explicit CharacterReader(ByteSpan bytes) : in(bytes), version_(in.read<std::uint8_t>()) {
    in.require(version_ != 0 && version_ <= latest_character_version,
               "a later version of Tactus has baked it");
  }

  void field(CharacterField field, auto& value) {
    if (is_in_version(field, version_)) {
      read(value);
    }
  }

  template <typename Variant>
  void alternative(Variant& variant) {
    emplace_alternative(variant, in.read_choice<std::uint8_t>(std::variant_size_v<Variant> - 1));
    std::visit([this](auto& value) { walk_fields(*this, value); }, variant);
  }

  ByteReader in;

 private:
  void read(std::string& text) { text = in.read_name(); }
  void read(Fixed& number) { number = Fixed::from_raw(in.read<std::int64_t>()); }
  void read(bool& flag) { flag = in.read_choice(true); }
  void read(graph::BlendSpace2D::Triangle& corners) {
    corners = in.read<graph::BlendSpace2D::Triangle>();
  }

  template <typename Item>
  void read(std::optional<Item>& item) {
    if (in.read_choice(true)) {
      read(item.emplace());
    }
  }

  template <typename Item>
  void read(std::vector<Item>& items) {
    in.read_each(items, max_items, "items in one list", [&](Item& item) { read(item); });
  }

  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = in.read_choice(static_cast<Value>(choice_names<Value>.size() - 1));
    } else if constexpr (std::is_integral_v<Value>) {
      value = in.read<Value>();
    } else if constexpr (requires { components_of(value); }) {
      std::ranges::for_each(components_of(value), [&](Fixed* number) { read(*number); });
    } else {
      walk_fields(*this, value);
    }
  }

  std::uint8_t version_;
};

}  // namespace

Bytes encode_character(CharacterDefinition character) {
  // The lowest version that can hold it, since a pack's hash covers these bytes.
  CharacterWriter writer(character.modifiers.empty() && character.locators.empty() ? 1 : 2);
  walk_fields(writer, character);
  return writer.out.take();
}

Result<CharacterDefinition> decode_character(ByteSpan bytes) {
  CharacterReader reader(bytes);
  CharacterDefinition character;
  walk_fields(reader, character);
  if (const Result<void> finished = reader.in.finish(); !finished) {
    return fail("the pack's character is not valid", finished.error());
  }
  return character;
}

}  // namespace tactus::detail
