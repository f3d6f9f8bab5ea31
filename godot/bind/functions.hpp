#pragma once

#include <array>
#include <cstdint>

#include "bind/builtins.hpp"

// Calls to the methods of built-in types, and to utility functions.
namespace tactus::gd::functions {

struct Function {
  Type owner;
  const char* name;
  std::int64_t hash;
};

#include <engine_functions.inl>

template <const Function& Method, typename Result, typename... Arguments>
Result call_method(const void* self, const Arguments&... arguments) {
  static const GDExtensionPtrBuiltInMethod method = [] {
    const StringName name(Method.name);
    return api.variant_get_ptr_builtin_method(Method.owner, &name, Method.hash);
  }();
  const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
  Result result{};
  method(const_cast<void*>(self), pointers.data(), &result, sizeof...(Arguments));
  return result;
}

template <const Function& Utility, typename Result, typename... Arguments>
Result call_utility(const Arguments&... arguments) {
  static const GDExtensionPtrUtilityFunction utility = [] {
    const StringName name(Utility.name);
    return api.variant_get_ptr_utility_function(&name, Utility.hash);
  }();
  const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
  Result result{};
  utility(&result, pointers.data(), sizeof...(Arguments));
  return result;
}

}  // namespace tactus::gd::functions
