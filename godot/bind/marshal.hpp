#pragma once

#include <functional>
#include <string>

#include "bind/extension.hpp"
#include "tactus/math/fixed.hpp"

// Turns a C++ function into the two kinds of call that the engine makes.
namespace tactus::gd {

/// How a C++ type appears in scripts. A std::string is a StringName, and a Fixed its raw integer.
template <typename T>
struct Script {
  using Form = T;
  static const T& from(const T& form) { return form; }
  static const T& to(const T& value) { return value; }
};

template <>
struct Script<std::string> {
  using Form = StringName;
  static std::string from(const StringName& form) { return form.text(); }
  static StringName to(const std::string& value) { return value; }
};

template <>
struct Script<Fixed> {
  using Form = std::int64_t;
  static Fixed from(std::int64_t form) { return Fixed::from_raw(form); }
  static std::int64_t to(Fixed value) { return value.raw(); }
};

struct TypeInfo {
  /// Nil for any.
  Type type = GDEXTENSION_VARIANT_TYPE_NIL;
  const char* class_name = "";

  /// A float is never taken for a fixed-point integer: 1.5 would become 1/65536.
  bool is_fixed = false;
};

template <typename T>
constexpr TypeInfo info_of() {
  using Form = typename Script<T>::Form;
  if constexpr (Builtin<Form>) {
    return {type_of<Form>(), "", std::same_as<T, Fixed>};
  } else if constexpr (std::same_as<T, Variant>) {
    return {};
  } else {
    return {GDEXTENSION_VARIANT_TYPE_OBJECT, T::class_name};
  }
}

template <typename T>
T read_pointer(const void* pointer) {
  if constexpr (std::derived_from<T, Handle>) {
    const auto* object = static_cast<const GDExtensionObjectPtr*>(pointer);
    return Handle(object != nullptr ? *object : nullptr).as<T>();
  } else {
    return Script<T>::from(*static_cast<const typename Script<T>::Form*>(pointer));
  }
}

template <typename T>
void write_pointer(const T& value, void* pointer) {
  if constexpr (std::derived_from<T, Handle>) {
    static_assert(std::derived_from<T, RefCounted>);
    api.ref_set_object(pointer, value.pointer());
  } else {
    *static_cast<typename Script<T>::Form*>(pointer) = Script<T>::to(value);
  }
}

/// What a method takes and gives, and how to call it.
struct Signature {
  std::vector<TypeInfo> parameters;
  std::optional<TypeInfo> result;

  /// Given an argument of the right type for each parameter.
  Variant (*call_with_variants)(Extension& self, const Variant* const* arguments) = nullptr;
  void (*call_with_pointers)(Extension& self, const void* const* arguments, void* result) = nullptr;
};

template <auto Function, typename Class, typename Result, typename... Parameters>
class Marshal {
 public:
  static Signature signature() {
    Signature made{{info_of<Parameters>()...}, std::nullopt, &with_variants, &with_pointers};
    if constexpr (!std::is_void_v<Result>) {
      made.result = info_of<Result>();
    }
    return made;
  }

 private:
  /// read(index, type) gives an argument.
  template <typename Read>
  static Result invoke(Extension& self, Read read) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return std::invoke(Function, static_cast<Class&>(self),
                         read(Index, std::type_identity<Parameters>())...);
    }
    (std::index_sequence_for<Parameters...>());
  }

  static Variant with_variants(Extension& self, const Variant* const* arguments) {
    const auto read = [&]<typename T>(std::size_t index, std::type_identity<T>) -> T {
      return Script<T>::from(arguments[index]->as<typename Script<T>::Form>());
    };
    if constexpr (std::is_void_v<Result>) {
      invoke(self, read);
      return {};
    } else {
      return Script<Result>::to(invoke(self, read));
    }
  }

  static void with_pointers(Extension& self, const void* const* arguments,
                            [[maybe_unused]] void* result) {
    const auto read = [&]<typename T>(std::size_t index, std::type_identity<T>) {
      return read_pointer<T>(arguments[index]);
    };
    if constexpr (std::is_void_v<Result>) {
      invoke(self, read);
    } else {
      write_pointer(invoke(self, read), result);
    }
  }
};

template <auto Function, typename Class, typename Result, typename... Parameters>
Signature plain_signature() {
  return Marshal<Function, std::remove_const_t<Class>, std::remove_cvref_t<Result>,
                 std::remove_cvref_t<Parameters>...>::signature();
}

// A method is a member function, or a free one that takes the object first. A data member is its
// own getter.

template <auto Field, typename Value, typename Class>
Signature signature_of(Value Class::* /*field*/) requires std::is_object_v<Value> {
  return plain_signature<Field, Class, Value>();
}

template <auto Function, typename Result, typename Class, typename... Parameters>
Signature signature_of(Result (Class::* /*function*/)(Parameters...)) {
  return plain_signature<Function, Class, Result, Parameters...>();
}

template <auto Function, typename Result, typename Class, typename... Parameters>
Signature signature_of(Result (Class::* /*function*/)(Parameters...) const) {
  return plain_signature<Function, Class, Result, Parameters...>();
}

template <auto Function, typename Result, typename Class, typename... Parameters>
Signature signature_of(Result (* /*function*/)(Class&, Parameters...)) {
  return plain_signature<Function, Class, Result, Parameters...>();
}

}  // namespace tactus::gd
