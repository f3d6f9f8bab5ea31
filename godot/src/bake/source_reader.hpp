#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "bake/engine_clip.hpp"
#include "bind/engine.hpp"
#include "resources/baked_library.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/source/model.hpp"

namespace tactus::godot {

struct ReadOptions {
  int tick_rate = 60;

  /// From the source's root node. Empty for no root motion.
  std::string root_motion_track;
  bool is_root_motion_local = false;
};

/// What the tracks with one path have become.
struct TrackTargets {
  std::optional<std::size_t> joint;

  /// Of properties, keys and sounds.
  std::set<std::string> names;
};

/// An AnimationPlayer or an AnimationTree, ready for the baker. Names include their library's.
struct ReadSource {
  gd::AnimationMixer mixer;
  ReadOptions options;

  /// Its clips include the nested ones.
  source::Model model;
  std::map<std::string, AnimationDetails> animations;

  /// What is left out or changed, each with its animation and track.
  std::multimap<std::string, std::string> problems;

  /// By each track's path, as a tree's filters have it.
  std::map<std::string, TrackTargets> targets;

  /// What a tree folds each property onto if RESET has no key for it, unless that is zero.
  std::map<std::string, Vec4> base_values;

  /// If it is a tree, its graph.
  std::optional<CharacterDefinition> tree;
};

/// Null if its root_node leads nowhere.
gd::Node root_of(const gd::AnimationMixer& mixer);

/// May change a track before it is converted.
using TrackEditor = std::function<void(const EngineClip&, EngineTrack&)>;

ReadSource read_source(const gd::AnimationMixer& player, const ReadOptions& options,
                       const TrackEditor& edit = {});

}  // namespace tactus::godot
