#include <set>

#include "debug/recorder.hpp"
#include "errors.hpp"
#include "net/role.hpp"
#include "project_settings.hpp"
#include "tactus/net/server.hpp"

namespace tactus::godot {
namespace {

class ServerRole : public Role {
 public:
  explicit ServerRole(const gd::Extends<gd::Node>& manager)
      : manager_(manager),
        policy_(std::make_shared<const NetPolicy>(net_policy())),
        server_(or_refuse(Server::create({.tick_rate = tick_rate(),
                                          .policy = *policy_,
                                          .packet_bytes = packet_bytes_for(manager.self())}))) {
    server_.on_request([this](const Request& request) { return check_request(request); });
    server_.on_input([this](const Input& input) { return check_input(input); });
  }

  void receive(std::int64_t peer, std::span<const std::byte> packet) override {
    const auto client = static_cast<ClientId>(peer);
    if (clients_.insert(client).second) {
      or_refuse(server_.connect(client));
      has_new_client_ = true;
      stop_throttling(manager_.self().get_multiplayer(), peer);
    }
    server_.receive(client, packet);
  }

  void tick(std::span<const Member> members) override {
    now_ = server_tick();
    drop_absent_clients();
    members_.clear();
    for (const Member& member : members) {
      add_member(member);
    }
    has_new_client_ = false;

    const Result<void> updated =
        server_.update(now_, [&](ClientId client, std::span<const std::byte> packet) {
          if (!manager_.is_freed()) {
            manager_.self().rpc_id(client, "_packet", gd::PackedByteArray(packet));
          }
        });
    if (Recorder* recorder = Recorder::active()) {
      for (const auto& [id, member] : members_) {
        recorder->note_sent(member.player, *member.instance, server_, id);
      }
    }
    for (const auto& [id, member] : std::exchange(commanded_, {})) {
      member.instance->prepare_for_command();
      if (const auto replaced = replaced_clips_.extract(id)) {
        announce_play(member, replaced.mapped());
      }
      show(member);
    }
    or_refuse(updated);
  }

  void remove(Sync& sync) override {
    if (sync.id) {
      server_.untrack(*sync.id);
    }
  }

  [[nodiscard]] Traffic traffic() const override { return server_.traffic(); }

  [[nodiscard]] Result<std::uint64_t> checksum(NetId id) const override {
    return server_.checksum(id);
  }

 private:
  void drop_absent_clients() {
    const gd::Variant peers = manager_.self().get_multiplayer().call("get_peers");
    present_ = gd::Variant(peers.as<gd::Array>()).as<gd::PackedInt64Array>();
    std::erase_if(clients_, [&](ClientId client) {
      const bool is_absent = !is_present(client) || server_.status(client) == LinkStatus::timed_out;
      if (is_absent) {
        server_.disconnect(client);
      }
      return is_absent;
    });
  }

  void add_member(const Member& member) {
    const gd::Instance<Sync> node(member.sync);
    Sync& sync = *node;
    World& world = member.instance->world_at(now_);
    describe_to_instance(member, policy_);
    const gd::Instance<Player> player(member.player);
    player->record_placement();
    player->placement.publish(*member.instance);

    // Never one that was used before, since a client may still have that one's node.
    sync.id = sync.id ? *sync.id : next_id_++;
    if (sync.instance.lock() != member.instance) {
      server_.untrack(*sync.id);
      or_refuse(server_.track(*sync.id, world, member.instance->entity()));
      sync.instance = member.instance;
      sync.has_new_viewers = true;
      sync.changed_at = now_;
    }
    if (now_ - sync.changed_at == tick_rate()) {
      warn_peers_that_differ(sync, member);
    }
    members_.emplace(*sync.id, member);
    static_cast<void>(
        server_.set_owner(*sync.id, static_cast<ClientId>(node.get_multiplayer_authority())));
    if (std::exchange(sync.has_new_viewers, false) || has_new_client_) {
      const std::uint64_t hash = member.instance->compiled()->library().simulation_hash();
      std::erase_if(sync.peers, [&](const auto& peer) { return !is_present(peer.first); });
      for (const auto& [peer, their_hash] : sync.peers) {
        // These fail for a peer whose first packet has yet to come, and are tried again then.
        static_cast<void>(server_.set_visible(static_cast<ClientId>(peer), *sync.id,
                                              their_hash == hash && sync.is_visible_to(peer)));
        static_cast<void>(
            server_.set_priority(*sync.id, sync.priority_for(peer), static_cast<ClientId>(peer)));
      }
    }
  }

  static void announce_play(const Member& member, const std::string& before) {
    if (const gd::Instance<Player> player(member.player); player) {
      Player& held = *player;
      const std::string clip(member.instance->status(base_controller).clip);
      held.guard(nullptr, [&] { held.announce_play(before, clip); });
    }
  }

  /// They have had time to make the same change as the server.
  void warn_peers_that_differ(Sync& sync, const Member& member) const {
    for (const auto& [peer, hash] : sync.peers) {
      if (hash != member.instance->compiled()->library().simulation_hash() && is_present(peer)) {
        sync.welcome(peer);
      }
    }
  }

  [[nodiscard]] bool is_present(std::int64_t peer) const {
    return std::ranges::count(present_.items(), peer) != 0;
  }

  /// `ask` is given the TactusSync, and returns whether the player may be changed.
  template <typename Ask>
  bool check(NetId id, std::string_view name, Ask ask) {
    const Member member = members_.at(id);
    bool is_approved = false;
    if (const gd::Instance<Sync> node(member.sync); node) {
      Sync& sync = *node;
      sync.keep_alive([&] { is_approved = ask(sync); });
    }
    if (is_approved) {
      member.instance->prepare_for_command();
      commanded_.emplace(id, member);
    } else if (Recorder* recorder = Recorder::active()) {
      recorder->players[member.player].add_correction(now_, words(name, ": refused"));
    }
    return is_approved;
  }

  bool check_request(const Request& request) {
    const NetId id = request.address.id;
    const bool is_approved =
        check(id, request.controller, [&](Sync& sync) { return sync.approves(request); });
    if (is_approved && request.controller == base_controller &&
        std::holds_alternative<Play>(request.command)) {
      replaced_clips_.emplace(id, members_.at(id).instance->status(base_controller).clip);
    }
    return is_approved;
  }

  bool check_input(const Input& input) {
    return check(input.address.id, input.name, [&](Sync& sync) { return sync.allows(input); });
  }

  const gd::Extends<gd::Node>& manager_;
  std::shared_ptr<const NetPolicy> policy_;
  Server server_;
  Tick now_ = 0;
  NetId next_id_ = 0;

  /// The engine's peers, and those of them that have spoken to the server.
  gd::PackedInt64Array present_;
  std::set<ClientId> clients_;
  bool has_new_client_ = false;

  // Of the current tick.
  std::map<NetId, Member> members_;
  std::map<NetId, Member> commanded_;

  /// What each player had before an owner's play.
  std::map<NetId, std::string> replaced_clips_;
};

}  // namespace

std::unique_ptr<Role> make_server_role(const gd::Extends<gd::Node>& manager) {
  return std::make_unique<ServerRole>(manager);
}

}  // namespace tactus::godot
