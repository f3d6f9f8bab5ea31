#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bind/interface.hpp"

// The engine's built-in types, laid out as it has them.
namespace tactus::gd {

class Variant;

struct Vector2 {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_VECTOR2;
  float x = 0;
  float y = 0;
};

struct Vector3 {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_VECTOR3;
  float x = 0;
  float y = 0;
  float z = 0;
};

struct Quaternion {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_QUATERNION;
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;
};

struct Basis {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_BASIS;
  std::array<Vector3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

struct Transform3D {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
  Basis basis;
  Vector3 origin;
};

/// A value that only the engine can make, copy and destroy. Copies share their contents.
template <Type TypeOfValue, std::size_t Size>
class Opaque {
 public:
  static constexpr Type type = TypeOfValue;

  Opaque() { api.types[type].construct(bytes_.data(), nullptr); }

  Opaque(const Opaque& other) {
    const void* argument = &other;
    api.types[type].copy(bytes_.data(), &argument);
  }

  Opaque& operator=(Opaque other) {
    bytes_.swap(other.bytes_);
    return *this;
  }

  ~Opaque() { api.types[type].destroy(bytes_.data()); }

 protected:
  /// Replaces the value by one that make(memory) constructs.
  template <typename Make>
  void remake(Make make) {
    api.types[type].destroy(bytes_.data());
    make(bytes_.data());
  }

  /// The same, with one of the engine's numbered constructors.
  void remake(std::int32_t constructor, std::initializer_list<const void*> arguments) {
    remake([&](void* memory) {
      api.variant_get_ptr_constructor(type, constructor)(memory, arguments.begin());
    });
  }

 private:
  alignas(void*) std::array<std::byte, Size> bytes_{};
};

class String : public Opaque<GDEXTENSION_VARIANT_TYPE_STRING, sizeof(void*)> {
 public:
  String() = default;
  String(std::string_view text);
  String(const std::string& text) : String(std::string_view(text)) {}
  String(const char* text) : String(std::string_view(text)) {}

  [[nodiscard]] std::string text() const;
};

class StringName : public Opaque<GDEXTENSION_VARIANT_TYPE_STRING_NAME, sizeof(void*)> {
 public:
  StringName() = default;
  StringName(std::string_view text);
  StringName(const std::string& text) : StringName(std::string_view(text)) {}
  StringName(const char* text) : StringName(std::string_view(text)) {}

  [[nodiscard]] std::string text() const;

  /// The same for equal names, so long as one of them lives.
  [[nodiscard]] const void* identity() const { return *reinterpret_cast<const void* const*>(this); }
};

/// For a static variable. It is never destroyed, since the engine has gone by then.
class ConstantName {
 public:
  explicit ConstantName(const char* literal);

  operator const StringName&() const { return *reinterpret_cast<const StringName*>(&name_); }

 private:
  void* name_ = nullptr;
};

class NodePath : public Opaque<GDEXTENSION_VARIANT_TYPE_NODE_PATH, sizeof(void*)> {
 public:
  NodePath() = default;
  explicit NodePath(std::string_view text);

  [[nodiscard]] std::string text() const;
};

class Callable : public Opaque<GDEXTENSION_VARIANT_TYPE_CALLABLE, 16> {
 public:
  Callable(GDExtensionObjectPtr object, const StringName& method) { remake(2, {&object, &method}); }
};

class Array : public Opaque<GDEXTENSION_VARIANT_TYPE_ARRAY, sizeof(void*)> {
 public:
  Array() = default;
  explicit Array(std::span<const Variant> items);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<Variant> items() const;
};

class Dictionary : public Opaque<GDEXTENSION_VARIANT_TYPE_DICTIONARY, sizeof(void*)> {
 public:
  Dictionary() = default;
  Dictionary(std::initializer_list<std::pair<const char*, Variant>> fields);

  [[nodiscard]] bool has(const Variant& key) const;

  /// Nil if there is no such key.
  [[nodiscard]] Variant get(const Variant& key) const;
  void set(const Variant& key, const Variant& value);

  /// In order of insertion.
  [[nodiscard]] std::vector<std::pair<Variant, Variant>> entries() const;

  /// A dictionary with the same entries, which changes on its own.
  [[nodiscard]] Dictionary duplicate() const;
};

class PackedByteArray
    : public Opaque<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, 2 * sizeof(void*)> {
 public:
  PackedByteArray() = default;
  explicit PackedByteArray(std::span<const std::byte> bytes);

  [[nodiscard]] std::span<const std::byte> items() const;
};

class PackedInt64Array
    : public Opaque<GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY, 2 * sizeof(void*)> {
 public:
  PackedInt64Array() = default;
  explicit PackedInt64Array(std::span<const std::int64_t> numbers);

  [[nodiscard]] std::span<const std::int64_t> items() const;
};

class PackedStringArray
    : public Opaque<GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY, 2 * sizeof(void*)> {
 public:
  PackedStringArray() = default;
  explicit PackedStringArray(std::span<const std::string> texts);

  [[nodiscard]] std::vector<std::string> items() const;
};

}  // namespace tactus::gd
