// Godot opens an extension with RTLD_DEEPBIND, which AddressSanitizer refuses. This is preloaded
// before the sanitizer, and takes the flag off.

#include <cstdlib>

#include <dlfcn.h>

extern "C" [[gnu::visibility("default")]] void* dlopen(const char* file, int mode) noexcept {
  // The programs that a test starts have a sanitizer built in, and cannot have two.
  unsetenv("LD_PRELOAD");
  const auto next = reinterpret_cast<void* (*)(const char*, int)>(dlsym(RTLD_NEXT, "dlopen"));
  return next(file, mode & ~RTLD_DEEPBIND);
}
