#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/engine_track.hpp"
#include "values/constants.hpp"
#include "values/layout.hpp"

// Every track with values, but those of bones, becomes property tracks.
namespace tactus::godot {

/// The path of the property that a track sets. That of a 3D position track ends in ":position".
std::string property_path_of(const EngineTrack& track);

/// A property has one layout in all animations, though its keys may differ: 1 here, 0.5 there.
class PropertyLayouts {
 public:
  void include(const EngineTrack& track);

  /// It must have been included.
  [[nodiscard]] const Layout& of(const EngineTrack& track) const;

 private:
  std::map<std::string, const Layout*> layouts_;
};

/// Whether the engine moves smoothly between keys that can only be baked as steps.
bool loses_interpolation(const EngineTrack& track, const Layout& layout);

/// One track for each part of the layout.
std::vector<source::PropertyTrack> to_property_tracks(const EngineTrack& track,
                                                      const Layout& layout,
                                                      ConstantWriter& constants, int tick_rate);

/// The same for a track of one number, vector or rotation.
source::PropertyTrack to_simple_track(const EngineTrack& track, int tick_rate);

/// By part, what a tree folds the property onto if RESET lacks it. Those that are zero are left
/// out.
std::map<std::string, Vec4> base_values_of(const EngineTrack& track, const Layout& layout);

}  // namespace tactus::godot
