#include "bind/variant.hpp"

#include "bind/functions.hpp"
#include "bind/handle.hpp"

namespace tactus::gd {

std::string name_of(Type type) {
  String name;
  api.variant_get_type_name(type, &name);
  return name.text();
}

Variant::Variant(const Handle& object) {
  if (GDExtensionObjectPtr pointer = object.pointer(); pointer != nullptr) {
    api.types[GDEXTENSION_VARIANT_TYPE_OBJECT].to_variant(this, &pointer);
  }
}

Variant Variant::from_memory(Type type, const void* memory) {
  Variant value;
  api.types[type].to_variant(&value, const_cast<void*>(memory));
  return value;
}

void Variant::to_memory(void* memory) const {
  api.types[type()].from_variant(memory, const_cast<Variant*>(this));
}

Variant Variant::from_bytes(std::span<const std::byte> bytes) {
  return functions::call_utility<functions::bytes_to_var, Variant>(PackedByteArray(bytes));
}

PackedByteArray Variant::to_bytes() const {
  return functions::call_utility<functions::var_to_bytes, PackedByteArray>(*this);
}

Variant Variant::converted(Type type) const {
  return functions::call_utility<functions::type_convert, Variant>(*this, std::int64_t{type});
}

std::string Variant::text() const {
  String text;
  api.variant_stringify(this, &text);
  return text.text();
}

std::optional<Variant> Variant::member(const StringName& name) const {
  Variant value;
  GDExtensionBool is_valid = 0;
  api.variant_get_named(this, &name, &value, &is_valid);
  return is_valid != 0 ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace tactus::gd
