#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "bind/packed_numbers.hpp"
#include "crowd/link.hpp"
#include "instance/compiled_library.hpp"
#include "player/settings_check.hpp"
#include "tactus/crowd/crowd.hpp"

namespace tactus::godot {

/// What scripts hold. It is never zero.
inline std::int64_t handle_of(Entity entity) {
  return static_cast<std::int64_t>(std::uint64_t{entity.generation} << 32U | entity.index);
}

inline Entity entity_of(std::int64_t handle) {
  const auto bits = static_cast<std::uint64_t>(handle);
  return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
}

Matrix3x4<float> to_rows(const gd::Transform3D& transform);
gd::Transform3D from_rows(const Matrix3x4<float>& rows);

/// A crowd's members: their World, and what draws it.
class CrowdState {
 public:
  CrowdState(const gd::Instance<BakedLibrary>& library, const gd::Dictionary& masks,
             const WorldOptions& options);

  /// Goes on from where another is, with its members and its history.
  void take_over_from(CrowdState& other);

  [[nodiscard]] bool has(Entity entity) const;

  /// It throws if the handle is stale.
  [[nodiscard]] Entity require(std::int64_t handle) const;
  [[nodiscard]] std::vector<Entity> require(const gd::PackedInt64Array& handles) const;

  Entity add(const Matrix3x4<float>& transform);
  void remove(Entity entity);

  void advance_to(Tick tick);
  void rewind(Tick tick);

  /// The server's, on a client.
  [[nodiscard]] Tick now() const;

  /// It lasts until the next call. Null on a client that has yet to hear of the member.
  Sample* sample(Entity entity, Tick ticks_ago = 0);
  Sample& require_sample(Entity entity, Tick ticks_ago = 0);

  /// Whether events are kept. Members sleep through those that nobody hears.
  void set_listening(bool is_heard);
  void update_drawing(const CrowdView& view, Fixed ahead);

  /// The World's state, and then each member's transform and color.
  std::vector<std::byte> save(SettingsCheck& settings);
  void load(std::span<const std::byte> bytes, SettingsCheck& settings);

  std::shared_ptr<const CompiledLibrary> compiled;
  World world;
  Crowd crowd;
  bool is_bedrock_model;
  std::vector<Event> events;

  /// Null unless it is being replicated.
  std::unique_ptr<CrowdLink> link;

 private:
  struct Removal {
    Tick tick = 0;
    SavedCrowd::Member member;
  };

  [[nodiscard]] SavedCrowd::Member saved(Entity entity) const;
  void restore(const SavedCrowd::Member& member);

  /// Those that a rewind could take back. A newer member may have their place in the crowd.
  std::deque<Removal> removals_;
  bool has_history_;
  Sample sample_;
  bool is_listening_ = false;
};

}  // namespace tactus::godot
