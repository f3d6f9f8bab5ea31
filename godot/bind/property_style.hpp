#pragma once

#include <cstdint>
#include <string>

#include "bind/builtins.hpp"

namespace tactus::gd {

/// How the inspector shows a property, and whether it is saved.
struct PropertyStyle {
  // The engine's PropertyHint and PropertyUsageFlags.
  enum class Hint : std::uint32_t {
    none = 0,
    range = 1,
    choice = 2,
    render_layers = 10,
    file = 13,
    resource = 17,
    items = 23,
    node_types = 26,
  };
  enum class Usage : std::uint32_t {
    script_only = 0,
    saved = 2,
    shown = 4,
    saved_and_shown = 6,
    shown_read_only = shown | 1U << 28U,
  };

  Hint hint = Hint::none;
  std::string hint_text;
  Usage usage = Usage::saved_and_shown;

  /// Unless given, "get_" and "set_" go before the property's name.
  const char* getter = nullptr;
  const char* setter = nullptr;
};

inline const PropertyStyle unsaved{.usage = PropertyStyle::Usage::script_only};
inline const PropertyStyle hidden{.usage = PropertyStyle::Usage::saved};

/// A property that one object has, and its class does not.
struct DynamicProperty {
  StringName name;
  Type type = GDEXTENSION_VARIANT_TYPE_NIL;
  PropertyStyle style;
};

}  // namespace tactus::gd
