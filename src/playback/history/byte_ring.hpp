#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

/// Records that are added at the back and leave from either end. Each is one run of memory, and is
/// known by a position that stays valid as the ring grows.
class ByteRing {
 public:
  using Position = std::uint64_t;

  /// The size must be a multiple of 8.
  Position push(const void* record, std::size_t size);

  [[nodiscard]] const std::byte* at(Position position) const { return &bytes_[index_of(position)]; }

  /// Where the next records will go, as far as the end of the ring.
  [[nodiscard]] std::span<const std::byte> room_ahead(std::size_t size) const {
    const auto rest = std::span(bytes_).subspan(bytes_.empty() ? 0 : index_of(back_));
    return rest.first(std::min(size, rest.size()));
  }

  void drop_from(Position position) { back_ = position; }
  void drop_before(Position position) { front_ = position; }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(back_ - front_); }

 private:
  [[nodiscard]] std::size_t index_of(Position position) const {
    return static_cast<std::size_t>(position & (bytes_.size() - 1));
  }

  /// Where a record would go, so as not to run off the end.
  [[nodiscard]] Position place_for(std::size_t size) const;
  void grow();

  /// A power of two.
  AlignedVector<std::byte> bytes_;
  Position front_ = 0;
  Position back_ = 0;
};

}  // namespace tactus::detail
