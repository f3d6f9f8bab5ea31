// Starts the addon in a stand-in for the engine, whose vectors hold floats and then doubles.

#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

#include <dlfcn.h>
#include <gdextension_interface.h>

namespace {

std::size_t vector_bytes = 0;
std::string printed;

void copy_vector(void* to, void* from) {
  std::memcpy(to, from, vector_bytes);
}

auto* converter_of(GDExtensionVariantType /*type*/) {
  return &copy_vector;
}

void print_error(const char* message) {
  printed += message;
}

void* nothing() {
  return nullptr;
}

GDExtensionInterfaceFunctionPtr get_address(const char* name) {
  const auto as_any = [](auto* function) {
    return reinterpret_cast<GDExtensionInterfaceFunctionPtr>(function);
  };
  if (std::string_view(name).ends_with("_type_constructor")) {
    return as_any(&converter_of);
  }
  return std::string_view(name) == "print_error" ? as_any(&print_error) : as_any(&nothing);
}

}  // namespace

int main(int count, char** arguments) {
  void* addon = count == 2 ? dlopen(arguments[1], RTLD_NOW) : nullptr;
  if (addon == nullptr) {
    std::puts("Give it the addon's library.");
    return 1;
  }
  const auto start =
      reinterpret_cast<GDExtensionInitializationFunction>(dlsym(addon, "tactus_godot_init"));
  GDExtensionInitialization initialization{};

  vector_bytes = 2 * sizeof(float);
  if (start(get_address, nullptr, &initialization) == 0 || !printed.empty()) {
    std::printf("It refused single precision: %s\n", printed.c_str());
    return 1;
  }
  vector_bytes = 2 * sizeof(double);
  if (start(get_address, nullptr, &initialization) != 0 ||
      printed.find("precision=double") == std::string::npos) {
    std::printf("It did not refuse double precision by name: %s\n", printed.c_str());
    return 1;
  }
  return 0;
}
