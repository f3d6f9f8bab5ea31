#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// A library's rig, clips and masks, cut down to some joints and those above them.
class PrunedLibrary {
 public:
  /// It also keeps what the modifiers of those joints need. Poses are in the space of `origin`,
  /// once clear_upper_joints() has been applied to them.
  PrunedLibrary(const LibraryData& library, std::span<const std::size_t> wanted,
                std::optional<std::size_t> origin);

  /// `assets_` points into the other members.
  PrunedLibrary(const PrunedLibrary&) = delete;
  PrunedLibrary& operator=(const PrunedLibrary&) = delete;

  [[nodiscard]] const Rig& rig() const { return rig_; }
  [[nodiscard]] const JointAssets& assets() const { return assets_; }

  /// The new index of a wanted joint.
  [[nodiscard]] std::size_t index_of(std::size_t joint) const { return *indices_[joint]; }

  /// Those of the library's that can move a wanted joint.
  [[nodiscard]] const std::vector<bool>& needed_modifiers() const { return needed_modifiers_; }

  /// For each joint of the whole rig that it has kept, the slot in its block's first row.
  [[nodiscard]] std::vector<std::uint32_t> slots() const;

  /// The origin and the joints above it are kept only if a modifier needs them.
  [[nodiscard]] bool has_upper_joints() const { return kept_origin_.has_value(); }
  void clear_upper_joints(std::int32_t* local) const;

 private:
  /// Nothing for a slot that has been cut.
  [[nodiscard]] std::optional<std::uint32_t> new_slot(std::size_t slot) const;

  [[nodiscard]] JointTracks prune(const JointTracks& clip) const;

  std::vector<bool> needed_modifiers_;

  /// By old index.
  std::vector<std::optional<std::size_t>> indices_;
  std::optional<std::size_t> kept_origin_;
  Rig rig_;
  std::vector<JointTracks> clips_;
  std::vector<JointMask> masks_;
  JointAssets assets_;
};

}  // namespace tactus::detail
