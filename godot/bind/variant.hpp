#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <type_traits>

#include "bind/builtins.hpp"

namespace tactus::gd {

class Handle;

/// A type that the engine holds in a Variant with the same layout.
template <typename T>
concept Builtin = std::same_as<T, bool> || std::same_as<T, std::int64_t> ||
    std::same_as<T, double> || std::is_enum_v<T> || std::same_as<decltype(T::type), const Type>;

template <Builtin T>
constexpr Type type_of() {
  if constexpr (std::is_class_v<T>) {
    return T::type;
  } else if constexpr (std::same_as<T, bool>) {
    return GDEXTENSION_VARIANT_TYPE_BOOL;
  } else {
    static_assert(sizeof(T) == 8);
    return std::same_as<T, double> ? GDEXTENSION_VARIANT_TYPE_FLOAT : GDEXTENSION_VARIANT_TYPE_INT;
  }
}

/// "Vector2"
std::string name_of(Type type);

/// Whether the engine takes a value of one type for an argument of another.
inline bool can_convert(Type from, Type to) {
  return api.variant_can_convert_strict(from, to) != 0;
}

class Variant {
 public:
  /// Nil, which is all zeros.
  Variant() = default;

  template <Builtin T>
  Variant(const T& value) {
    api.types[type_of<T>()].to_variant(this, const_cast<T*>(&value));
  }

  Variant(int number) : Variant(std::int64_t{number}) {}
  Variant(const char* text) : Variant(String(text)) {}
  Variant(const std::string& text) : Variant(String(text)) {}
  Variant(const Handle& object);

  Variant(const Variant& other) { api.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }

  Variant& operator=(Variant other) noexcept {
    bytes_.swap(other.bytes_);
    return *this;
  }

  ~Variant() { api.variant_destroy(this); }

  /// For a type that is plain numbers, from and to memory in the engine's layout.
  static Variant from_memory(Type type, const void* memory);
  void to_memory(void* memory) const;

  /// For data with no objects in it.
  static Variant from_bytes(std::span<const std::byte> bytes);
  [[nodiscard]] PackedByteArray to_bytes() const;

  [[nodiscard]] Type type() const { return api.variant_get_type(this); }
  [[nodiscard]] bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }

  template <Builtin T>
  [[nodiscard]] bool is() const {
    return type() == type_of<T>();
  }

  /// What cannot be converted gives the type's default, or a null object.
  [[nodiscard]] Variant converted(Type type) const;

  template <typename T>
  [[nodiscard]] T as() const {
    if constexpr (Builtin<T>) {
      T value{};
      if constexpr (!std::is_trivially_destructible_v<T>) {
        // The engine constructs the result in place.
        api.types[T::type].destroy(&value);
      }
      is<T>() ? to_memory(&value) : converted(type_of<T>()).to_memory(&value);
      return value;
    } else if constexpr (std::same_as<T, Variant>) {
      return *this;
    } else {
      return T(*this, T::class_name);
    }
  }

  /// As an `if` would take it.
  [[nodiscard]] bool is_truthy() const { return api.variant_booleanize(this) != 0; }

  /// As print() would show it.
  [[nodiscard]] std::string text() const;

  /// A property of an object, or a component of a value. Nothing if it has no such member.
  [[nodiscard]] std::optional<Variant> member(const StringName& name) const;

  /// Of the same type, with equal contents.
  friend bool operator==(const Variant& a, const Variant& b) {
    return a.type() == b.type() && api.variant_hash_compare(&a, &b) != 0;
  }

 private:
  alignas(8) std::array<std::byte, 24> bytes_{};
};

/// An Array, or a packed one, of what `convert` gives for each item.
template <typename Made = Array, typename Items, typename Convert>
Made array_of(const Items& items, Convert convert) {
  std::vector<std::remove_cvref_t<decltype(Made().items()[0])>> converted;
  converted.reserve(std::size(items));
  for (const auto& item : items) {
    converted.emplace_back(std::invoke(convert, item));
  }
  return Made(converted);
}

}  // namespace tactus::gd
