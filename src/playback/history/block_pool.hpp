#pragma once

#include <cstddef>
#include <vector>

#include "tactus/math/compiler.hpp"
#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

inline constexpr std::size_t line_bytes = 64;

/// About as much as two controllers and their root motion take.
inline constexpr std::size_t usual_block_bytes = 11 * line_bytes;

/// Asks for a part of a block to be brought to the cache.
inline void prefetch_block(const void* block, std::size_t from = 0,
                           std::size_t to = usual_block_bytes) {
  for (std::size_t at = from; at < to; at += line_bytes) {
    prefetch(static_cast<const std::byte*>(block) + at);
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
