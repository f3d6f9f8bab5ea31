#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "tactus/math/compiler.hpp"

// A callback may destroy, move or assign to the object that is calling it. So such an object keeps
// its data on the heap, with a member `lifetime`, and each call that may reach a callback works on
// the data alone, under a KeepAlive.
namespace tactus::detail {

struct Lifetime {
  /// How many KeepAlives there are. One thread at a time makes such calls, so it is not atomic.
  std::size_t calls = 0;

  /// Whether the owner has gone, and left the data for the last KeepAlive to delete.
  bool is_abandoned = false;
};

template <typename Data>
class KeepAlive {
 public:
  explicit KeepAlive(Data& data) : data_(&data) { ++data.lifetime.calls; }
  KeepAlive(const KeepAlive&) = delete;
  KeepAlive& operator=(const KeepAlive&) = delete;

  ~KeepAlive() {
    if (--data_->lifetime.calls == 0 && data_->lifetime.is_abandoned) {
      destroy(data_);
    }
  }

 private:
  /// Out of line, or GCC warns of a use after free wherever two of these nest.
  TACTUS_NOINLINE static void destroy(Data* data) { delete data; }

  Data* data_;
};

/// For the owner's destructor and its assignment. Old data that is in use lasts until those calls
/// return, and calls back no more.
template <typename Data>
void replace_data(std::unique_ptr<Data>& owned, std::unique_ptr<Data> next = nullptr) {
  std::unique_ptr<Data> old = std::exchange(owned, std::move(next));
  if (old && old->lifetime.calls != 0) {
    old->lifetime.is_abandoned = true;
    old.release()->stop_callbacks();
  }
}

}  // namespace tactus::detail
