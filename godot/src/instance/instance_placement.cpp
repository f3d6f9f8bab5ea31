// An instance's part in attachments and hit queries.

#include <algorithm>

#include "errors.hpp"
#include "instance/player_instance.hpp"

namespace tactus::godot {

bool PlayerInstance::sample(const ClientView& view, Sample& out) {
  if (remote_) {
    const Fixed ahead = floor(view.time) == now_ ? view.time - now_ : 0;
    return remote_->client->sample(remote_->id, out, ahead).has_value();
  }
  const Tick oldest = world().oldest();
  if (view.time < oldest && now_ - oldest < history_) {
    return false;
  }
  const Fixed time = floor(view.time) > now_ ? now_ : std::max<Fixed>(view.time, oldest);
  return world_.sample_at(entity_, {time, std::max(view.confirmed, oldest)}, out).has_value();
}

void PlayerInstance::place(const Placement& placement, Arrival arrival) {
  if (!remote_) {
    or_refuse(world_to_change().place(entity_, placement, arrival));
  }
}

void PlayerInstance::attach(const Attachment& attachment, EntitySource& source, Entity handle) {
  if (!remote_) {
    or_refuse(world_to_change().attach(entity_, attachment, source, handle));
    is_attached_ = true;
  }
}

void PlayerInstance::detach(const Placement& placement) {
  if (!remote_) {
    or_refuse(world_to_change().detach(entity_, placement));
    is_attached_ = false;
  }
}

}  // namespace tactus::godot
