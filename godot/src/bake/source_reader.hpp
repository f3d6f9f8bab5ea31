#pragma once

#include <functional>
#include <map>
#include <string>

#include "bake/engine_clip.hpp"
#include "bind/engine.hpp"
#include "resources/baked_library.hpp"
#include "tactus/source/model.hpp"

namespace tactus::godot {

struct ReadOptions {
  int tick_rate = 60;

  /// From the source's root node. Empty for no root motion.
  std::string root_motion_track;
  bool is_root_motion_local = false;
};

/// An AnimationPlayer, ready for the baker. Names include their library's.
struct ReadSource {
  gd::AnimationPlayer player;
  ReadOptions options;

  /// Its clips include the nested ones.
  source::Model model;
  std::map<std::string, AnimationDetails> animations;

  /// What is left out or changed, each with its animation and track.
  std::multimap<std::string, std::string> problems;
};

/// Null if its root_node leads nowhere.
gd::Node root_of(const gd::AnimationMixer& mixer);

/// May change a track before it is converted.
using TrackEditor = std::function<void(const EngineClip&, EngineTrack&)>;

ReadSource read_source(const gd::AnimationPlayer& player, const ReadOptions& options,
                       const TrackEditor& edit = {});

}  // namespace tactus::godot
