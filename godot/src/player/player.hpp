#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "bind/class_binder.hpp"
#include "hits/player_placement.hpp"
#include "hits/player_shapes.hpp"
#include "instance/player_instance.hpp"
#include "modifiers/modifier_guard.hpp"
#include "player/detail_schedule.hpp"
#include "player/frame_clock.hpp"
#include "player/playback_controls.hpp"
#include "player/settings_check.hpp"
#include "player/stale_check.hpp"
#include "scene/skeleton_watch.hpp"
#include "tree/playback.hpp"

namespace tactus::godot {

/// TactusPlayer. Each file in api/ binds one part of what scripts see, with the help for it.
class Player : public gd::Extends<gd::Node> {
 public:
  static constexpr const char* class_name = "TactusPlayer";

  /// With the numbers of AnimationMixer's.
  enum class Stepping : std::int64_t { physics = 0, manual = 2 };

  struct Settings {
    bool active = true;
    Stepping stepping = Stepping::physics;
    std::string autoplay;
    bool captures = true;
    bool resets_missing_tracks = false;
    bool draws_smoothly = false;

    /// The editor's copy of a player calls nothing, and writes to the scene only when it is asked.
    bool is_preview = false;
    Tick history = 256;

    /// The methods that its keys do not call on this peer. A TactusSync sets them.
    std::set<std::string, std::less<>> skipped_methods;

    gd::NodePath source;
    bool frees_source = false;

    /// Of the source's blend times and next animations at the last bake. Zero if that is not known.
    std::int64_t source_links = 0;
    gd::NodePath root_motion_track;
    bool is_root_motion_local = false;
    gd::NodePath expression_base{"."};

    bool bakes_modifiers = true;
    bool reads_modifier_targets = true;
    Tick max_rewind = 60;
  };

 private:
  // What a tick reads comes first, up to `settings.history`, so that it is few cache lines.
  std::shared_ptr<PlayerInstance> instance_;
  std::uint64_t compiled_revision_ = 0;
  FrameClock frame_clock_;
  SkeletonWatch skeletons_;
  bool is_drawn_ = false;

  /// Whether it has hit shapes or baked modifiers, or has been part of an attachment.
  bool reads_scene_ = false;

  /// While it is delivering an event, that event's.
  std::optional<Occasion> occasion_;

  /// Unless the last advance was of one tick, the root motion's total before it.
  std::optional<Motion> motion_before_;

 public:
  DetailSchedule detail;
  StaleCheck stale_check;
  Scene scene{*this};
  Settings settings;
  Definitions definitions;
  Sequencing sequencing;

  /// How each controller is configured when it is made, by name.
  gd::Dictionary controllers;
  PlayerShapes shapes;
  PlayerPlacement placement{*this};

  void on_notification(int what) override;
  [[nodiscard]] std::string describe() const override { return describe_node(self()); }

  // Its `parameters/...` properties.
  bool set_dynamic(const gd::StringName& path, const gd::Variant& value) override;
  std::optional<gd::Variant> get_dynamic(const gd::StringName& path) override;
  std::vector<gd::DynamicProperty> list_dynamic() override;
  gd::Dictionary get_parameter_values();
  void set_parameter_values(const gd::Dictionary& values);

  // Call these after changing the members above.
  void on_definitions_changed();
  void on_libraries_changed();
  void on_settings_changed();
  void on_baked();
  void on_new_path();

  /// Looks for the tracks' nodes again.
  void forget_targets();
  void forget_rests();
  void report_stale_bake() { stale_check.report(*this); }

  [[nodiscard]] Fixed speed_scale() const;
  void set_speed_scale(Fixed speed);
  void set_active(bool is_active);

  /// Unlike find_instance(), it never makes one. A scene that is loading has yet to set the rest.
  [[nodiscard]] bool has_instance() const { return instance_ != nullptr; }

  /// It runs no script, as making a new one may. Null until a step or a command has made one.
  [[nodiscard]] const std::shared_ptr<PlayerInstance>& present_instance() const {
    return instance_;
  }

  /// Null if it has no library. Hold it across anything that runs a script, which may replace it.
  std::shared_ptr<PlayerInstance> find_instance();
  std::shared_ptr<PlayerInstance> instance();

  /// That of a new controller if there is no instance.
  ControllerStatus status(std::string_view controller = base_controller);

  /// Gives commands to a controller, and then delivers what they fired.
  template <typename Work>
  void command(std::string_view controller, Work work) {
    const std::shared_ptr<PlayerInstance> held = begin_commands(controller);
    if (held->remote() != nullptr && !held->remote()->takes_commands(controller)) {
      return;
    }
    PlaybackControls controls(*held, sequencing, controller);
    work(controls);
    deliver(*held);
  }

  /// Sets parameters or variables, which belong to no controller.
  template <typename Work>
  void with_inputs(Work work) {
    const std::shared_ptr<PlayerInstance> held = begin_commands(base_controller);
    work(*held);
  }

  void play(std::string_view controller, PlayRequest request);
  void queue(std::string_view controller, const std::string& animation);

  /// Writes the present to the scene, unless that has it already.
  void show();

  /// Now, or else at the end of the frame.
  void follow_sounds(PlayerInstance& instance);

  /// One tick, as a physics frame gives.
  void step();
  void advance(Tick ticks);

