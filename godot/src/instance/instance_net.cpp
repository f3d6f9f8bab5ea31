// An instance's part in replication.

#include "errors.hpp"
#include "instance/player_instance.hpp"

namespace tactus::godot {

World& PlayerInstance::world_at(Tick tick) {
  is_served_ = true;
  if (now_ != tick) {
    // One that is paused or inactive has fallen behind. It must not jump, unless it is still.
    World& behind = world_to_change();
    or_refuse(is_at_rest_ && now_ < tick ? behind.advance(tick) : behind.shift_clock(tick));
    now_ = next_busy_tick_ = tick;
  }
  return world();
}

bool PlayerInstance::has_say_over(std::string_view modifier, std::string_view input) const {
  const NetPolicy* policy = replication.policy.get();
  const bool is_predicted = policy != nullptr && (policy->predicted_inputs.contains(modifier) ||
                                                  policy->predicted_inputs.contains(input));
  return is_predicted ? replication.is_owner : !remote_;
}

void PlayerInstance::prepare_for_command() {
  world_to_change();
  find_followers();
  is_at_rest_ = false;
}

void PlayerInstance::follow(std::unique_ptr<Remote> remote) {
  if (!remote && !remote_) {
    return;
  }
  if (!remote_) {
    // What its own animations have called is reset before the server's events, and is made again
    // by the load that ends this.
    std::vector<Fired> servers = std::exchange(events, {});
    world_to_change().save(own_state_);
    close();
    events.insert(events.end(), servers.begin(), servers.end());
  }
  remote_ = std::move(remote);
  now_ = next_busy_tick_ = remote_ ? remote_->client->now() : world_.now();
  is_at_rest_ = false;
  if (remote_) {
    const Scratch scratch;
    remote_->total = sample(scratch).motion_total();
  } else {
    load(own_state_);
  }
}

void PlayerInstance::catch_up_with_remote(bool is_paused, bool has_processed,
                                          std::span<const Correction> corrections) {
  remote_->is_paused = is_paused;
  now_ = remote_->client->now();
  is_at_rest_ = false;
  const Scratch scratch;
  remote_->move_to(sample(scratch).motion_total(), corrections, has_processed);
}

}  // namespace tactus::godot
