#include "bind/bound_method.hpp"

#include <cmath>

namespace tactus::gd {
namespace {

bool accepts(const TypeInfo& parameter, const Variant& argument) {
  if (parameter.type == GDEXTENSION_VARIANT_TYPE_NIL) {
    return true;
  }
  if (parameter.type == GDEXTENSION_VARIANT_TYPE_OBJECT) {
    const bool is_null = argument.type() == parameter.type && !Handle(argument, "Object");
    return argument.is_nil() || is_null || Handle(argument, parameter.class_name);
  }
  if (parameter.type == GDEXTENSION_VARIANT_TYPE_INT && argument.is<double>()) {
    // Half a second, say, where ticks were wanted.
    const auto real = argument.as<double>();
    return !parameter.is_fixed && real == std::trunc(real) && std::abs(real) < 0x1p53;
  }
  return can_convert(argument.type(), parameter.type);
}

}  // namespace

void BoundMethod::call(void* method, void* instance, const void* const* arguments,
                       std::int64_t count, void* result, GDExtensionCallError* error) {
  const auto& bound = *static_cast<const BoundMethod*>(method);
  const std::vector<TypeInfo>& parameters = bound.signature.parameters;
  const auto given = static_cast<std::size_t>(count);
  const std::size_t required = parameters.size() - bound.defaults.size();
  if (given < required) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, static_cast<std::int32_t>(required)};
    return;
  }
  if (given > parameters.size()) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
              static_cast<std::int32_t>(parameters.size())};
    return;
  }
  std::array<const Variant*, max_parameters> all{};
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    all[index] = index < given ? static_cast<const Variant*>(arguments[index])
                               : &bound.defaults[index - required];
    if (!accepts(parameters[index], *all[index])) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, static_cast<std::int32_t>(index),
                static_cast<std::int32_t>(parameters[index].type)};
      return;
    }
  }
  // A call that fails gives the default of its type, as a typed one does.
  Variant& returned = *static_cast<Variant*>(result);
  const Type type = bound.signature.result.value_or(TypeInfo()).type;
  auto& self = *static_cast<Extension*>(instance);
  self.guard(bound.name.c_str(),
             [&] { returned = bound.signature.call_with_variants(self, all.data()); });
  if (returned.is_nil() && type != GDEXTENSION_VARIANT_TYPE_NIL) {
    returned =
        type == GDEXTENSION_VARIANT_TYPE_STRING_NAME ? StringName() : returned.converted(type);
  }
}

void BoundMethod::call_typed(void* method, void* instance, const void* const* arguments,
                             void* result) {
  const auto& bound = *static_cast<const BoundMethod*>(method);
  auto& self = *static_cast<Extension*>(instance);
  self.guard(bound.name.c_str(),
             [&] { bound.signature.call_with_pointers(self, arguments, result); });
}

}  // namespace tactus::gd
