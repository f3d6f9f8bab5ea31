#pragma once

#include "runtime/handles.hpp"
#include "tactus/crowd/crowd.hpp"

struct tactus_crowd {
  tactus::Crowd crowd;
  std::vector<std::byte> saved;
};

namespace tactus::capi {

template <typename Handle>
auto& crowd_of(Handle* handle) {
  return require(handle, "the crowd").crowd;
}

inline tactus_bounds to_c(const Bounds& bounds) {
  const auto& [low, high] = bounds;
  return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

}  // namespace tactus::capi