  /// In place of a tick of its own, when a server or a client has changed its instance.
  void show_replicated(PlayerInstance& instance);
  void announce_play(const std::string& before, const std::string& clip);

  std::span<const std::byte> save_state();
  void load_state(std::span<const std::byte> bytes);

  /// Empty unless the state was saved with shared settings that this player has never had.
  std::string compare_settings(std::span<const std::byte> state);
  void report_other_settings(std::span<const std::byte> state);
  void run_undos();
  [[nodiscard]] bool is_replaying() const { return occasion_ == Occasion::replay; }

  /// Of the last step or advance.
  Motion root_motion();

  /// Draws a moment that is from a history back to just before the next tick.
  void draw_ahead(Fixed ticks);
  void end_frame();
  void put_back();

  /// In slow or fast motion, gives the engine's interpolation the transforms that a frame ends on.
  /// put_back() leaves those, and put_all_back() does not.
  void end_physics_frame();
  void put_all_back();

  template <typename... Arguments>
  void emit(const char* signal, const Arguments&... arguments) {
    if (!is_freed()) {
      self().emit_signal(signal, gd::Script<Arguments>::to(arguments)...);
    }
  }

  void set_shapes(const gd::Array& list);

  /// Its own, or its packs'.
  [[nodiscard]] bool has_shapes() const;

  /// For a player that is attached, or has another attached to it.
  void start_reading_scene() { reads_scene_ = true; }

  /// Takes another look at where the game has put the model in the present tick.
  void record_placement();
  void record_last_frame();

  /// Moves the node that follows a parent or a server, now and again once every player has stepped.
  void follow_parent(PlayerInstance& instance);
  void follow_parent_again();

  /// For each of its skeletons that has a baked modifier or a hit shape.
  std::vector<ModifierGuard::Watched> find_watched_skeletons(const CompiledLibrary& compiled) const;

  /// After a bake of it.
  void stand_in_for(const gd::AnimationTree& tree);

 private:
  void on_ready();
  void retire_source();

  /// If it would play by itself, on the nodes that this does. It may be null.
  void turn_off_tree(const gd::AnimationTree& tree) const;
  void start_autoplay();
  void make_controller(PlayerInstance& instance, std::string_view name) const;
  void update_processing();
  void recompile();
  std::shared_ptr<const CompiledLibrary> compile_for_scene();
  void replace_instance(const std::shared_ptr<const CompiledLibrary>& compiled);
  void seed_instance();
  std::vector<SharedSetting> shared_settings();
  std::shared_ptr<PlayerInstance> begin_commands(std::string_view controller);
  void check_not_in_callback() const;

  /// Null if it has none. It lasts as long as the instance.
  const TreeProperty* find_tree_property(const gd::StringName& path);
  void use_waiting_values();
  void start_graph();
  void evaluate_expressions(PlayerInstance& instance);
  void emit_on_playback(std::string_view machine, std::string state, const char* signal);

  /// What a tick takes from the scene: where the model is, and the targets of its modifiers.
  void read_scene(PlayerInstance& instance, bool is_new_tick);

  /// After a load, or news from a server.
  void follow_state(PlayerInstance& instance);

  void update_guards(const PlayerInstance& instance);
  [[nodiscard]] bool has_new_modifier_node(std::span<const BakedModifier> modifiers) const;
  void forget_scene();

  void prefetch_next_player();
  void run_physics_frame();

  /// Root motion then covers them all.
  void run_ticks(std::shared_ptr<PlayerInstance> held, Tick ticks);
  void mark_motion(PlayerInstance& instance, Tick ticks);
  void draw(Fixed ahead, Frame frame);

  /// A tick that fires nothing is written to the scene only if it is the last.
  void run_tick(PlayerInstance& instance, bool is_last = true);
  void show(PlayerInstance& instance, bool is_pose_due);
  void deliver(PlayerInstance& instance);
  void deliver(PlayerInstance& instance, const PlayerInstance::Fired& event);
  void emit_finish(const PlayerInstance::Fired& event);

  /// For a new instance. After that it is in the state.
  Fixed first_speed_ = 1;
  gd::Dictionary waiting_values_;
  gd::ObjectId replaced_tree_{};
  bool awaits_autoplay_ = false;

  /// By node. Each is kept, since a script may have connected to it.
  std::map<std::string, gd::Instance<Playback>> playbacks_;

  /// Sounds wait for the end of a frame with a load in it, so that a replay is never heard.
  std::int64_t loaded_in_frame_ = -1;
  bool are_sounds_waiting_ = false;

  /// On a client, the base controller's last play that was announced.
  std::pair<Tick, std::uint32_t> announced_play_;
  std::string announced_clip_;

  std::int64_t stepped_in_frame_ = -1;

  std::map<gd::ObjectId, gd::Instance<ModifierGuard>> guards_;

  /// For each baked modifier. By id, as the guards have them, so that a renamed one goes on
  /// working.
  std::vector<gd::ObjectId> modifier_nodes_;

  /// Of the definitions that the guards are for.
  std::uint64_t guarded_revision_ = 0;
  bool will_follow_parent_ = false;

  /// As it was baked, and how the scene's skeletons differ from that. Nothing until they are read.
  std::shared_ptr<const CompiledLibrary> baked_;
  std::optional<std::vector<JointFit>> fits_;
  SettingsCheck settings_check_{*this, [this] { return shared_settings(); }};
};

}  // namespace tactus::godot
