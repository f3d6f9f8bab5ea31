#pragma once

#include "tactus/playback/graph_nodes.hpp"

// The nodes of Godot's AnimationTree that keep time by rules of their own. The addon bakes a tree
// into these, so that it changes on the ticks that it did. Their fields are the engine's, in ticks.
namespace tactus::graph {

/// AnimationNodeAnimation.
struct GodotAnimation {
  /// Empty if it is missing. The whole graph then holds its pose for as long as this is played.
  std::string clip;

  /// The animation's, before the bake moved it to a whole tick.
  Fixed clip_length;

  /// The animation's too, unless the node has a custom timeline.
  Fixed timeline_length;
  LoopMode loop = LoopMode::hold;
  Fixed start_offset;
  bool stretches = true;
  bool plays_backwards = false;
  bool advances_on_start = false;
};

/// AnimationNodeOneShot.
struct GodotOneShot : OneShot {
  bool keeps_base_running = false;
  bool breaks_loop = false;
};

/// AnimationNodeTransition.
struct GodotTransition {
  struct Case : Switch::Case {
    bool restarts = true;
    bool breaks_loop = false;
  };

  std::vector<Case> cases;
  Fixed blend;
  FadeCurve curve;
  bool keeps_all_running = false;
  bool allows_self = false;

  /// The case that it starts on. With none, it shows nothing for a tick and then the first.
  std::string initial;

  /// With no case to start on, whether it instead shows nothing until a request.
  bool waits_for_request = false;
};

/// AnimationNodeStateMachine.
struct GodotMachine {
  enum class Type : std::uint8_t { root, nested, grouped };
  enum class Advance : std::uint8_t { disabled, by_travel, automatic };
  enum class SwitchMode : std::uint8_t { immediate, sync, at_end };

  /// While a group is its parent's present state, its ways in and out take the parent's settings.
  enum class Use : std::uint8_t { always, while_entered, after_leaving };

  struct Edge {
    std::string to;
    Advance advance = Advance::by_travel;
    SwitchMode mode = SwitchMode::immediate;
    std::vector<Condition> conditions;
    std::int32_t priority = 1;
    Fixed blend;
    FadeCurve curve;
    bool restarts = true;
    bool breaks_loop = false;
    Use use = Use::always;
  };

  struct State {
    std::string name;

    /// Empty for Start and End.
    std::string node;

    /// In the editor. Travel looks for a short way.
    Vec2 position;
    std::vector<Edge> edges;
  };

  /// The first two are Start and End.
  std::vector<State> states;
  Type type = Type::root;
  bool allows_self = false;
  bool resets_ends = false;
};

}  // namespace tactus::graph
