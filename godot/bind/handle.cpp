#include "bind/handle.hpp"

#include "bind/engine.hpp"
#include "bind/functions.hpp"

namespace tactus::gd {
namespace {

std::string describe(const GDExtensionCallError& error, std::size_t given) {
  switch (error.error) {
    case GDEXTENSION_CALL_ERROR_INVALID_METHOD:
      return "there is no such method";
    case GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT:
      return "argument " + std::to_string(error.argument + 1) + " should be " +
             name_of(static_cast<Type>(error.expected));
    case GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS:
    case GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS:
      return "it takes " + std::to_string(error.expected) + " arguments, not " +
             std::to_string(given);
    default:
      return "there is no object";
  }
}

}  // namespace

Handle::Handle(const Variant& value, const char* class_name) {
  if (value.type() != GDEXTENSION_VARIANT_TYPE_OBJECT ||
      !functions::call_utility<functions::is_instance_valid, bool>(value)) {
    return;
  }
  GDExtensionObjectPtr pointer = nullptr;
  value.to_memory(&pointer);
  if (Object(pointer).is_class(class_name)) {
    pointer_ = pointer;
    owner_ = value;
  }
}

ObjectId Handle::id() const {
  return static_cast<ObjectId>(pointer_ != nullptr ? api.object_get_instance_id(pointer_) : 0);
}

Variant Handle::call_with(const StringName& method, std::span<const Variant> arguments) const {
  std::array<const void*, 8> few{};
  std::vector<const void*> many(arguments.size() > few.size() ? arguments.size() : 0);
  const void** pointers = many.empty() ? few.data() : many.data();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    pointers[index] = &arguments[index];
  }
  Variant self(*this);
  Variant result;
  GDExtensionCallError error{};
  api.variant_call(&self, &method, pointers, std::ssize(arguments), &result, &error);
  if (error.error != GDEXTENSION_CALL_OK) {
    throw std::runtime_error("cannot call " + method.text() +
                             "(): " + describe(error, arguments.size()));
  }
  return result;
}

GDExtensionObjectPtr Handle::find_singleton(const char* name) {
  const StringName singleton(name);
  return api.global_get_singleton(&singleton);
}

Variant construct(const char* class_name) {
  const StringName name(class_name);
  return Handle(api.classdb_construct_object(&name));
}

MethodBind::MethodBind(const char* class_name, const char* method, std::int64_t hash) {
  const StringName owner(class_name);
  const StringName name(method);
  bind_ = api.classdb_get_method_bind(&owner, &name, hash);
  if (bind_ == nullptr) {
    throw std::runtime_error(std::string(class_name) + '.' + method +
                             "() is not in this Godot as it was in the one that built Tactus");
  }
}

}  // namespace tactus::gd
