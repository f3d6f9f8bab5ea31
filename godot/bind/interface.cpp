#include "bind/interface.hpp"

#include <cstdio>

namespace tactus::gd {
namespace {

class Loader {
 public:
  explicit Loader(GDExtensionInterfaceGetProcAddress get_address) : get_address_(get_address) {}

  template <typename Function>
  void load(const char* name, Function& function) {
    function = reinterpret_cast<Function>(get_address_(name));
    if (function == nullptr) {
      std::fprintf(stderr, "Tactus needs Godot 4.2 or later: this one has no %s.\n", name);
      is_complete_ = false;
    }
  }

  [[nodiscard]] bool is_complete() const { return is_complete_; }

 private:
  GDExtensionInterfaceGetProcAddress get_address_;
  bool is_complete_ = true;
};

void load_functions(Loader& loader) {
#define TACTUS_LOAD(Kind, name) loader.load(#name, api.name);
  TACTUS_ENGINE_FUNCTIONS(TACTUS_LOAD)
#undef TACTUS_LOAD
}

void load_types(Loader& loader) {
  GDExtensionInterfaceVariantGetPtrDestructor get_destructor = nullptr;
  GDExtensionInterfaceGetVariantFromTypeConstructor get_to_variant = nullptr;
  GDExtensionInterfaceGetVariantToTypeConstructor get_from_variant = nullptr;
  loader.load("variant_get_ptr_destructor", get_destructor);
  loader.load("get_variant_from_type_constructor", get_to_variant);
  loader.load("get_variant_to_type_constructor", get_from_variant);
  for (std::size_t index = 1; index < api.types.size() && loader.is_complete(); ++index) {
    const auto type = static_cast<Type>(index);
    api.types[index] = {.to_variant = get_to_variant(type), .from_variant = get_from_variant(type)};
    if (type != GDEXTENSION_VARIANT_TYPE_OBJECT) {
      api.types[index].construct = api.variant_get_ptr_constructor(type, 0);
      api.types[index].copy = api.variant_get_ptr_constructor(type, 1);
      api.types[index].destroy = get_destructor(type);
    }
  }
}

/// A Vector2 goes through a Variant, with room for the larger kind of each. Only in an engine whose
/// vectors hold doubles do all 16 bytes come back.
bool has_double_precision() {
  std::array<double, 2> given{1, 2};
  std::array<double, 2> returned{};
  std::array<std::uint64_t, 8> variant{};
  const TypeFunctions& vector = api.types[GDEXTENSION_VARIANT_TYPE_VECTOR2];
  vector.to_variant(variant.data(), given.data());
  vector.from_variant(returned.data(), variant.data());
  return returned == given;
}

}  // namespace

Interface api{};

bool load_interface(GDExtensionInterfaceGetProcAddress get_address,
                    GDExtensionClassLibraryPtr library) {
  Loader loader(get_address);
  api.library = library;
  api.get_address = get_address;
  load_functions(loader);
  load_types(loader);
  if (loader.is_complete() && has_double_precision()) {
    print_error(
        "Tactus cannot run in this Godot, which was built with precision=double. Use a "
        "single-precision build of the editor and the export templates.");
    return false;
  }
  return loader.is_complete();
}

void load_editor_help(const std::string& xml) {
  GDExtensionGodotVersion version{};
  api.get_godot_version(&version);
  // Asking for a function that the engine lacks prints an error.
  if (version.major > 4 || version.minor >= 3) {
    const auto load = api.get_address("editor_help_load_xml_from_utf8_chars");
    if (load != nullptr) {
      reinterpret_cast<void (*)(const char*)>(load)(xml.c_str());
    }
  }
}

void print_error(const std::string& message) {
  api.print_error(message.c_str(), "Tactus", "", 0, 0);
}

void print_warning(const std::string& message) {
  api.print_warning(message.c_str(), "Tactus", "", 0, 0);
}

}  // namespace tactus::gd
