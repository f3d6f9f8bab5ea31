#pragma once

#include <memory>
#include <string>

#include "crowd/crowd_state.hpp"
#include "player/frame_clock.hpp"
#include "scene/paths.hpp"

namespace tactus::godot {

/// TactusCrowd3D. It owns the members and their clock. The script crowd/drawer.gd is its child, and
/// makes the engine's meshes, materials and textures.
class CrowdNode : public gd::Extends<gd::Node3D> {
 public:
  static constexpr const char* class_name = "TactusCrowd3D";
  static void bind();

  struct Settings {
    gd::Instance<BakedLibrary> library;
    gd::Dictionary masks;
    Tick history = 64;

    bool is_automatic = true;
    bool is_replicated = false;

    gd::String source_scene;
    std::int64_t bake_mode = static_cast<std::int64_t>(CrowdMode::bone);
    double bake_tolerance_mm = 10;
    double bake_frame_rate = 0;
    std::int64_t bake_levels = CrowdModel::max_levels;

    gd::Array materials;
    bool casts_shadows = true;
    std::int64_t layers = 1;

    bool culls = true;
    gd::NodePath camera;
    double detail_distance = 7;
    double shadow_reach = 10;
    double margin = 0;
    double exact_distance = 0;
    std::int64_t max_exact = 8192;

    std::int64_t preview_count = 9;
    std::string preview_animation;
    gd::Array hit_shapes;
  };

  void on_notification(int what) override;
  [[nodiscard]] std::string describe() const override { return describe_node(self()); }

  /// Null if there is no library. A script can replace it, so hold it while one may run.
  std::shared_ptr<CrowdState> find_state();

  /// It throws if there is none.
  std::shared_ptr<CrowdState> state();

  /// Drops every member. The next use begins again, at the same tick.
  void reset();

  /// The drawer makes everything afresh.
  void redraw() { is_drawer_current = false; }

  /// Takes in new masks or a new length of history, and keeps the members.
  void rebuild();

  void advance(Tick ticks);

  /// Whether any of its signals is connected.
  [[nodiscard]] bool is_heard() const;

  /// Emits the signals for the events that have been kept.
  void deliver(CrowdState& state);

  /// Null until it has been in the tree.
  [[nodiscard]] gd::Node drawer() const { return gd::Node(drawer_); }

  Settings settings;
  SettingsCheck settings_check{*this, [this] { return shared_settings(); }};
  Fixed tick_fraction;
  bool is_drawer_current = false;
  bool draws_mirrored = false;

  /// Of the library that bake_from() last made, which is not checked against the source scene.
  std::uint64_t own_bake_revision = 0;

  /// That of the last frame.
  CrowdView view;

 private:
  [[nodiscard]] std::shared_ptr<CrowdState> make_state() const;
  std::vector<SharedSetting> shared_settings();
  void add_drawer();
  void add_preview(CrowdState& state) const;
  void check_bake() const;
  void tick();
  void exchange_packets(CrowdState& state);
  void join_shared_clock(CrowdState& state, bool is_link_new);
  void take_packet(const gd::PackedByteArray& packet);
  void emit(CrowdState& state, const Event& event);

  std::shared_ptr<CrowdState> state_;

  /// Of the library, when the state was last made or could not be.
  std::uint64_t revision_ = 0;
  std::string fault_;
  Tick start_ = 0;
  FrameClock frame_clock_;
  gd::ObjectId drawer_{};
  gd::ObjectId connection_{};
  bool is_delivering_ = false;

  /// Whether its client's clock is paused.
  bool is_held_ = false;
};

void bind_crowd_settings(gd::ClassBinder& binder);
void bind_crowd_members(gd::ClassBinder& binder);
void bind_crowd_commands(gd::ClassBinder& binder);
void bind_crowd_queries(gd::ClassBinder& binder);
void bind_crowd_drawing(gd::ClassBinder& binder);

}  // namespace tactus::godot
