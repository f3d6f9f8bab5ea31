// What a client does to its entities: commands for its own controllers, and predictions.

#include "net/client/client_data.hpp"
#include "playback/library/commands.hpp"
#include "playback/library/parameters.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/state/variable_bits.hpp"
#include "playback/step/machine.hpp"

namespace tactus {
namespace detail {
namespace {

/// Runs work(replica) at the client's tick, and then delivers what that has fired.
template <typename Work>
Result<void> with_replica(ClientData& client, Address address, Work work) {
  const KeepAlive alive(client);
  return client.find(address).and_then([&](Replica* replica) {
    client.replicas.prepare(key_of(address));
    Result<void> outcome = work(*replica);
    client.deliver();
    return outcome;
  });
}

/// Shows it at once, and sends it unless it changes nothing.
Result<void> predict(ClientData& client, Address address, Replica& replica, WireRequest request,
                     std::span<const ResolvedCommand> commands, std::uint32_t controller) {
  PredictionOutbox& outbox = client.uplink.predictions();
  request.entity = replica.handle();
  request.tick = floor(client.time);
  const std::uint64_t ticket = ++client.last_ticket;
  return outbox.check_room(request)
      .and_then([&] { return replica.predict(commands, controller, ticket); })
      .map([&](bool is_needed) {
        if (is_needed) {
          outbox.add(key_of(address), ticket, std::move(request));
        }
      });
}

/// While the server is limiting an input, the owner cannot know what it will make of a value. So it
/// only sends that, and shows the server's.
Result<void> predict(ClientData& client, Address address, Replica& replica, WireInput input,
                     std::span<const ResolvedCommand> commands, std::uint32_t controller = none) {
  PredictionOutbox& outbox = client.uplink.predictions();
  input.entity = replica.handle();
  input.tick = floor(client.time);
  const std::uint64_t ticket = ++client.last_ticket;
  const Result<bool> predicted =
      outbox.is_objected_to(input) ? true : replica.predict(commands, controller, ticket);
  return predicted.map([&](bool is_new) {
    is_new ? outbox.add(key_of(address), ticket, input) : outbox.add_repeat(key_of(address), input);
  });
}

Result<void> apply_to(ClientData& client, Address address, Replica& replica,
                      std::string_view controller, const Command& command) {
  const Authority authority = client.options.policy.authority_of(controller);
  if (authority == Authority::server) {
    return fail("controller " + quote(controller) + " is the server's");
  }
  std::vector<ResolvedCommand> resolved;
  const Result<std::uint32_t> name =
      store_command(command, replica.simulator().library(), resolved).and_then([&] {
        return client.names.registry.controllers.index_of(controller);
      });
  if (!name || authority == Authority::client) {
    return name.and_then([&](std::uint32_t index) { return replica.apply(resolved, index); });
  }
  const std::vector<std::string>& predicted = client.predicted_controllers;
  const auto place =
      static_cast<std::uint32_t>(std::ranges::find(predicted, controller) - predicted.begin());
  if (std::optional<WireInput> input = WireInput::of(command)) {
    input->index = place;
    return predict(client, address, replica, *input, resolved, *name);
  }
  std::optional<WireRequest> request = WireRequest::of(command);
  if (!request) {
    return fail("that command cannot be predicted");
  }
  request->controller = place;
  return predict(client, address, replica, std::move(*request), resolved, *name);
}

Result<void> refuse_input(std::string_view name) {
  return fail(quote(name) + " is not one of the policy's predicted inputs");
}

Result<void> predict_parameter(ClientData& client, Address address, std::string_view name,
                               std::span<const Fixed> given) {
  return with_replica(client, address, [&](Replica& replica) {
    const LibraryData& library = replica.simulator().library();
    return find_parameter(library, name, given.size()).and_then([&](std::uint32_t first) {
      if (!replica.simulator().is_predicted_parameter(first)) {
        return refuse_input(name);
      }
      // A vector goes whole, so that the server can limit its length.
      const ParameterSpan span = declared_span_of(library, first);
      WireInput input{.kind = Input::Kind::parameter, .index = span.first, .size = span.size};
      std::array<ResolvedCommand, 4> commands;
      for (std::uint32_t axis = 0; axis < span.size; ++axis) {
        const std::uint32_t index = span.first + axis;
        const bool is_given = index >= first && index - first < given.size();
        input.values[axis] = is_given ? library.parameters[index].grid.nearest(given[index - first])
                                      : read_parameter(library, replica.shown(), index);
        commands[axis] = ParameterValue{index, input.values[axis]};
      }
      return predict(client, address, replica, input, std::span(commands).first(span.size));
    });
  });
}

}  // namespace

Result<void> give_command(ClientData& client, Address address, std::string_view controller,
                          const Command& command) {
  return with_replica(client, address, [&](Replica& replica) {
    return apply_to(client, address, replica, controller, command);
  });
}

}  // namespace detail

Result<void> Client::apply(Address address, std::string_view controller, const Command& command) {
  return give_command(*data_, address, controller, command);
}

Result<void> Client::set_parameter(Address address, std::string_view name, Fixed value) {
  return detail::predict_parameter(*data_, address, name, std::array{value});
}

Result<void> Client::set_parameter(Address address, std::string_view name, const Vec2& value) {
  return detail::predict_parameter(*data_, address, name, std::array{value.x, value.y});
}

Result<void> Client::set_parameter(Address address, std::string_view name, const Vec3& value) {
  return detail::predict_parameter(*data_, address, name, std::array{value.x, value.y, value.z});
}

Result<void> Client::set_parameter(Address address, std::string_view name, const Quat& value) {
  return detail::predict_parameter(*data_, address, name,
                                   std::array{value.x, value.y, value.z, value.w});
}

Result<void> Client::request(Address address, std::string_view name, std::string_view choice) {
  return data_->find(address)
      .and_then([&](const detail::Replica* replica) {
        return find_choice(replica->simulator().library(), name, choice);
      })
      .and_then([&](Fixed value) { return set_parameter(address, name, value); });
}

Result<void> Client::set_variable(Address address, std::string_view name, molang::Number value) {
  detail::ClientData& client = *data_;
  return detail::with_replica(client, address, [&](detail::Replica& replica) {
    const detail::ShadowSimulator& simulator = replica.simulator();
    return find_variable(simulator.library(), name)
        .and_then([&](std::optional<std::size_t> slot) -> Result<void> {
          if (!slot) {
            return {};
          }
          if (!simulator.is_predicted_variable(*slot)) {
            return detail::refuse_input(name);
          }
          const auto index = static_cast<std::uint32_t>(*slot);
          const auto [coarse, finer] = detail::VariableBits::of(value);
          const detail::WireInput input{.kind = Input::Kind::variable,
                                        .index = index,
                                        .values = {coarse},
                                        .finer_bits = finer};
          const detail::ResolvedCommand command = detail::VariableValue{index, value};
          return detail::predict(client, address, replica, input, {&command, 1});
        });
  });
}

bool Client::is_predicted_input(Address address, std::string_view name) const {
  const Result<detail::Replica*> replica = data_->find(address);
  if (!replica) {
    return false;
  }
  const detail::ShadowSimulator& simulator = (*replica)->simulator();
  const detail::LibraryData& library = simulator.library();
  if (const std::optional<std::uint32_t> vector = library.vectors.find(name)) {
    return simulator.is_predicted_parameter(library.vectors[*vector].components.first);
  }
  if (const std::optional<std::uint32_t> parameter = library.parameters.find(name)) {
    return simulator.is_predicted_parameter(*parameter);
  }
  const std::optional<std::size_t> slot = find_variable(library, name).value_or(std::nullopt);
  return slot && simulator.is_predicted_variable(*slot);
}

}  // namespace tactus
