// What a Sample says of where its entity is.

#include "playback/placement/placement_inputs.hpp"
#include "playback/sample/sample_data.hpp"

namespace tactus {

std::optional<Placement> Sample::placement() const {
  using Inputs = detail::PlacementInputs;
  if (!data_->library || data_->given_placement) {
    return data_->given_placement;
  }
  const Inputs now(data_->library->data(), data_->state.parameters);
  const std::optional<Placement> from = now.placement();
  const Fixed share = data_->time - floor(data_->time);
  if (!from || share == 0 || !data_->next.is_known) {
    return from;
  }
  const Inputs next(data_->library->data(), data_->next.parameters);
  const std::optional<Placement> to = next.placement();
  return to && next[Inputs::jumps] == now[Inputs::jumps] ? lerp(*from, *to, share) : from;
}

void Sample::override_placement(const Placement& placement) {
  data_->given_placement = placement;
}

std::optional<Entity> Sample::parent() const {
  if (!data_->library || data_->given_parent) {
    return data_->given_parent;
  }
  const Entity own =
      detail::PlacementInputs(data_->library->data(), data_->state.parameters).parent();
  return own != Entity() ? std::optional(own) : std::nullopt;
}

std::optional<Mount> Sample::mount_on(const Library& parents) const {
  if (!parent()) {
    return std::nullopt;
  }
  const detail::PlacementInputs inputs(data_->library->data(), data_->state.parameters);
  const std::optional<Mount> base = find_mount(parents.data(), inputs.joint_id());
  const Offset own = inputs.offset();
  if (!base || base->offset == Offset()) {
    return base ? std::optional(Mount{base->joint, own}) : std::nullopt;
  }
  const auto& [position, rotation, scale] = base->offset;
  return Mount{base->joint,
               {position + rotate(rotation, own.position * scale),
                normalize(rotation) * normalize(own.rotation), scale * own.scale}};
}

}  // namespace tactus
