#pragma once

#include <string>
#include <vector>

#include "tactus/playback/sample.hpp"

namespace tactus::godot {

/// What plays found in the scene for their capture tracks to start from. Those floats may differ
/// between peers, so they go into what the scene is given, and never into the state.
class SceneCaptures {
 public:
  /// `oldest` is the earliest tick that can still be shown.
  void add(const ControllerStatus& played, std::span<const Capture> captures, Tick oldest);

  void apply_to(Sample& sample) const;

 private:
  struct Record {
    std::string controller;
    std::string clip;
    Tick played_at = 0;

    /// With their own names, since they outlast a change of libraries.
    std::vector<std::pair<std::string, Value>> values;
  };

  /// Oldest first.
  std::vector<Record> records_;
};

}  // namespace tactus::godot
