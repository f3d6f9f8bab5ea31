#pragma once

#include <optional>
#include <span>
#include <stdexcept>

#include "bind/variant.hpp"

namespace tactus::gd {

/// Names an object without keeping it alive, and is never used for another. Zero is no object.
enum class ObjectId : std::uint64_t {};

/// The base of the engine's classes: a pointer to an object, or null.
///
/// One that came from a Variant keeps a reference-counted object alive. Any other object may be
/// freed by a script, so keep its id instead.
class Handle {
 public:
  Handle() = default;
  explicit Handle(GDExtensionObjectPtr pointer) : pointer_(pointer) {}

  /// Null if it has been freed.
  explicit Handle(ObjectId id)
      : pointer_(api.object_get_instance_from_id(static_cast<std::uint64_t>(id))) {}

  /// Null unless the value is a living object of that class.
  Handle(const Variant& value, const char* class_name);

  explicit operator bool() const { return pointer_ != nullptr; }
  [[nodiscard]] GDExtensionObjectPtr pointer() const { return pointer_; }
  [[nodiscard]] ObjectId id() const;

  /// Null if it is not one.
  template <typename Class>
  [[nodiscard]] Class as() const {
    return Variant(*this).as<Class>();
  }

  /// Calls a method by name, a script's too. It throws if the call cannot be made.
  Variant call_with(const StringName& method, std::span<const Variant> arguments) const;

  template <typename... Arguments>
  Variant call(const StringName& method, const Arguments&... arguments) const {
    return call_with(method, std::array<Variant, sizeof...(Arguments)>{Variant(arguments)...});
  }

 protected:
  static GDExtensionObjectPtr find_singleton(const char* name);

  /// For a call, which the engine would make on null.
  [[nodiscard]] GDExtensionObjectPtr require() const {
    if (pointer_ == nullptr) {
      throw std::runtime_error("an object that it needs has been freed");
    }
    return pointer_;
  }

 private:
  GDExtensionObjectPtr pointer_ = nullptr;
  std::optional<Variant> owner_;
};

/// A new object of one of the engine's classes or ours.
Variant construct(const char* class_name);

template <typename Class>
Class construct() {
  return construct(Class::class_name).template as<Class>();
}

/// A native method, called with no Variants in between.
class MethodBind {
 public:
  MethodBind() = default;

  /// It throws if this engine's method has another signature.
  MethodBind(const char* class_name, const char* method, std::int64_t hash);

  explicit operator bool() const { return bind_ != nullptr; }

  void call_raw(GDExtensionObjectPtr object, const void* argument, void* result) const {
    api.object_method_bind_ptrcall(bind_, object, &argument, result);
  }

  template <typename Result, typename... Arguments>
  Result call(GDExtensionObjectPtr object, const Arguments&... arguments) const {
    // A Handle begins with its pointer, which is how the engine takes an object.
    const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
    if constexpr (std::is_void_v<Result>) {
      api.object_method_bind_ptrcall(bind_, object, pointers.data(), nullptr);
    } else {
      Result result{};
      api.object_method_bind_ptrcall(bind_, object, pointers.data(), &result);
      return result;
    }
  }

  /// For a method that takes any number of arguments.
  template <typename... Arguments>
  Variant call_with_variants(GDExtensionObjectPtr object, const Arguments&... arguments) const {
    const auto invoke = [&](const std::same_as<Variant> auto&... variants) {
      const std::array<const void*, sizeof...(Arguments)> pointers{&variants...};
      Variant result;
      GDExtensionCallError error{};
      api.object_method_bind_call(bind_, object, pointers.data(), std::ssize(pointers), &result,
                                  &error);
      return result;
    };
    return invoke(static_cast<const Variant&>(arguments)...);
  }

 private:
  GDExtensionMethodBindPtr bind_ = nullptr;
};

}  // namespace tactus::gd
