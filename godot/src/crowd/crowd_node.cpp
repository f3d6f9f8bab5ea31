#include "crowd/crowd_node.hpp"

#include <cmath>

#include "bake/library_baker.hpp"
#include "crowd/stale_scene.hpp"
#include "errors.hpp"
#include "net/replication_manager.hpp"
#include "player/while_set.hpp"
#include "project_settings.hpp"

namespace tactus::godot {
namespace {

constexpr const char* drawer_script = "res://addons/tactus/crowd/drawer.gd";
constexpr std::array crowd_signals{"animation_event", "animation_finished", "animation_looped"};

}  // namespace

void CrowdNode::on_notification(int what) {
  if (what == gd::Node::notification_enter_tree) {
    add_drawer();
    allow_remote_calls(self(), "_packet", false);
    self().set_physics_process_internal(true);
    self().set_process_internal(true);
  } else if (what == gd::Node::notification_internal_physics_process && settings.is_automatic) {
    tick();
  } else if (what == gd::Node::notification_internal_process && settings.is_automatic) {
    // A crowd is drawn a frame ahead, towards its next tick.
    const double share = gd::Engine::singleton().get_physics_interpolation_fraction();
    const Fixed fraction = frame_clock_.ahead(1 + share);
    tick_fraction = is_held_ ? 0 : std::clamp<Fixed>(fraction, 0, 1 - Fixed::from_raw(1));
  } else if (what == gd::Node::notification_editor_pre_save) {
    offer_bakes_for_saving(self());
  }
}

void CrowdNode::add_drawer() {
  if (drawer()) {
    return;
  }
  const auto script = gd::ResourceLoader::singleton().call("load", drawer_script).as<gd::Object>();
  if (!script) {
    refuse("it cannot be drawn without ", drawer_script);
  }
  const auto made = script.call("new").as<gd::Node>();
  drawer_ = made.id();
  add_hidden_child(self(), made);
  redraw();
}

std::shared_ptr<CrowdState> CrowdNode::find_state() {
  if (!settings.library || settings.library->revision() == revision_) {
    return state_;
  }
  reset();
  revision_ = settings.library->revision();
  try {
    const std::shared_ptr<CrowdState> made = make_state();
    if (is_in_editor()) {
      add_preview(*made);
    }
    state_ = made;
  } catch (const InputError& error) {
    fault_ = error.what();
    throw;
  }
  check_bake();
  return state_;
}

std::shared_ptr<CrowdState> CrowdNode::make_state() const {
  const bool is_in_game = self().is_inside_tree() && !is_in_editor();
  const WorldOptions options{.tick_rate = tick_rate(),
                             .start = start_,
                             .history = settings.history,
                             .seed = is_in_game ? seed_of(self()) : 0};
  return std::make_shared<CrowdState>(settings.library, settings.masks, options);
}

void CrowdNode::rebuild() {
  const std::shared_ptr<CrowdState> old = state_;
  if (!old || is_in_editor() || !settings.library || settings.library->revision() != revision_) {
    reset();
    return;
  }
  const std::shared_ptr<CrowdState> made = make_state();
  made->take_over_from(*old);
  state_ = made;
  connection_ = {};
  settings_check.forget_settings();
  redraw();
  deliver(*old);
}

std::vector<SharedSetting> CrowdNode::shared_settings() {
  const std::span<const SharedSetting> compiled = state()->compiled->shared_settings();
  return {compiled.begin(), compiled.end()};
}

void CrowdNode::check_bake() const {
  if (is_in_editor() || settings.library->revision() == own_bake_revision) {
    return;
  }
  const std::string stale = list_some(find_stale_in_scene(settings.source_scene, settings.library));
  if (!stale.empty()) {
    gd::print_error(words(describe(), ": the bake is stale: ", stale, ". Press Bake Crowd."));
  }
}

std::shared_ptr<CrowdState> CrowdNode::state() {
  std::shared_ptr<CrowdState> found = find_state();
  if (!found) {
    refuse(fault_.empty() ? "it has no library; bake one, or load a .tactus file" : fault_);
  }
  return found;
}

void CrowdNode::reset() {
  start_ = state_ ? state_->world.now() : start_;
  state_.reset();
  revision_ = 0;
  fault_.clear();
  settings_check.forget_settings();
  connection_ = {};
  redraw();
}

void CrowdNode::add_preview(CrowdState& state) const {
  const std::vector<std::string> animations = settings.library->animations();
  const auto count = static_cast<std::size_t>(settings.preview_count);
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  const auto offset = [&](std::size_t place) {
    const float from_middle = static_cast<float>(place) - static_cast<float>(columns - 1) / 2;
    return from_middle * state.crowd.model().size;
  };
  for (std::size_t index = 0; index < count; ++index) {
    const gd::Vector3 origin{offset(index % columns), 0, offset(index / columns)};
    const Entity entity = state.add(to_rows({.origin = origin}));
    if (!animations.empty()) {
      const bool is_chosen = state.compiled->find(settings.preview_animation) != nullptr;
      const std::string& name =
          is_chosen ? settings.preview_animation : animations[index % animations.size()];
      const Play play{{.clip = name, .loop = LoopMode::loop, .offset = 7 * index}};
      or_refuse(state.world.apply(entity, "base", play));
    }
  }
}

bool CrowdNode::is_heard() const {
  return std::ranges::any_of(crowd_signals, [&](const char* signal) {
    return !self().call("get_signal_connection_list", signal).as<gd::Array>().items().empty();
  });
}

void CrowdNode::tick() {
  if (find_state()) {
    advance(frame_clock_.take_frame(settings.is_replicated));
  }
  // An idle editor draws only once something has changed.
  if (is_in_editor() && !is_freed()) {
    drawer().call("prepare_frame");
  }
}

void CrowdNode::advance(Tick ticks) {
  if (ticks < 0 || is_delivering_) {
    refuse(ticks < 0 ? "it cannot advance backwards; use rewind()"
                     : "it cannot advance from one of its own signals");
  }
  std::shared_ptr<CrowdState> held = state();
  if (is_heard() || settings.is_replicated) {
    held->set_listening(is_heard());
    for (Tick left = ticks; left > 0 && state_ && !is_freed(); --left) {
      // A handler may have changed the masks or the library.
      if (held != state_) {
        held = state_;
        held->set_listening(is_heard());
      }
      or_refuse(held->world.end_tick());
      exchange_packets(*held);
      held->advance_to(held->world.now() + 1);
      deliver(*held);
    }
    return;
  }
  held->set_listening(false);
  exchange_packets(*held);
  held->advance_to(floor(held->world.now() + Fixed(ticks)));
}

void CrowdNode::exchange_packets(CrowdState& state) {
  const bool may_connect = settings.is_replicated && self().is_inside_tree() && !is_in_editor();
  const gd::MultiplayerAPI multiplayer =
      may_connect ? self().get_multiplayer() : gd::MultiplayerAPI();
  const gd::ObjectId connection = may_connect ? connection_of(multiplayer) : gd::ObjectId();
  const bool is_new = std::exchange(connection_, connection) != connection;
  if (is_new) {
    is_held_ = false;
    state.link.reset();
    for (const Entity entity : state.world.entities()) {
      state.crowd.touch(entity);
    }
    if (connection != gd::ObjectId()) {
      state.link = multiplayer.is_server() ? CrowdLink::serve(state, self())
                                           : CrowdLink::follow(state, self());
    }
  }
  if (!state.link) {
    return;
  }
  join_shared_clock(state, is_new);
  if (state.link->client() != nullptr) {
    state.set_listening(false);
  }
  const auto listed = multiplayer.call("get_peers").as<gd::PackedInt32Array>();
  const std::span<const std::int32_t> peers = listed.items();
  state.link->exchange(std::vector<std::int64_t>(peers.begin(), peers.end()),
                       [&](std::int64_t peer, std::span<const std::byte> packet) {
                         self().rpc_id(peer, "_packet", gd::PackedByteArray(packet));
                       });
}

void CrowdNode::join_shared_clock(CrowdState& state, bool is_link_new) {
  if (!settings.is_automatic) {
    state.link->shown_time.reset();
  } else if (state.link->client() == nullptr) {
    // It is about to send the last frame's tick, and a link's clock may not go back.
    const Tick last = server_tick() - 1;
    if (is_link_new ? state.world.now() != last : state.world.now() < last) {
      or_refuse(state.world.shift_clock(last));
    }
  } else if (const gd::Instance<ReplicationManager> manager = ReplicationManager::find(self());
             manager && manager->role() != nullptr) {
    // After the manager, so that both show one tick in each frame.
    self().set("process_physics_priority", ReplicationManager::physics_priority + 1);
    state.link->shown_time = manager->role()->client_time();
    is_held_ = manager->is_paused();
  }
}

void CrowdNode::take_packet(const gd::PackedByteArray& packet) {
  if (state_ && state_->link) {
    state_->link->receive(self().get_multiplayer().get_remote_sender_id(), packet.items());
  }
}

void CrowdNode::deliver(CrowdState& state) {
  // A handler's commands add to the events, which the call that is under way goes on to.
  if (is_delivering_) {
    return;
  }
  const WhileSet delivering(is_delivering_, true);
  for (std::size_t index = 0; index < state.events.size() && !is_freed(); ++index) {
    emit(state, Event(state.events[index]));
  }
  state.events.clear();
}

void CrowdNode::emit(CrowdState& state, const Event& event) {
  const std::int64_t member = handle_of(event.entity);
  if (event.occasion == Occasion::cancel) {
    return;
  }
  if (event.kind == EventKind::key || event.kind == EventKind::reset) {
    const gd::Array arguments(state.compiled->constants().read_arguments(event.arguments));
    self().emit_signal("animation_event", member, gd::StringName(event.name), arguments);
  } else if (event.kind == EventKind::finish) {
    self().emit_signal("animation_finished", member, gd::StringName(event.clip));
  } else if (event.kind == EventKind::loop) {
    self().emit_signal("animation_looped", member, gd::StringName(event.clip));
  }
}

void CrowdNode::bind() {
  auto binder = gd::ClassBinder::add<CrowdNode>(
      "Many animated copies of one model, in one draw call for each material and level of detail.",
      "Set [member source_scene] and press Bake Crowd, or set [member library] to a file from "
      "[code]tactus bake --crowd[/code]. Then call [method add_member] or [method add_members].\n"
      "The vertex shader finds each member's frame from the clock, so one that only plays on costs "
      "nothing but its culling. As in [TactusPlayer], times are physics ticks, and fractions are "
      "fixed-point integers, where 65536 is 1.0. Transforms are relative to this node.");
  for (const auto bind_part : {bind_crowd_settings, bind_crowd_members, bind_crowd_commands,
                               bind_crowd_queries, bind_crowd_drawing}) {
    bind_part(binder);
  }
  binder.signal<std::int64_t, std::string, gd::Array>(
      "animation_event", {"member", "name", "arguments"},
      "Emitted for each key that a member passes. A method key's name is "
      "[code]path:method[/code].");
  binder.signal<std::int64_t, std::string>(
      "animation_finished", {"member", "anim_name"},
      "Emitted when an animation that does not loop reaches its end.");
  binder.signal<std::int64_t, std::string>("animation_looped", {"member", "anim_name"},
                                           "Emitted when a loop wraps, or a ping-pong turns.");
  binder.method<&CrowdNode::take_packet>("_packet", {"packet"}, "");
}

}  // namespace tactus::godot
