#pragma once

#include <cstddef>
#include <vector>

#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

inline constexpr std::size_t line_bytes = 64;

/// Asks for the start of a block, about as much as two controllers and their root motion take, to
/// be brought to the cache.
inline void prefetch_block(const void* block) {
  constexpr std::size_t lines = 11;
  for (std::size_t line = 0; line < lines; ++line) {
    __builtin_prefetch(static_cast<const std::byte*>(block) + line * line_bytes);
  }
}

/// Hands out whole cache lines, and keeps what comes back for the next request of that size.
class BlockPool {
 public:
  /// The functions below take only sizes that this gives.
  static std::size_t rounded_size(std::size_t size);

  [[nodiscard]] std::byte* take(std::size_t size);
  void give_back(std::byte* block, std::size_t size);

 private:
  struct FreeBlock {
    FreeBlock* next = nullptr;
  };

  FreeBlock*& free_list(std::size_t size);

  std::vector<FreeBlock*> free_lists_;
  std::vector<AlignedVector<std::byte>> chunks_;
  std::size_t used_of_last_chunk_ = 0;
};

}  // namespace tactus::detail
