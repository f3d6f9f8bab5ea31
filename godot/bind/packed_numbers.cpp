#include "bind/packed_numbers.hpp"

#include <stdexcept>

namespace tactus::gd {
namespace {

std::string packed_prefix(Type type) {
  switch (type) {
    case GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY:
      return "packed_int32";
    case GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY:
      return "packed_float32";
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
      return "packed_vector2";
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
      return "packed_vector3";
    case GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY:
      return "packed_color";
    default:
      throw std::logic_error(name_of(type) + " is not an array of numbers");
  }
}

}  // namespace

std::int64_t call_packed(Variant& array, const char* method, const Variant* argument) {
  const StringName name(method);
  const void* pointer = argument;
  Variant result;
  GDExtensionCallError error{};
  api.variant_call(&array, &name, &pointer, argument != nullptr ? 1 : 0, &result, &error);
  return result.as<std::int64_t>();
}

void* packed_items(Type type, const void* array, bool is_writable) {
  using Index = void* (*)(const void* array, GDExtensionInt index);
  const std::string name =
      packed_prefix(type) + "_array_operator_index" + (is_writable ? "" : "_const");
  return reinterpret_cast<Index>(api.get_address(name.c_str()))(array, 0);
}

}  // namespace tactus::gd
