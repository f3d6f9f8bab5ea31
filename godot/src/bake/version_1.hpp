#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "bake/source_reader.hpp"

namespace tactus::godot {

/// Checks the fingerprints that version 1 stored. Each is one hash of the skeleton and of the
/// converted clips, with their curves as the engine sampled them.
class Version1Source {
 public:
  Version1Source(const gd::AnimationMixer& player, const ReadOptions& options);

  [[nodiscard]] bool matches(const std::string& animation, std::int64_t fingerprint) const;

  /// Whether other rests or the engine's rounding would explain a fingerprint that does not match.
  [[nodiscard]] bool may_match(const std::string& animation, const Pack& pack) const;

 private:
  source::Model model_;
  std::map<std::string, std::int64_t> fingerprints_;

  /// The animations with values that the engine computed. Their fingerprints differ between
  /// platforms, and may have changed when the scene was saved.
  std::set<std::string> computed_;
};

}  // namespace tactus::godot
