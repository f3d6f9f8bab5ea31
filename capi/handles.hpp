#pragma once

#include "guard.hpp"
#include "tactus/net/client.hpp"
#include "tactus/playback/world.hpp"

// The handles that more than one part of the interface takes.

// NOLINTBEGIN(readability-identifier-naming)

struct tactus_pack {
  tactus::Pack pack;
};

struct tactus_library {
  tactus::Library library;
};

struct tactus_world {
  tactus::World world;
  std::vector<std::byte> saved;
};

struct tactus_client {
  tactus::Client client;
};

struct tactus_sample {
  tactus::Sample sample;
};

// NOLINTEND(readability-identifier-naming)

namespace tactus::capi {

inline const Pack& pack_of(const tactus_pack* handle) {
  return require(handle, "the pack").pack;
}

inline const Library& library_of(const tactus_library* handle) {
  return require(handle, "the library").library;
}

template <typename Handle>
auto& world_of(Handle* handle) {
  return require(handle, "the world").world;
}

template <typename Handle>
auto& sample_of(Handle* handle) {
  return require(handle, "the sample").sample;
}

template <typename Handle>
auto& client_of(Handle* handle) {
  return require(handle, "the client").client;
}

/// Where a call puts what it gives.
template <typename T>
T& result(T* pointer) {
  return require(pointer, "the place for the result");
}

}  // namespace tactus::capi
