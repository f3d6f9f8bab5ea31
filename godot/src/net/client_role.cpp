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

  ~ClientRole() override { client_->on_event(nullptr); }

  void receive(std::int64_t peer, std::span<const std::byte> packet) override {
    if (peer == server_peer) {
      client_->receive(packet);
    }
  }

  void tick(std::span<const Member> members) override {
    ++frames_;
    instances_.clear();
    for (const Member& member : members) {
      add_member(member);
    }
    // Until it has been welcomed, the server may have no TactusSyncHub to send to.
    has_been_welcomed_ |= !instances_.empty();
    if (!has_been_welcomed_ || client_->status() == LinkStatus::refused) {
      return;
    }
    const auto send = [&](std::span<const std::byte> packet) {
      manager_.self().rpc_id(server_peer, "_packet", gd::PackedByteArray(packet));
    };
    const Result<void> updated =
        client_->update(frames_, send, is_paused ? client_time() : std::nullopt);
    if (client_->status() == LinkStatus::timed_out) {
      // The engine is still connected, so the server has only stalled.
      start_client();
    }
    // All of them first, since one's script may use another.
    for (const Member& member : members) {
      follow(member);
    }
    for (const Member& member : members) {
      if (member.instance->remote() != nullptr) {
        show(member);
      }
    }
    if (client_->status() == LinkStatus::refused) {
      or_refuse(updated);
    }
  }

  void remove(Sync& /*sync*/) override {}
  [[nodiscard]] Traffic traffic() const override { return client_->traffic(); }

  [[nodiscard]] Result<std::uint64_t> checksum(NetId id) const override {
    return client_->checksum(id);
  }

  [[nodiscard]] std::optional<Fixed> client_time() const override {
    const bool is_known = client_->status() == LinkStatus::connected;
    return is_known ? std::optional(client_->time()) : std::nullopt;
  }

 private:
  void start_client() {
    client_ = std::make_shared<Client>(or_refuse(
        Client::create({.tick_rate = tick_rate(), .policy = *policy_, .delay = client_delay()})));
    client_->on_event([this](Address address, const Event& event) {
      if (const auto found = instances_.find(address.id); found != instances_.end()) {
        found->second->events.push_back({event});
      }
    });
  }

  void add_member(const Member& member) {
    const gd::Instance<Sync> node(member.sync);
    Sync& sync = *node;
    const Library& library = member.instance->compiled()->library();
    or_refuse(client_->add_library(library));
    const bool is_new = sync.instance.lock() != member.instance;
    if (is_new) {
      sync.forget_peers();
      sync.instance = member.instance;
    }
    if (sync.id) {
      instances_[*sync.id] = member.instance;
    } else if (is_new || frames_ % (tick_rate() / 2 + 1) == 0) {
      node.rpc_id(server_peer, "_announce", static_cast<std::int64_t>(library.simulation_hash()));
    }
  }

  void follow(const Member& member) {
    const gd::Instance<Sync> sync(member.sync);
    PlayerInstance& instance = *member.instance;
    const bool is_in_range = sync && sync->id && client_->contains(*sync->id);
    if (is_in_range && instance.remote() == nullptr) {
      instance.follow(std::make_unique<Remote>(Remote{client_, policy_, *sync->id}));
    } else if (is_in_range) {
      instance.catch_up_with_remote(is_paused);
    } else if (instance.remote() != nullptr) {
      instance.follow(nullptr);
    }
  }

  const gd::Extends<gd::Node>& manager_;
  std::shared_ptr<const NetPolicy> policy_;
  std::shared_ptr<Client> client_;
  std::int64_t frames_ = 0;
  bool has_been_welcomed_ = false;
  std::map<NetId, std::shared_ptr<PlayerInstance>> instances_;
};

}  // namespace

std::unique_ptr<Role> make_client_role(const gd::Extends<gd::Node>& manager) {
  return std::make_unique<ClientRole>(manager);
}

}  // namespace tactus::godot
