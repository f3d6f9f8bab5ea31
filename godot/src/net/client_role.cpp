#include "debug/recorder.hpp"
#include "errors.hpp"
#include "net/role.hpp"
#include "project_settings.hpp"

namespace tactus::godot {
namespace {

class ClientRole : public Role {
 public:
  explicit ClientRole(const gd::Extends<gd::Node>& manager)
      : manager_(manager), policy_(std::make_shared<const NetPolicy>(net_policy())) {
    start_client();
  }

  ~ClientRole() override {
    client_->on_event(nullptr);
    client_->on_correction(nullptr);
    client_->on_events_lost(nullptr);
    client_->on_confirmed(nullptr);
  }

  void receive(std::int64_t peer, std::span<const std::byte> packet) override {
    if (peer == server_peer) {
      client_->receive(packet);
    }
  }

  void tick(std::span<const Member> members) override {
    ++frames_;
    members_.clear();
    for (const Member& member : members) {
      add_member(member);
    }
    // Until it has been welcomed, the server may have no TactusSyncHub to send to.
    has_been_welcomed_ |= !members_.empty();
    if (!has_been_welcomed_ || client_->status() == LinkStatus::refused) {
      return;
    }
    const auto send = [&](std::span<const std::byte> packet) {
      manager_.self().rpc_id(server_peer, "_packet", gd::PackedByteArray(packet));
    };
    follow_recorder();
    const Result<void> updated =
        client_->update(frames_, send, is_paused ? client_time() : std::nullopt);
    if (client_->status() == LinkStatus::timed_out) {
      // The engine is still connected, so the server has only stalled.
      close();
      start_client();
      return;
    }
    show_all();
    if (client_->status() == LinkStatus::refused) {
      or_refuse(updated);
    }
  }

  void remove(Sync& sync) override {
    if (sync.id) {
      members_.erase(*sync.id);
    }
  }

  void close() override {
    client_->disconnect();
    show_all();
    notifications_.clear();
  }

  [[nodiscard]] Fixed delay() const override { return client_->delay(); }
  [[nodiscard]] Traffic traffic() const override { return client_->traffic(); }

  [[nodiscard]] Result<std::uint64_t> checksum(NetId id) const override {
    return client_->checksum(id);
  }

  [[nodiscard]] std::optional<Fixed> client_time() const override {
    const bool is_known = client_->status() == LinkStatus::connected;
    return is_known ? std::optional(client_->time()) : std::nullopt;
  }

 private:
  /// What has come for an id. It waits for the TactusSync, whose welcome may be later.
  struct Notifications {
    std::vector<Event> events;
    std::vector<Correction> corrections;
    std::uint64_t events_lost = 0;
  };

  void start_client() {
    client_ = std::make_shared<Client>(or_refuse(
        Client::create({.tick_rate = tick_rate(), .policy = *policy_, .delay = client_delay()})));
    client_->on_event([this](Address address, const Event& event) {
      constexpr std::size_t max_waiting_events = 1024;
      Notifications& notifications = notifications_[address.id];
      if (notifications.events.size() < max_waiting_events || members_.contains(address.id)) {
        notifications.events.push_back(event);
      } else {
        notifications.events_lost += event.cosmetic ? 0 : 1;
      }
    });
    client_->on_correction([this](const Correction& correction) {
      notifications_[correction.address.id].corrections.push_back(correction);
    });
    client_->on_events_lost([this](Address address, std::uint64_t count) {
      notifications_[address.id].events_lost += count;
    });
  }

  /// A client works out its confirmed states only while they are asked for.
  void follow_recorder() {
    if (Recorder::active() == nullptr) {
      client_->on_confirmed(nullptr);
      return;
    }
    client_->on_confirmed([this](Address address, Tick tick, std::span<const std::byte> state) {
      const auto member = members_.find(address.id);
      if (Recorder* recorder = Recorder::active();
          recorder != nullptr && member != members_.end()) {
        recorder->players[member->second.player]
            .states_from(PlayerRecord::Source::client, address.id, *member->second.instance)
            .add_final(tick, state);
      }
    });
  }

  void show_all() {
    // All of them first, since one's script may use another.
    std::vector<std::pair<Member, Notifications>> shown;
    for (const auto& [id, member] : members_) {
      auto found = notifications_.extract(id);
      Notifications notifications = found ? std::move(found.mapped()) : Notifications();
      if (Recorder* recorder = Recorder::active()) {
        recorder->note_received(member.player, *client_, id, notifications.corrections);
      }
      if (follow(id, member, notifications)) {
        shown.emplace_back(member, std::move(notifications));
      }
    }
    std::erase_if(notifications_, [&](const auto& notifications) {
      return !client_->contains(notifications.first);
    });
    for (const auto& [member, notifications] : shown) {
      if (const gd::Instance<Sync> node(member.sync); node) {
        Sync& sync = *node;
        sync.keep_alive(
            [&, &given = notifications] { sync.report(given.corrections, given.events_lost); });
      }
      show(member);
    }
  }

  void add_member(const Member& member) {
    const gd::Instance<Sync> node(member.sync);
    Sync& sync = *node;
    const Library& library = member.instance->compiled()->library();
    or_refuse(client_->add_library(library));
    const bool is_new = sync.instance.lock() != member.instance;
    if (is_new) {
      // It keeps its id, since the resets of the old animations' calls are yet to come.
      const std::optional<NetId> id = sync.id;
      sync.forget_peers();
      sync.id = id;
      sync.instance = member.instance;
    }
    describe_to_instance(member, policy_);
    member.instance->replication.is_on_client = true;
    if (sync.id) {
      members_.emplace(*sync.id, member);
    }

    gd::Instance<Player>(member.player)->placement.forget_drawing();
    if (is_new || (!sync.is_welcomed && frames_ % (tick_rate() / 2 + 1) == 0)) {
      node.rpc_id(server_peer, "_announce", static_cast<std::int64_t>(library.simulation_hash()));
    }
  }

  /// Returns whether it has anything to show.
  bool follow(NetId id, const Member& member, const Notifications& notifications) {
    PlayerInstance& instance = *member.instance;
    const gd::Instance<Sync> node(member.sync);
    for (const Event& event : notifications.events) {
      instance.events.push_back({event});
    }
    const bool was_following = instance.remote() != nullptr;
    if (!client_->contains(id) || !node || !node->is_welcomed) {
      instance.follow(nullptr);
      return was_following || !notifications.events.empty();
    }
    if (was_following) {
      const gd::Instance<Player> player(member.player);
      instance.catch_up_with_remote(is_paused, !player || player.can_process(),
                                    notifications.corrections);
    } else {
      instance.follow(std::make_unique<Remote>(Remote{client_, policy_, id}));
    }
    return true;
  }

  const gd::Extends<gd::Node>& manager_;
  std::shared_ptr<const NetPolicy> policy_;
  std::shared_ptr<Client> client_;
  std::int64_t frames_ = 0;
  bool has_been_welcomed_ = false;

  /// Those that have been welcomed, as of the last tick.
  std::map<NetId, Member> members_;
  std::map<NetId, Notifications> notifications_;
};

}  // namespace

std::unique_ptr<Role> make_client_role(const gd::Extends<gd::Node>& manager) {
  // The server does so only once it has heard from the client, which the throttle may prevent.
  stop_throttling(manager.self().get_multiplayer(), server_peer);
  return std::make_unique<ClientRole>(manager);
}

}  // namespace tactus::godot
