#include "common/structs.hpp"

namespace tactus::capi {

std::size_t require_struct_size(const void* given, std::size_t alignment) {
  constexpr std::size_t largest = 1024;
  std::size_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (size < sizeof size || size > largest || size % alignment != 0) {
    throw Failure{TACTUS_BAD_ARGUMENT,
                  "a struct_size is " + std::to_string(size) + "; set it to the sizeof its struct"};
  }
  return size;
}

void read_bytes(const void* given, std::size_t given_size, void* known, std::size_t known_size) {
  const std::size_t shared = std::min(given_size, known_size);
  const std::span unknown = require_bytes(given, given_size).subspan(shared);
  if (std::ranges::any_of(unknown, [](std::byte byte) { return byte != std::byte(); })) {
    throw Failure{TACTUS_BAD_ARGUMENT, "a struct sets a field that needs a later Tactus"};
  }
  std::memcpy(known, given, shared);
}

}  // namespace tactus::capi
