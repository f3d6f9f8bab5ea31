#include "memory/counted_heap.hpp"

#include <cstdlib>
#include <new>

#include <malloc.h>

namespace {

void* count_in(void* memory) {
  ++tactus::test::heap.allocations;
  tactus::test::heap.live_bytes += malloc_usable_size(memory);
  return memory;
}

}  // namespace

void* operator new(std::size_t size) {
  return count_in(std::malloc(size));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return count_in(std::aligned_alloc(unit, (size + unit - 1) / unit * unit));
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}

void operator delete(void* memory) noexcept {
  tactus::test::heap.live_bytes -= malloc_usable_size(memory);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}
