// What a server does with an owner's requests and inputs.

#include "net/server/server_data.hpp"
#include "playback/library/parameters.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/state/variable_bits.hpp"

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

/// Whether a command plays a clip that has root motion and that ends, or queues one in a chain.
bool plays_finite_motion(const Command& command, const LibraryData& library) {
  if (const auto* play = std::get_if<Play>(&command)) {
    const std::optional<std::uint32_t> index = library.clips.find(play->cue.clip);
    return index && library.clips[*index].travels &&
           play->cue.loop.value_or(library.clips[*index].tracks->loop) < LoopMode::loop;
  }
  const std::optional<std::uint32_t> chain = library.chains.find(std::get<Trigger>(command).chain);
  return chain && std::ranges::any_of(library.chains[*chain].cues, [&](const StoredCue& cue) {
           return library.clips[cue.playhead.clip].travels && cue.playhead.ends();
         });
}

/// Catching up skips ticks, and so would skip their root motion. So a play that has a distance to
/// cover starts from its beginning. A loop loses nothing, since it is also stopped that much later.
Tick backdating_of(const Command& command, Tick given_at, const ReplicatedEntity& replicated,
                   Tick max_backdating) {
  const bool plays =
      std::holds_alternative<Play>(command) || std::holds_alternative<Trigger>(command);
  if (!plays || plays_finite_motion(command, replicated.library())) {
    return 0;
  }
  return std::clamp<Tick>(replicated.world().now - given_at, 0, max_backdating);
}

/// A play from an earlier tick would skip its first keys, so it seeks through them instead.
void catch_up_with_owner(WorldData& world, Entity entity, std::string_view name, Tick late) {
  const Controller* controller = find_controller(world, entity, name);
  if (controller == nullptr || !controller->is_playing()) {
    return;
  }
  const Playhead playhead = present_at(*controller, world.now).playhead;
  const Fixed position = playhead.position() + late * velocity_of(*controller, playhead.rate);

  // They fail only if a handler has destroyed the entity.
  static_cast<void>(end_tick(world).and_then([&] {
    return give_command(world, entity, name, Seek{position, true});
  }));
}

/// Marks the changes that are made while it lasts as the owner's.
class ServingRequest {
 public:
  explicit ServingRequest(const ReplicatedEntity& replicated)
      : alive_(replicated.world()), change_log_(replicated.change_log()) {
    change_log_->is_serving_request = true;
  }
  ServingRequest(const ServingRequest&) = delete;
  ServingRequest& operator=(const ServingRequest&) = delete;
  ~ServingRequest() { change_log_->is_serving_request = false; }

 private:
  KeepAlive<WorldData> alive_;
  std::shared_ptr<ChangeLog> change_log_;
};

class PredictionApplier {
 public:
  PredictionApplier(ServerData& server, ServerData::Peer& peer)
      : server_(server), peer_(peer), connection_(peer.connection) {}

  void operator()(const PredictionInbox::NumberedRequest& request) {
    if (!grant(request.entity, request.controller, request.whole_command(), request.tick)) {
      connection_.predictions().refuse(request, connection_.outbox());
    }
  }

  void operator()(const WireInput& given) {
    WireInput input = given;
    const bool is_allowed = limit(input);
    if (is_allowed && given.is_repeat && input.values == given.values) {
      return;
    }
    if (!is_allowed || !apply(input)) {
      connection_.predictions().object(given, Notice::Kind::refused_input, connection_.outbox());
    } else if (input.values != given.values) {
      connection_.predictions().object(given, Notice::Kind::limited_input, connection_.outbox());
    }
  }

 private:
  /// Null unless the client owns it. Ask again after any callback, which may change anything.
  [[nodiscard]] const ReplicatedEntity* find_owned(Handle handle) const {
    const View* view = peer_.has_left ? nullptr : connection_.outbox().find(handle);
    const bool is_owned = view != nullptr && view->is_owned && view->source->is_alive();
    return is_owned && !view->source->has_new_library() ? view->source : nullptr;
  }

