// Loads the addon's DLL and calls its entry point as an engine with no functions, which it must
// decline. Usage: tactus-load-addon DLL

#include <array>
#include <iostream>

#include <windows.h>

namespace {

int functions_asked_for = 0;

void* find_function(const char* /*name*/) {
  ++functions_asked_for;
  return nullptr;
}

using Entry = unsigned char (*)(decltype(&find_function), void* library, void* initialization);

}  // namespace

int main(int argc, char** argv) {
  const HMODULE addon = argc == 2 ? LoadLibraryA(argv[1]) : nullptr;
  const auto entry = reinterpret_cast<Entry>(GetProcAddress(addon, "tactus_godot_init"));
  if (entry == nullptr) {
    std::cout << "There is no DLL, or no entry point: error " << GetLastError() << '\n';
    return 1;
  }
  std::array<void*, 4> initialization{};
  const bool has_declined = entry(find_function, nullptr, &initialization) == 0;
  return has_declined && functions_asked_for > 0 && FreeLibrary(addon) != 0 ? 0 : 1;
}
