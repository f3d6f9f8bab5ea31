#include "debug/report.hpp"

#include "debug/active_nodes.hpp"
#include "net/replication_manager.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

/// The editor may yet ask about a desync of a player that has just gone.
constexpr int max_absences = 20;

// In the order of Occasion, and of PlayerRecord::Source.
constexpr std::array occasion_names{"", "replay", "undo", "cancel"};
constexpr std::array source_names{"", "rollback", "server", "client"};

std::int64_t number_of(gd::ObjectId id) {
  return static_cast<std::int64_t>(id);
}

const char* role_of(const PlayerInstance* instance, const PlayerRecord& record) {
  if (instance == nullptr || !instance->is_replicated()) {
    return record.source == PlayerRecord::Source::rollback ? "Rollback" : "Local";
  }
  if (!instance->replication.is_on_client) {
    return "Server";
  }
  if (instance->is_out_of_range()) {
    return "Out of range";
  }
  return instance->replication.is_owner ? "Owner" : "Client";
}

gd::Dictionary describe_entry(const PlayerRecord::Entry& entry) {
  return {{"tick", entry.tick},
          {"kind", entry.kind},
          {"text", entry.text},
          {"occasion", occasion_names[static_cast<std::size_t>(entry.occasion)]}};
}

gd::Dictionary take_states(PlayerRecord& record) {
  const StateLog::Hashes taken = record.states.take_hashes();
  return {{"source", source_names[static_cast<std::size_t>(record.source)]},
          {"key", static_cast<std::int64_t>(record.key)},
          {"restarts", record.states.restarts()},
          {"ticks", gd::PackedInt64Array(taken.ticks)},
          {"hashes", gd::PackedInt64Array(taken.hashes)}};
}

/// It leaves out the fields that the player has no value for.
gd::Dictionary take_player(const Player& player, PlayerRecord& record) {
  PlayerInstance* instance = player.present_instance().get();
  gd::Dictionary fields{
      {"id", number_of(player.self().id())},
      {"path", player.describe()},
      {"role", role_of(instance, record)},
      {"corrections", std::exchange(record.corrections, 0)},
      {"entries", gd::array_of(std::exchange(record.entries, {}), describe_entry)}};
  if (instance == nullptr) {
    return fields;
  }
  const Scratch scratch;
  fields.set("tick", instance->now());
  fields.set("playing", summarize_clips(instance->sample(scratch)));
  if (record.source != PlayerRecord::Source::none) {
    fields.set("states", take_states(record));
  }
  if (instance->is_replicated() && !instance->is_out_of_range()) {
    fields.set("link", number_of(record.link));
    fields.set("bytes", static_cast<std::int64_t>(record.bytes));
  }
  if (const Remote* remote = instance->remote()) {
    fields.set("delay", to_double(remote->client->delay()));
  } else if (const std::optional<Tick> length = record.states.last_replay_length()) {
    fields.set("delay", static_cast<double>(*length));
  }
  return fields;
}

gd::Dictionary describe_links(Recorder& recorder) {
  gd::Dictionary links;
  std::erase_if(recorder.bytes_received, [](const auto& link) { return !gd::Node(link.first); });
  for (const auto& [id, received] : recorder.bytes_received) {
    const gd::Instance<ReplicationManager> manager(id);
    if (manager->role() == nullptr || !manager.is_inside_tree() ||
        connection_of(manager.get_multiplayer()) == gd::ObjectId()) {
      continue;
    }
    auto fields = manager.call("get_traffic").as<gd::Dictionary>();
    fields.set("bytes_received", static_cast<std::int64_t>(received));
    fields.set("peer", manager.get_multiplayer().call("get_unique_id"));
    fields.set("peers", manager.get_multiplayer().call("get_peers"));
    links.set(number_of(id), fields);
  }
  return links;
}

}  // namespace

gd::Dictionary take_report(Recorder& recorder, gd::ObjectId selected) {
  for (auto& [id, record] : recorder.players) {
    ++record.absences;
  }
  std::vector<gd::Variant> players;
  gd::Array nodes;
  for (const std::shared_ptr<PlayerGroup>& group : PlayerGroup::all()) {
    for (const auto& [handle, player] : group->players()) {
      const gd::ObjectId id = player->self().id();
      PlayerRecord& record = recorder.players[id];
      record.absences = 0;
      players.emplace_back(take_player(*player, record));
      if (id == selected && player->has_instance()) {
        PlayerInstance& instance = *player->present_instance();
        const Scratch scratch;
        nodes = list_active_nodes(instance.sample(scratch), *instance.compiled());
      }
    }
  }
  std::erase_if(recorder.players,
                [](const auto& player) { return player.second.absences > max_absences; });
  return {{"players", gd::Array(players)},
          {"links", describe_links(recorder)},
          {"selected", number_of(selected)},
          {"nodes", nodes}};
}

}  // namespace tactus::godot