  bool grant(Handle handle, std::uint32_t controller, const Command& command, Tick tick) {
    const ReplicatedEntity* replicated = find_owned(handle);
    if (replicated == nullptr || controller >= server_.predicted_controllers.size()) {
      return false;
    }
    const std::string_view name = server_.predicted_controllers[controller];
    const Tick late = backdating_of(command, tick, *replicated, server_.options.max_backdating);
    const Request request{connection_.id(), replicated->address(), name, command, tick, late};

    // A weight cannot make a clip's keys or its motion come any sooner, so needs no approval.
    if (!std::holds_alternative<SetWeight>(command) &&
        (!server_.judge || !server_.judge(request))) {
      return false;
    }
    replicated = find_owned(handle);
    if (replicated == nullptr) {
      return false;
    }
    WorldData& world = replicated->world();
    const Entity entity = replicated->entity();
    const ServingRequest serving(*replicated);
    const bool is_given = give_command(world, entity, name, command).has_value();
    if (is_given && late > 0) {
      catch_up_with_owner(world, entity, name, late);
    }
    static_cast<void>(end_tick(world));
    return is_given;
  }

  /// Nothing unless an owner may set it.
  [[nodiscard]] std::optional<std::string_view> name_of(const WireInput& input,
                                                        const ReplicatedEntity& replicated) const {
    const LibraryData& library = replicated.library();
    const std::uint32_t index = input.index;
    if (input.kind == Input::Kind::parameter) {
      if (index >= library.parameters.size() ||
          !replicated.simulator().is_predicted_parameter(index)) {
        return std::nullopt;
      }
      const ParameterSpan span = declared_span_of(library, index);
      const bool is_whole = span.first == index && span.size == input.size;
      return is_whole ? std::optional(declared_name_of(library, index)) : std::nullopt;
    }
    if (input.kind == Input::Kind::variable) {
      const bool is_allowed =
          index < library.variables.size() && replicated.simulator().is_predicted_variable(index);
      return is_allowed ? std::optional<std::string_view>(library.variables[index].name)
                        : std::nullopt;
    }
    const std::vector<std::string>& controllers = server_.predicted_controllers;
    return index < controllers.size() ? std::optional<std::string_view>(controllers[index])
                                      : std::nullopt;
  }

  static void keep_in_range(WireInput& input, const LibraryData& library) {
    Fixed& first = input.values[0];
    if (input.kind == Input::Kind::weight) {
      first = std::clamp<Fixed>(first, -1, 1);
    } else if (input.kind == Input::Kind::rate || input.kind == Input::Kind::speed) {
      first = std::clamp<Fixed>(first, -limits::rate, limits::rate);
    } else if (input.kind == Input::Kind::parameter) {
      for (Fixed& value : std::span(input.values).first(input.size)) {
        value = library.parameters[input.index].grid.nearest(value);
      }
    }
  }

  /// Returns whether it may be applied.
  bool limit(WireInput& input) {
    const ReplicatedEntity* replicated = find_owned(input.entity);
    const auto name = replicated != nullptr ? name_of(input, *replicated) : std::nullopt;
    if (!name) {
      return false;
    }
    keep_in_range(input, replicated->library());
    if (!server_.limiter) {
      return true;
    }
    // The name is the library's, which the limiter may free.
    const Library library = replicated->simulator().library_handle();
    const Fixed asked = input.values[0];
    const bool is_allowed =
        server_.limiter(Input{connection_.id(), replicated->address(), input.kind, *name,
                              input.tick, std::span(input.values).first(input.size)});
    keep_in_range(input, library.data());
    input.finer_bits = input.values[0] == asked ? input.finer_bits : 0;
    return is_allowed;
  }

  bool apply(const WireInput& input) {
    if (input.kind < Input::Kind::parameter) {
      return grant(input.entity, input.index, input.command(), input.tick);
    }
    const ReplicatedEntity* replicated = find_owned(input.entity);
    std::array<ResolvedCommand, 4> commands;
    for (std::uint32_t axis = 0; axis < input.size; ++axis) {
      commands[axis] = ParameterValue{input.index + axis, input.values[axis]};
    }
    if (input.kind == Input::Kind::variable) {
      commands[0] =
          VariableValue{input.index, VariableBits{input.values[0], input.finer_bits}.value()};
    }
    return replicated != nullptr && give_entity_inputs(replicated->world(), replicated->entity(),
                                                       std::span(commands).first(input.size));
  }

  ServerData& server_;
  ServerData::Peer& peer_;
  Connection& connection_;
};

}  // namespace

void serve_predictions(ServerData& server, ServerData::Peer& peer) {
  PredictionInbox& inbox = peer.connection.predictions();
  for (const PredictionInbox::Prediction& prediction : inbox.take()) {
    std::visit(PredictionApplier(server, peer), prediction);
  }
  inbox.answer(peer.connection.outbox());
}

}  // namespace tactus::detail
