#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bind/marshal.hpp"

namespace tactus::gd {

struct Parameter {
  Parameter(const char* parameter_name) : name(parameter_name) {}
  Parameter(const char* parameter_name, Variant value)
      : name(parameter_name), default_value(std::move(value)) {}

  const char* name;
  std::optional<Variant> default_value;
};

struct ClassRecord;

/// Registers a class with the engine. Each member comes with its text for the editor's help, which
/// may use the help's BBCode.
class ClassBinder {
 public:
  template <typename Class>
  static ClassBinder add(const char* brief, const char* description) {
    const auto create = [](void* /*record*/) {
      return (new Class())->attach(Class::Base::class_name, Class::class_name);
    };
    return {Class::class_name, Class::Base::class_name, create, brief, description};
  }

  template <auto Function>
  void method(const char* name, const std::vector<Parameter>& parameters, const char* help) {
    add_method(name, signature_of<Function>(Function), parameters, help);
  }

  /// One of the base class's virtual methods.
  template <auto Function>
  void override(const char* name) {
    add_override(name, [](void* instance, const void* const* arguments, void* result) {
      static const auto call = signature_of<Function>(Function).call_with_pointers;
      auto& self = *static_cast<Extension*>(instance);
      self.guard(nullptr, [&] { call(self, arguments, result); });
    });
  }

  /// With nullptr for its setter, it can only be read.
  template <auto Getter, auto Setter>
  void property(const char* name, const char* help, const PropertyStyle& style = {}) {
    std::optional<Signature> setter;
    if constexpr (!std::is_null_pointer_v<decltype(Setter)>) {
      setter = signature_of<Setter>(Setter);
    }
    add_property(name, signature_of<Getter>(Getter), setter, help, style);
  }

  template <typename... Types>
  void signal(const char* name, const std::array<const char*, sizeof...(Types)>& parameters,
              const char* help) {
    add_signal(name, {info_of<Types>()...}, parameters, help);
  }

  void constant(const char* enumeration, const char* name, std::int64_t value, const char* help);

  /// The inspector folds the properties that follow under this heading.
  void group(const char* heading, const char* prefix = "");

  /// Gives the editor the help of every class.
  static void publish_help();
  static void remove_all();

 private:
  ClassBinder(const char* name, const char* base, GDExtensionClassCreateInstance create,
              const char* brief, const char* description);

  void add_method(const std::string& name, Signature signature,
                  const std::vector<Parameter>& parameters, const char* help);
  void add_override(const char* name, GDExtensionClassCallVirtual call);
  void add_property(const char* name, const Signature& getter,
                    const std::optional<Signature>& setter, const char* help,
                    const PropertyStyle& style);
  void add_signal(const char* name, const std::vector<TypeInfo>& types,
                  std::span<const char* const> parameters, const char* help);

  ClassRecord* record_;
};

}  // namespace tactus::gd
