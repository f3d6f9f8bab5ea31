#pragma once

#include <memory>
#include <mutex>

#include "common/values.hpp"
#include "tactus/molang/program.hpp"
#include "tactus/net/client.hpp"
#include "tactus/pack/bedrock_info.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

// The handles that more than one part of the interface takes.

namespace tactus::capi {

/// Made on first use, by whichever of the threads that share its handle comes first.
template <typename T>
class Lazy {
 public:
  template <typename Make>
  const T& get(Make make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) {
      value_.emplace(make());
    }
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

struct DirectorAnswer;

}  // namespace tactus::capi

struct tactus_pack {
  tactus::Pack pack;
  tactus::capi::Lazy<std::vector<std::byte>> bytes;
  tactus::capi::Lazy<tactus::BedrockInfo> bedrock_info;
  tactus::capi::Lazy<std::vector<tactus::HitShape>> hit_shapes;
};

struct tactus_library {
  tactus::Library library;
  tactus::capi::Lazy<std::vector<tactus::Parameter>> modifier_inputs;
};

struct tactus_world {
  tactus::World world;

  // What its calls have lent.
  std::vector<std::byte> saved;
  std::vector<std::byte> host_data;
  tactus::Difference difference;
  std::string summary;
};

struct tactus_client {
  tactus::Client client;

  std::shared_ptr<tactus::capi::DirectorAnswer> answer;
};

struct tactus_molang {
  tactus::molang::Memory memory;
};

struct tactus_pose {
  tactus::Poser poser;
  tactus::LocalPose local;
  tactus::ModelPose model;

  // Scratch memory.
  tactus::LocalPose spare_local;
  tactus::Sample sample;
  std::vector<tactus::Layer> layers;
};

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
auto& client_of(Handle* handle) {
  return require(handle, "the client").client;
}

// Tactus lends out samples and clips of its own, so these handles are the objects' addresses.

inline tactus_sample* handle_of(Sample& sample) {
  return reinterpret_cast<tactus_sample*>(&sample);
}

inline Sample& sample_of(tactus_sample* handle) {
  return require(reinterpret_cast<Sample*>(handle), "the sample");
}

inline const Sample& sample_of(const tactus_sample* handle) {
  return require(reinterpret_cast<const Sample*>(handle), "the sample");
}

inline const tactus_clip* clip_to_c(const Clip* clip) {
  return reinterpret_cast<const tactus_clip*>(clip);
}

inline const Clip& clip_of(const tactus_clip* handle) {
  return require(reinterpret_cast<const Clip*>(handle), "the clip");
}

/// create(), for a handle that is an object's address.
template <typename Handle, typename Make>
tactus_status create_object(Handle** handle, Make make) noexcept {
  std::invoke_result_t<Make>* object = nullptr;
  const tactus_status status = create(handle != nullptr ? &object : nullptr, make);
  if (handle != nullptr) {
    *handle = reinterpret_cast<Handle*>(object);
  }
  return status;
}

}  // namespace tactus::capi
