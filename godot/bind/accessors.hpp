#pragma once

#include <optional>
#include <string_view>

#include "bind/engine.hpp"

namespace tactus::gd {

/// The native methods behind a property. They are ten times as fast as Object.set().
struct Accessors {
  Type type = GDEXTENSION_VARIANT_TYPE_NIL;
  MethodBind setter;
  MethodBind getter;
};

/// Nothing unless it is one of the engine's own properties, and plain numbers.
std::optional<Accessors> find_accessors(const Object& object, std::string_view property);

}  // namespace tactus::gd
