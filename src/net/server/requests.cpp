#include "net/server/requests.hpp"

#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

/// Null if it has gone. It lasts until the World is next used.
const Controller* find_controller(WorldData& world, Entity entity, std::string_view name) {
  const Result<const StateRecord*> record = world.find(entity);
  if (!record) {
    return nullptr;
  }
  (*record)->unpack(world.state);
  const auto name_of = [&](const Controller& one) { return world.registry.controllers[one.name]; };
  const Controller* found = std::ranges::find(world.state.controllers, name, name_of);
  return found != world.state.controllers.end() ? found : nullptr;
}

/// A play from an earlier tick would skip its first keys, so it seeks through them instead.
std::optional<Answer::Granted> catch_up_with_owner(WorldData& world, Entity entity,
                                                   std::string_view name, Tick late) {
  const Controller* controller = find_controller(world, entity, name);
  if (controller == nullptr || !controller->is_playing()) {
    return std::nullopt;
  }
  const PlayInstance play = controller->play;
  const Playhead playhead = present_at(*controller, world.now).playhead;
  const Fixed position = playhead.position() + late * velocity_of(*controller, playhead.rate);
  Answer::Granted granted{play.played_at, play.ordinal};
  if (late > 0 && end_tick(world) && give_command(world, entity, name, Seek{position, true})) {
    granted.added_passes = 2;
  }
  return granted;
}

}  // namespace

std::optional<Answer::Granted> serve_request(const WireRequest& request, Connection& from,
                                             ReplicationTable& table, const ServerOptions& options,
                                             const Callback<Server::Judge>& judge) {
  const Address address = address_of(request.key);
  const auto is_allowed = [&] {
    const View* view = from.outbox().find(request.key);
    return view != nullptr && view->generation == request.generation && table.find(address) &&
           (*table.find(address.id))->owner == from.id() &&
           options.policy.authority_of(request.controller) == Authority::predicted;
  };
  const Command command = request.whole_command();

  // Asked twice, since the judge may have changed anything.
  if (!is_allowed() || !judge || !judge(Request{from.id(), address, request.controller, command}) ||
      !is_allowed()) {
    return std::nullopt;
  }
  const ReplicatedEntity& replicated = **table.find(address);
  WorldData& world = replicated.world();
  const KeepAlive alive(world);
  const Entity entity = replicated.entity();
  std::optional<Answer::Granted> granted;
  if (give_command(world, entity, request.controller, command) &&
      (std::holds_alternative<Play>(command) || std::holds_alternative<Trigger>(command))) {
    const Tick late = std::clamp<Tick>(world.now - request.tick, 0, options.max_backdating);
    granted = catch_up_with_owner(world, entity, request.controller, late);
  }
  static_cast<void>(end_tick(world));
  return granted;
}

}  // namespace tactus::detail
