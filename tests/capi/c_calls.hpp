#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "support/results.hpp"
#include "tactus/math/quaternion.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/tactus.h"

// Short ways to call the C interface.
namespace tactus::test {

inline constexpr tactus_fixed c_one = TACTUS_ONE;

inline void ok(tactus_status status) {
  if (status != TACTUS_OK) {
    throw std::runtime_error(tactus_last_error());
  }
}

inline testing::AssertionResult fails_as(tactus_status status, tactus_status expected,
                                         const char* cause) {
  return status == expected ? contains(tactus_last_error(), cause)
                            : testing::AssertionFailure() << "its status is " << status;
}

/// What a function's parameter points to, counting from the end.
template <std::size_t Back, typename... Parameters>
using Pointee = std::remove_pointer_t<
    std::tuple_element_t<sizeof...(Parameters) - Back, std::tuple<Parameters...>>>;

template <typename T>
T sized() {
  T value{};
  if constexpr (requires { value.struct_size; }) {
    value.struct_size = sizeof value;
  }
  return value;
}

template <typename T>
T initialized(void (*init)(T*, std::size_t)) {
  T value;
  init(&value, sizeof value);
  return value;
}

/// What a function writes to its last parameter.
template <typename... Parameters>
auto ask(tactus_status (*function)(Parameters...), auto... arguments) {
  auto answer = sized<Pointee<1, Parameters...>>();
  ok(function(arguments..., &answer));
  return answer;
}

/// The array that a function fills, after asking it how much room that takes.
template <typename... Parameters>
auto ask_all(tactus_status (*function)(Parameters...), auto... arguments) {
  using Item = Pointee<2, Parameters...>;
  std::size_t count = 0;
  const tactus_status status = function(arguments..., nullptr, &count);
  ok(status == TACTUS_NO_ROOM ? TACTUS_OK : status);
  std::vector<Item> items(count, sized<Item>());
  ok(function(arguments..., items.data(), &count));
  return items;
}

template <typename... Parameters>
std::vector<std::byte> ask_bytes(tactus_status (*function)(Parameters...), auto... arguments) {
  const void* bytes = nullptr;
  std::size_t size = 0;
  ok(function(arguments..., &bytes, &size));
  return {static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size};
}

inline std::string string_of(tactus_text text) {
  return {text.data, text.size};
}

inline std::vector<std::string> ask_names(auto function, auto... arguments) {
  std::vector<std::string> names;
  for (const tactus_text text : ask_all(function, arguments...)) {
    names.push_back(string_of(text));
  }
  return names;
}

/// For comparing arrays of structs that have no padding.
inline std::vector<std::byte> bits_of(const auto& items) {
  const auto bytes = std::as_bytes(std::span(items));
  return {bytes.begin(), bytes.end()};
}

inline Vec3 vec3_of(const tactus_vec3& v) {
  return {Fixed::from_raw(v.x), Fixed::from_raw(v.y), Fixed::from_raw(v.z)};
}

inline Quat quat_of(const tactus_quat& q) {
  return {Fixed::from_raw(q.x), Fixed::from_raw(q.y), Fixed::from_raw(q.z), Fixed::from_raw(q.w)};
}

inline tactus_command command_of(std::int64_t kind, const char* name = nullptr,
                                 std::int64_t tactus_command::*field = nullptr,
                                 std::int64_t value = 0) {
  tactus_command command;
  tactus_command_init(&command, kind, name);
  if (field != nullptr) {
    command.*field = value;
  }
  return command;
}

/// Frees the handles that it has made.
class COwner {
 public:
  template <typename Handle>
  Handle* make(void (*free)(Handle*), auto create, auto... arguments) {
    Handle* handle = ask(create, arguments...);
    made_.emplace_back(handle, free);
    return handle;
  }

  tactus_pack* pack_from(const Pack& pack) {
    const std::vector<std::byte> bytes = pack.to_bytes();
    return make(tactus_pack_free, tactus_pack_from_bytes, bytes.data(), bytes.size());
  }

  tactus_library* library_from(const tactus_pack* pack, const char* json = "{}") {
    const tactus_library_source source{pack, nullptr};
    return make(tactus_library_free, tactus_library_create_from_json, "puppet", &source, 1, json);
  }

  tactus_world* new_world() { return make(tactus_world_free, tactus_world_create, 60, 64); }

 private:
  std::vector<std::shared_ptr<void>> made_;
};

/// One entity in a World.
class CScene : public COwner {
 public:
  explicit CScene(const Pack& baked, const char* json = "{}")
      : pack(pack_from(baked)), library(library_from(pack, json)) {}

  void apply(const tactus_command& command, const tactus_command_details* details = nullptr,
             const char* controller = "base") const {
    ok(tactus_world_apply_with(world, entity, controller, &command, details));
    ok(tactus_world_end_tick(world));
  }

  /// It fills the sample.
  void advance(tactus_tick tick) const {
    ok(tactus_world_advance(world, tick));
    ok(tactus_world_sample(world, entity, sample));
  }

  [[nodiscard]] std::uint64_t checksum() const { return ask(tactus_world_checksum, world); }

  tactus_pack* pack;
  tactus_library* library;
  tactus_world* world = new_world();
  tactus_entity entity = ask(tactus_world_spawn, world, library);
  tactus_sample* sample = make(tactus_sample_free, tactus_sample_create);
  tactus_pose* pose = make(tactus_pose_free, tactus_pose_create, library);
};

}  // namespace tactus::test
