#include "tiles/clock_node.hpp"

#include <algorithm>
#include <cstdlib>

#include "errors.hpp"
#include "project_settings.hpp"
#include "scene/paths.hpp"
#include "tactus/math/limits.hpp"
#include "tiles/display.hpp"

namespace tactus::godot {

TileClockNode::TileClockNode() {
  const char* off = std::getenv("TACTUS_NO_TILE_ANIMATION");
  clock_.set_enabled(off == nullptr || *off == '\0' || std::string_view(off) == "0");
}

std::string TileClockNode::describe() const {
  return describe_node(self());
}

void TileClockNode::on_notification(int what) {
  if (what == gd::Node::notification_enter_tree) {
    update_processing();
    show();
  } else if (what == gd::Node::notification_internal_physics_process && !has_source_) {
    store_tick(tick_ + 1);
  } else if (what == gd::Node::notification_internal_process) {
    if (has_source_) {
      follow_source();
    }
    if (!is_freed()) {
      step(self().get_process_delta_time());
    }
  }
}

void TileClockNode::show() const {
  TileDisplay::instance().show(clock_.now());
}

void TileClockNode::update_processing() const {
  const bool runs = is_automatic_ && !is_in_editor();
  self().set_process_internal(runs);
  self().set_physics_process_internal(runs);
}

void TileClockNode::follow_source() {
  static const gd::ConstantName get_tick("get_tick");
  const gd::Node source = self().get_node_or_null(source_);
  if (!source || !source.has_method(get_tick)) {
    has_source_ = false;
    refuse("its tick_source, ", quote(source_.text()),
           ", is not a node with get_tick(), so it counts on by itself");
  }
  store_tick(source.call(get_tick).as<std::int64_t>());
}

void TileClockNode::step(double seconds) {
  clock_.step(static_cast<float>(std::min(seconds, 60.0)));
  show();
}

void TileClockNode::pin(double ms) {
  clock_.pin(ms);
  show();
}

void TileClockNode::unpin() {
  clock_.release();
  show();
}

void TileClockNode::set_kind(std::int64_t kind) {
  if (kind != 0 && kind != 1) {
    refuse(kind, " is not a kind of clock");
  }
  clock_.set_kind(static_cast<TileClock::Kind>(kind));
  if (self().is_inside_tree()) {
    show();
  }
}

void TileClockNode::set_automatic(bool is_automatic) {
  is_automatic_ = is_automatic;
  update_processing();
}

void TileClockNode::set_source(const gd::NodePath& path) {
  source_ = path;
  has_source_ = !path.text().empty();
}

void TileClockNode::store_tick(Tick tick) {
  static const gd::Engine engine = gd::Engine::singleton();
  tick_ = std::clamp(tick, -limits::tick, limits::tick);
  clock_.set_tick(tick_, static_cast<int>(engine.get_physics_ticks_per_second()));
}

void TileClockNode::set_tick(Tick tick) {
  store_tick(tick);
  show();
}

void TileClockNode::set_enabled(bool is_enabled) {
  clock_.set_enabled(is_enabled);
  show();
}

void TileClockNode::bind() {
  using Self = TileClockNode;
  auto binder = gd::ClassBinder::add<Self>("The clock of all animated tiles.",
                                           "Add one to the game. Every [TactusTileSet] and "
                                           "[TactusTileTexture] shows its time, and stops "
                                           "when it is paused.");
  binder.constant("Kind", "KIND_SHARED", 0,
                  "The time is [member tick]: the same for every player, and it never wraps.");
  binder.constant("Kind", "KIND_LUANTI", 1,
                  "The time is the sum of the frames' times, each capped at 2.5 s, and wraps at "
                  "60 s. Phase offsets do not apply.");
  binder.property<&Self::kind, &Self::set_kind>("kind", "One of [enum Kind].",
                                                {gd::PropertyStyle::Hint::choice, "Shared,Luanti"});
  binder.property<&Self::is_automatic_, &Self::set_automatic>(
      "automatic",
      "Whether the engine's frames move it. If not, set [member tick] or call [method step].",
      {.getter = "is_automatic"});
  binder.property<&Self::source_, &Self::set_source>(
      "tick_source",
      "A node whose [code]get_tick()[/code] it follows, such as a replicated [TactusPlayer]. With "
      "none, it counts physics frames.");
  binder.property<&Self::tick_, &Self::set_tick>(
      "tick", "The shared tick. Set it to the server's when joining a game.", gd::unsaved);
  binder.property<&Self::is_enabled, &Self::set_enabled>(
      "enabled",
      "While it is off, every tile is on its first frame. It starts off if the environment has "
      "[code]TACTUS_NO_TILE_ANIMATION=1[/code].",
      {.usage = gd::PropertyStyle::Usage::script_only, .getter = "is_enabled"});
  binder.method<&Self::step>("step", {"seconds"},
                             "Adds a frame's time to Luanti's clock, and shows the time.");
  binder.method<&Self::pin>("pin", {"ms"},
                            "Holds every tile at a time in milliseconds, for a capture.");
  binder.method<&Self::unpin>("release", {}, "Returns to the clock, which has run on meanwhile.");
  binder.method<&Self::is_pinned>("is_pinned", {}, "Returns whether it is pinned.");
  binder.method<&Self::ms>("get_ms", {}, "Returns the time that it shows, in milliseconds.");
}

}  // namespace tactus::godot
