// The commands, parameters and variables that a game gives a World.

#include "playback/library/commands.hpp"
#include "playback/library/parameters.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/world/world_data.hpp"
#include "playback/world/world_inputs.hpp"
#include "tactus/playback/world.hpp"

namespace tactus {
namespace detail {
namespace {

Result<void> defer_commands(WorldData& world, Step& step, std::uint32_t controller) {
  if (step.state.deferred.size() + world.resolved_commands.size() > limits::list_in_state) {
    return fail("handlers have given the entity " + std::to_string(limits::list_in_state) +
                " commands for one tick, which is the limit");
  }
  for (const ResolvedCommand& resolved : world.resolved_commands) {
    step.state.deferred.push_back({world.now + 1, controller, resolved});
  }
  step.changed = true;
  return {};
}

Result<void> apply_commands(WorldData& world, Step& step, std::uint32_t controller) {
  for (const ResolvedCommand& resolved : world.resolved_commands) {
    if (Result<void> applied = apply_command(step, {world.now, controller, resolved}); !applied) {
      step.events.clear();
      if (step.changed) {
        // The change log has the commands before this one, which are now being thrown away.
        world.mark_replaced(step.entity.index);
      }
      return applied;
    }
  }
  return {};
}

Result<void> run_commands(WorldData& world, std::uint32_t slot, std::uint32_t controller) {
  std::vector<ResolvedCommand>& commands = world.resolved_commands;
  const bool is_now = world.dispatcher.caller() == Dispatcher::Caller::game;
  if (is_now && controller == none) {
    const auto patched = static_cast<std::ptrdiff_t>(patch_entity_inputs(world, slot, commands));
    commands.erase(commands.begin(), commands.begin() + patched);
  }
  if (commands.empty()) {
    return {};
  }
  Step step = world.open(slot);
  return (is_now ? apply_commands(world, step, controller)
                 : defer_commands(world, step, controller))
      .map([&] {
        const bool is_input = is_now && step.events.empty() && is_controller_input(commands[0]);
        is_input ? world.close_after_input(step) : world.close(step);
      });
}

/// `store` puts checked commands in world.resolved_commands, and returns their controller.
template <typename Store>
Result<void> give_commands(WorldData& world, Entity entity, Store store) {
  const KeepAlive alive(world);
  const Result<const StateRecord*> found =
      world.check_caller("give commands", true).and_then([&] { return world.find(entity); });
  if (!found) {
    return fail(found.error());
  }
  const std::size_t known_names = world.registry.controllers.size();
  world.resolved_commands.clear();
  return store(world.registry.library(library_of((*found)->packed())))
      .and_then(
          [&](std::uint32_t controller) { return run_commands(world, entity.index, controller); })
      .map([&] {
        world.dispatcher.resume_from(world.now);
        world.dispatcher.flush();
      })
      .or_else([&](const Error& /*error*/) { world.registry.controllers.shrink_to(known_names); });
}

Result<void> set_components(WorldData& world, Entity entity, std::string_view name,
                            std::initializer_list<Fixed> components) {
  return give_commands(world, entity, [&](const LibraryData& library) {
    return find_parameter(library, name, components.size()).map([&](std::uint32_t parameter) {
      for (const Fixed component : components) {
        world.resolved_commands.emplace_back(ParameterValue{parameter++, component});
      }
      return none;
    });
  });
}

}  // namespace

Result<void> give_command(WorldData& world, Entity entity, std::string_view controller,
                          const Command& command) {
  return give_commands(world, entity, [&](const LibraryData& library) {
    return store_command(command, library, world.resolved_commands).and_then([&] {
      return world.registry.controllers.index_of(controller);
    });
  });
}

Result<void> give_entity_inputs(WorldData& world, Entity entity,
                                std::span<const ResolvedCommand> inputs) {
  return give_commands(world, entity, [&](const LibraryData& /*library*/) -> Result<std::uint32_t> {
    world.resolved_commands.assign(inputs.begin(), inputs.end());
    return none;
  });
}

Result<void> give_parameters(WorldData& world, Entity entity,
                             std::span<const ParameterValue> values) {
  return give_commands(world, entity, [&](const LibraryData& /*library*/) -> Result<std::uint32_t> {
    world.resolved_commands.assign(values.begin(), values.end());
    return none;
  });
}

}  // namespace detail

Result<void> World::apply(Entity entity, std::string_view controller, const Command& command) {
  return give_command(*data_, entity, controller, command);
}

Result<void> World::set_parameter(Entity entity, std::string_view name, Fixed value) {
  return detail::set_components(*data_, entity, name, {value});
}

Result<void> World::set_parameter(Entity entity, std::string_view name, const Vec2& value) {
  return detail::set_components(*data_, entity, name, {value.x, value.y});
}

Result<void> World::set_parameter(Entity entity, std::string_view name, const Vec3& value) {
  return detail::set_components(*data_, entity, name, {value.x, value.y, value.z});
}

Result<void> World::set_parameter(Entity entity, std::string_view name, const Quat& value) {
  return detail::set_components(*data_, entity, name, {value.x, value.y, value.z, value.w});
}

Result<void> World::request(Entity entity, std::string_view name, std::string_view choice) {
  return data_->find(entity)
      .and_then([&](const detail::StateRecord* record) {
        return find_choice(data_->registry.library(detail::library_of(record->packed())), name,
                           choice);
      })
      .and_then([&](Fixed value) { return set_parameter(entity, name, value); });
}

Result<void> World::set_variable(Entity entity, std::string_view name, molang::Number value) {
  return detail::give_commands(*data_, entity, [&](const detail::LibraryData& library) {
    return find_variable(library, name).map([&](std::optional<std::size_t> slot) {
      if (slot) {
        data_->resolved_commands.emplace_back(
            detail::VariableValue{static_cast<std::uint32_t>(*slot), value});
      }
      return detail::none;
    });
  });
}

}  // namespace tactus
