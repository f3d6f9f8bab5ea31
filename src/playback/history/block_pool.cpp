#include "playback/history/block_pool.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tactus::detail {
namespace {

/// Above this, sizes double, so that a state that keeps growing leaves little behind.
constexpr std::size_t max_even_bytes = 1024;
constexpr std::size_t max_chunk_bytes = std::size_t{1} << 21;

}  // namespace

std::size_t BlockPool::rounded_size(std::size_t size) {
  return size <= max_even_bytes ? (size + line_bytes - 1) / line_bytes * line_bytes
                                : std::bit_ceil(size);
}

std::byte* BlockPool::take(std::size_t size) {
  if (FreeBlock*& first = free_list(size); first != nullptr) {
    return reinterpret_cast<std::byte*>(std::exchange(first, first->next));
  }
  const std::size_t last_size = chunks_.empty() ? max_even_bytes : chunks_.back().size();
  if (chunks_.empty() || used_of_last_chunk_ + size > last_size) {
    chunks_.emplace_back(std::max(size, std::min(2 * last_size, max_chunk_bytes)));
    used_of_last_chunk_ = 0;
  }
  return chunks_.back().data() + std::exchange(used_of_last_chunk_, used_of_last_chunk_ + size);
}

void BlockPool::give_back(std::byte* block, std::size_t size) {
  FreeBlock*& first = free_list(size);
  first = new (block) FreeBlock{first};
}

BlockPool::FreeBlock*& BlockPool::free_list(std::size_t size) {
  constexpr std::size_t even_lists = max_even_bytes / line_bytes;
  const auto doublings = static_cast<std::size_t>(std::bit_width(size / max_even_bytes));
  const std::size_t index = size <= max_even_bytes ? size / line_bytes : even_lists + doublings;
  if (index >= free_lists_.size()) {
    free_lists_.resize(std::max(index, even_lists) + 1);
  }
  return free_lists_[index];
}

}  // namespace tactus::detail
