#include "tree/playback.hpp"

#include "player/player.hpp"
#include "tree/tree_values.hpp"

namespace tactus::godot {
namespace {

/// Calls work(instance), and keeps the player alive meanwhile.
template <typename Work>
void with_instance(const Playback& playback, Work work) {
  const gd::Instance<Player> player(playback.player);
  if (!player) {
    refuse("its player has been freed");
  }
  player->keep_alive([&] { player->with_inputs(work); });
}

/// Calls ask(request), where request(suffix, value) sets one of the machine's.
template <typename Ask>
void with_requests(const Playback& playback, Ask ask) {
  if (playback.is_group) {
    refuse("a grouped machine is driven by its parent, with a path such as \"Group/State\"");
  }
  with_instance(playback, [&](PlayerInstance& instance) {
    const auto choices = instance.compiled()->library().choices_of(playback.node);
    if (!choices.empty()) {
      ask(choices, [&](const char* suffix, Fixed value) {
        instance.set_request(playback.node + suffix, value);
      });
    }
  });
}

void travel(Playback& playback, const std::string& state, bool restarts_on_teleport) {
  with_requests(playback, [&](const auto& choices, const auto& request) {
    request("", request_for(choices, state) * (restarts_on_teleport ? 1 : -1));
    request(":stop", 0);
  });
}

void start(Playback& playback, const std::string& state, bool restarts) {
  with_requests(playback, [&](const auto& choices, const auto& request) {
    request(":start", request_for(choices, state) * (restarts ? 1 : -1));
    request("", 0);
    request(":stop", 0);
  });
}

void skip_wait(Playback& playback) {
  with_requests(playback,
                [](const auto& /*choices*/, const auto& request) { request(":next", 1); });
}

void stop(Playback& playback) {
  with_requests(playback,
                [](const auto& /*choices*/, const auto& request) { request(":stop", 1); });
}

/// Returns read(instance, sample).
template <typename Read>
auto read_sample(const Playback& playback, Read read) {
  std::invoke_result_t<Read, PlayerInstance&, Sample&> result{};
  with_instance(playback, [&](PlayerInstance& instance) {
    const Scratch scratch;
    result = read(instance, instance.sample(scratch));
  });
  return result;
}

/// Returns read(status).
template <typename Read>
auto read_status(const Playback& playback, Read read) {
  return read_sample(playback, [&](PlayerInstance& /*instance*/, const Sample& sample) {
    return read(sample.node(playback.node).value_or(NodeStatus()));
  });
}

bool is_playing(Playback& playback) {
  return read_status(playback, [](const NodeStatus& status) { return status.is_active; });
}

template <auto Field>
std::string get_state(Playback& playback) {
  return read_status(playback, [](const NodeStatus& status) { return std::string(status.*Field); });
}

gd::Array get_travel_path(Playback& playback) {
  return read_status(playback, [](const NodeStatus& status) {
    return gd::array_of(status.route, [](std::string_view state) { return gd::StringName(state); });
  });
}

template <auto Field>
double get_fade(Playback& playback) {
  return read_sample(playback, [&](PlayerInstance& instance, const Sample& sample) {
    return to_seconds(instance, sample.node(playback.node).value_or(NodeStatus()).*Field);
  });
}

template <auto Field>
double get_time(Playback& playback) {
  return read_sample(playback, [&](PlayerInstance& instance, const Sample& sample) {
    return to_seconds(instance, sample.node_times(playback.node).value_or(NodeTimes()).*Field);
  });
}

}  // namespace

std::string Playback::describe() const {
  const gd::Node owner(player);
  return words(owner ? describe_node(owner) : "a freed player", ", ", TreeProperties::path_of(node),
               "/playback");
}

void Playback::bind() {
  auto binder = gd::ClassBinder::add<Playback>(
      "Drives a state machine in a [TactusPlayer]'s tree.",
      "Get one with [code]player.get(\"parameters/playback\")[/code]. It has the methods and "
      "signals of [AnimationNodeStateMachinePlayback], with times in seconds. Requests take effect "
      "in the next step. They are part of the player's state, so they roll back and replicate.");
  binder.method<&travel>("travel", {"to_node", {"reset_on_teleport", true}},
                         "Goes to a state along the transitions. With no way there, it teleports.");
  binder.method<&start>("start", {"node", {"reset", true}}, "Goes straight to a state.");
  binder.method<&skip_wait>("next", {}, "Takes the next transition without waiting for it.");
  binder.method<&stop>("stop", {}, "Stops the machine.");
  binder.method<&is_playing>("is_playing", {}, "Returns whether it has started and not stopped.");
  binder.method<&get_state<&NodeStatus::state>>("get_current_node", {},
                                                "Returns the present state.");
  binder.method<&get_time<&NodeTimes::position>>("get_current_play_position", {},
                                                 "Returns how far the present state has played.");
  binder.method<&get_time<&NodeTimes::length>>("get_current_length", {},
                                               "Returns the present state's length.");
  binder.method<&get_state<&NodeStatus::previous_state>>(
      "get_fading_from_node", {}, "Returns the state that is fading out, or an empty name.");
  binder.method<&get_time<&NodeTimes::previous_position>>(
      "get_fading_from_play_position", {},
      "Returns how far the state that is fading out has played.");
  binder.method<&get_time<&NodeTimes::previous_length>>(
      "get_fading_from_length", {}, "Returns the length of the state that is fading out.");
  binder.method<&get_fade<&NodeStatus::fade_position>>("get_fading_position", {},
                                                       "Returns how long it has been fading.");
  binder.method<&get_fade<&NodeStatus::fade_length>>("get_fading_length", {},
                                                     "Returns the length of the fade.");
  binder.method<&get_travel_path>("get_travel_path", {},
                                  "Returns the states that it has yet to travel through.");
  binder.signal<std::string>("state_started", {"state"}, "Emitted when a state starts.");
  binder.signal<std::string>("state_finished", {"state"}, "Emitted when a state has faded out.");
}

}  // namespace tactus::godot
