#pragma once

#include <array>
#include <optional>
#include <span>

#include "playback/library/library_data.hpp"
#include "tactus/playback/placement.hpp"

namespace tactus::detail {

/// An entity's placement and attachment are the last parameters of every library. So they are
/// patched, saved, rewound and replicated as any other input is, and cost nothing until they are
/// set.
class PlacementInputs {
 public:
  // Where each part begins.
  static constexpr std::size_t position = 0;
  static constexpr std::size_t rotation = 3;
  static constexpr std::size_t scale = 7;
  static constexpr std::size_t axes = 8;
  static constexpr std::size_t jumps = 17;
  static constexpr std::size_t is_nowhere = 18;
  static constexpr std::size_t parent_handle = 19;
  static constexpr std::size_t joint_hash = 20;
  static constexpr std::size_t offset_position = 21;
  static constexpr std::size_t offset_rotation = 24;
  static constexpr std::size_t offset_scale = 28;
  static constexpr std::size_t count = 29;

  static Result<void> add_to(LibraryData& library);

  /// Later parameters override earlier ones.
  PlacementInputs(const LibraryData& library, std::span<const ParameterValue> parameters);

  [[nodiscard]] Fixed operator[](std::size_t index) const { return values_[index]; }

  /// Nothing from an attachment until it is next placed.
  [[nodiscard]] std::optional<Placement> placement() const;
  [[nodiscard]] Entity parent() const;
  [[nodiscard]] std::uint64_t joint_id() const {
    return static_cast<std::uint64_t>(values_[joint_hash].raw());
  }
  [[nodiscard]] Offset offset() const;

  void place(const Placement& placement, Arrival arrival);
  void attach(const Attachment& attachment);
  void detach();
  void set_parent(Entity parent);

 private:
  /// Nothing is interpolated between two ticks whose counts of these differ.
  void count_jump();

  [[nodiscard]] Vec3 vector_at(std::size_t index) const;
  [[nodiscard]] Quat rotation_at(std::size_t index) const;
  void set(std::size_t index, const Vec3& vector);
  void set(std::size_t index, const Quat& turn);

  std::array<Fixed, count> values_;
};

}  // namespace tactus::detail
