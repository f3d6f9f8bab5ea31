#include "debug/recorder.hpp"

#include "errors.hpp"
#include "player/player.hpp"

namespace tactus::godot {
namespace {

constexpr std::size_t max_waiting_entries = 64;

/// In the order of EventKind.
constexpr std::array event_kinds{"key",    "sound", "reset", "loop",
                                 "finish", "enter", "exit",  "start"};

/// "Sword:hit(3, left)"
std::string describe_key(const Event& event, const ConstantReader& constants) {
  std::string arguments;
  // An argument that cannot be read is reported when the event is delivered.
  static_cast<void>(fault_of([&] {
    for (const gd::Variant& argument : constants.read_arguments(event.arguments)) {
      arguments += (arguments.empty() ? "" : ", ") + argument.text();
    }
  }));
  const std::string_view name = event.name.substr(event.name.starts_with(".:") ? 2 : 0);
  return words(name, '(', arguments, ')');
}

std::string describe_event(const Event& event, const ConstantReader& constants) {
  switch (event.kind) {
    case EventKind::key:
    case EventKind::reset:
      return describe_key(event, constants);
    case EventKind::sound:
    case EventKind::enter:
    case EventKind::exit:
      return std::string(event.name);
    default:
      return std::string(event.clip);
  }
}

}  // namespace

void PlayerRecord::add_entry(Entry entry) {
  if (entries.size() == max_waiting_entries) {
    entries.pop_front();
  }
  entries.push_back(std::move(entry));
}

void PlayerRecord::add_correction(Tick tick, std::string text) {
  ++corrections;
  add_entry({tick, "correction", std::move(text)});
}

StateLog& PlayerRecord::states_from(Source new_source, std::uint64_t new_key,
                                    const PlayerInstance& instance) {
  if (source != new_source || key != new_key) {
    source = new_source;
    key = new_key;
    states.restart();
  }
  library = instance.compiled();
  return states;
}

void Recorder::note_event(const Player& player, const PlayerInstance& instance,
                          const Event& event) {
  std::string text = describe_event(event, instance.compiled()->constants());
  if (event.controller != base_controller) {
    text = words(event.controller, ": ", text);
  }
  players[player.self().id()].add_entry(
      {event.tick, event_kinds[static_cast<std::size_t>(event.kind)], text, event.occasion});
}

StateLog* Recorder::rollback_log_of(const Player& player, PlayerInstance& instance) {
  if (instance.is_replicated() || player.is_freed() || !player.self().is_inside_tree()) {
    return nullptr;
  }
  instance.save_entity(state_);
  const Entity handle = player.placement.handle();
  return &players[player.self().id()].states_from(
      PlayerRecord::Source::rollback, std::uint64_t{handle.generation} << 32U | handle.index,
      instance);
}

void Recorder::note_save(const Player& player, PlayerInstance& instance) {
  StateLog* log = rollback_log_of(player, instance);
  if (log != nullptr && log->note_save(instance.now(), state_, instance.history())) {
    players[player.self().id()].add_correction(instance.now(), "a replay changed this tick");
  }
}

void Recorder::note_load(const Player& player, PlayerInstance& instance) {
  if (StateLog* log = rollback_log_of(player, instance)) {
    log->note_load(instance.now(), state_);
  }
}

void Recorder::note_sent(gd::ObjectId player, const PlayerInstance& instance, const Server& server,
                         NetId id) {
  // A script may have removed it during the update.
  if (server.save(id, state_)) {
    PlayerRecord& record = players[player];
    record.states_from(PlayerRecord::Source::server, id, instance)
        .add_final(instance.now(), state_);
    record.bytes = server.bytes_sent(id).value_or(0);
  }
}

void Recorder::note_received(gd::ObjectId player, const Client& client, NetId id,
                             std::span<const Correction> corrections) {
  PlayerRecord& record = players[player];
  record.bytes = client.bytes_received(id).value_or(0);
  for (const Correction& correction : corrections) {
    const std::string_view name =
        correction.controller.empty() ? correction.parameter : correction.controller;
    record.add_correction(client.now(), words(name.empty() ? "root motion" : name,
                                              correction.is_refusal ? ": refused" : ": changed"));
  }
}

}  // namespace tactus::godot
