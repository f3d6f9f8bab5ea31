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
  /// The joints from `origin` up are cut too, so that poses are in its space.
  PrunedLibrary(const LibraryData& library, std::span<const std::size_t> wanted,
                std::optional<std::size_t> origin);

  /// `assets_` points into the other members.
  PrunedLibrary(const PrunedLibrary&) = delete;
  PrunedLibrary& operator=(const PrunedLibrary&) = delete;

  [[nodiscard]] const Rig& rig() const { return rig_; }
  [[nodiscard]] const JointAssets& assets() const { return assets_; }

  /// The new index of a wanted joint.
  [[nodiscard]] std::size_t index_of(std::size_t joint) const { return *indices_[joint]; }

 private:
  /// Nothing for a slot that has been cut.
  [[nodiscard]] std::optional<std::uint32_t> new_slot(std::size_t slot) const;

  [[nodiscard]] JointTracks prune(const JointTracks& clip) const;

  /// By old index.
  std::vector<std::optional<std::size_t>> indices_;
  Rig rig_;
  std::vector<JointTracks> clips_;
  std::vector<JointMask> masks_;
  JointAssets assets_;
};

}  // namespace tactus::detail
