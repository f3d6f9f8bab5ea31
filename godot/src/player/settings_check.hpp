#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bind/extension.hpp"
#include "player/shared_settings.hpp"

namespace tactus::godot {

/// Tells a node when a saved state comes from one with other shared settings.
class SettingsCheck {
 public:
  using Lister = std::function<std::vector<SharedSetting>()>;

  SettingsCheck(const gd::Extension& node, Lister list) : node_(node), list_(std::move(list)) {}

  /// Call when they may have changed.
  void forget_settings() { digest_.reset(); }
  const SettingsDigest& digest();

  /// Empty unless the digest is of settings that the node has never had.
  std::string compare(const SettingsDigest& other);

  /// Prints that as an error, once.
  void report(const SettingsDigest& other);

 private:
  const gd::Extension& node_;
  Lister list_;
  std::optional<SettingsDigest> digest_;
  std::optional<SettingsDigest> reported_;

  /// Newest last. A game may roll back to before it changed a setting.
  std::vector<SettingsDigest> own_digests_;
};

}  // namespace tactus::godot
