#include "playback/history/byte_ring.hpp"

#include <algorithm>
#include <cstring>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {

ByteRing::Position ByteRing::push(const void* record, std::size_t size) {
  while (bytes_.empty() || place_for(size) + size - front_ > bytes_.size()) {
    grow();
  }
  const Position position = place_for(size);
  std::memcpy(&bytes_[index_of(position)], record, size);
  back_ = position + size;

  // The next records' place was last used a whole history ago.
  constexpr std::size_t fetch_ahead = 2048;
  for (Position ahead = position + fetch_ahead; ahead < back_ + fetch_ahead; ahead += 64) {
    prefetch_to_write(at(ahead));
  }
  return position;
}

ByteRing::Position ByteRing::place_for(std::size_t size) const {
  const std::size_t to_end = bytes_.size() - index_of(back_);
  return size <= to_end ? back_ : back_ + to_end;
}

void ByteRing::grow() {
  // Written out twice, every position finds its record in the larger ring too.
  constexpr std::size_t first_size = 1024;
  const std::size_t old_size = bytes_.size();
  bytes_.resize(std::max(2 * old_size, first_size));
  std::copy_n(bytes_.data(), old_size, bytes_.data() + old_size);
}

}  // namespace tactus::detail
