#pragma once

#include <cstddef>
#include <vector>

#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

/// Hands out whole cache lines, and keeps what comes back for the next request of that size.
class BlockPool {
 public:
  /// What a request really takes.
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
