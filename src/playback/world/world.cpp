// A World's entities, commands and clock. world/world_saving.cpp has the rest.

#include "tactus/playback/world.hpp"

#include "playback/library/commands.hpp"
#include "playback/library/parameters.hpp"
#include "playback/nodes/nesting.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/sample/sample_data.hpp"
#include "playback/step/controller_stepper.hpp"
#include "playback/step/machine.hpp"
#include "playback/step/steady_tick.hpp"
#include "playback/world/world_data.hpp"
#include "playback/world/world_inputs.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus {
namespace detail {
namespace {

void wake(WorldData& world, std::uint32_t slot) {
  const StateRecord& record = world.history.present(slot);
  if (world.now < record.steady_until) {
    const bool fires = record.is_alive() && world.dispatcher.is_listening();
    const Tick event =
        fires ? run_steady_tick(world.event_context_of(slot), record.packed()) : never;
    world.schedule.set(slot, world.now, std::min(event, record.steady_until));
    return;
  }
  Step step = world.open(slot);
  run_tick(step);
  world.close(step);
  if (!step.state.deferred.empty()) {
    world.with_commands.push_back(step.entity);
  }
}

void run_due_entities(WorldData& world) {
  constexpr std::size_t fetch_ahead = 8;
  const std::vector<std::uint32_t>& woken = world.woken;
  world.schedule.take_due(world.now, world.woken);
  world.with_commands.clear();

  // In a loop of its own, the processor looks up many pages at once.
  for (const std::uint32_t slot : woken) {
    prefetch(&world.history.present(slot));
  }
  for (std::size_t index = 0; index < woken.size(); ++index) {
    prefetch_block(&world.history.present(woken[std::min(index + fetch_ahead, woken.size() - 1)]));
    world.history.present(woken[std::min(index + 1, woken.size() - 1)]).prefetch_rest();
    wake(world, woken[index]);
  }
  world.dispatcher.flush();
}

void run_deferred_commands(WorldData& world) {
  for (const Entity entity : world.with_commands) {
    if (world.history.present(entity.index).holds(entity)) {
      Step step = world.open(entity.index);
      apply_deferred(step);
      world.close(step);
    }
  }
  world.dispatcher.flush();
}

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

/// `store` puts checked commands in world.resolved_commands, and returns the controller that they
/// are for.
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

Result<void> sample_past(const WorldData& world, Entity entity, const ClientView& view,
                         SampleData& out) {
  return world.find_at(entity, view).map([&](const StateRecord* record) {
    const HistoryTime when = history_time_in(view, floor(view.time));
    out.fill(world.history.as_of(record, when, out.past_record), world.registry, view.time);
    world.read_next_inputs(entity, out.state, view, out.past_record, out.next);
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

Result<void> end_tick(WorldData& world) {
  const KeepAlive alive(world);
  return world.check_caller("end the tick", false).map([&] {
    world.dispatcher.resume_from(world.now);
    std::ranges::sort(world.starting);
    for (const std::uint32_t slot : world.starting) {
      if (slot < world.history.slot_count() && world.history.present(slot).is_alive()) {
        Step step = world.open(slot);
        fire_start_keys(step);
        world.close(step);
      }
    }
    world.starting.clear();
    world.dispatcher.flush();
  });
}

}  // namespace detail

Result<World> World::create(const WorldOptions& options) {
  if (options.tick_rate < 1 || options.tick_rate > limits::tick_rate) {
    return fail("the tick rate must be from 1 to " + std::to_string(limits::tick_rate));
  }
  if (options.start < -limits::tick || options.start > limits::tick) {
    return fail("the start must be within " + std::to_string(limits::tick) + " ticks of zero");
  }
  if (std::min(options.history, options.cosmetic_window) < 0 ||
      std::max(options.history, options.cosmetic_window) > limits::tick) {
    return fail("the history and the cosmetic window must be from 0 to " +
                std::to_string(limits::tick) + " ticks");
  }
  return World(std::make_unique<detail::WorldData>(options));
}

World::World(std::unique_ptr<detail::WorldData> data) : data_(std::move(data)) {}

World::World(World&& other) noexcept {
  *this = std::move(other);
}

World& World::operator=(World&& other) noexcept {
  std::unique_ptr<detail::WorldData> taken = std::move(other.data_);
  if (taken) {
    taken->note_owner(this);
  }
  replace_data(data_, std::move(taken));
  return *this;
}

World::~World() {
  replace_data(data_);
}

Tick World::now() const {
  return data_->now;
}

Tick World::oldest() const {
  return data_->oldest;
}

Result<void> World::on_event(Handler handler) {
  // The old handler may be all that owns this World.
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  return world.check_caller("replace itself", false).map([&] {
    world.dispatcher.set_handler(std::move(handler));

    // With no handler, entities sleep through their events.
    world.schedule.wake_all(world.now, world.history.slot_count());
  });
}

Result<void> World::add_library(const Library& library) {
  return data_->registry.index_of(library).map([](std::uint32_t /*index*/) {});
}

Result<Entity> World::spawn(const Library& library) {
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  const detail::History& history = world.history;
  const Result<std::uint32_t> index =
      world.check_caller("spawn", true).and_then([&] { return world.registry.index_of(library); });
  if (!index) {
    return fail(index.error());
  }
  // The lowest free slot depends on nothing but the state, so a replay gets the same handle.
  std::uint32_t& slot = world.first_free;
  while (slot < history.slot_count() && history.present(slot).is_alive()) {
    ++slot;
  }
  if (slot == limits::entities) {
    return fail("the world has " + std::to_string(slot) + " entities, which is the limit");
  }
  world.dispatcher.resume_from(world.now);
  const std::uint32_t last =
      slot < history.slot_count() ? history.present(slot).entity.generation : 0;
  const Entity entity{slot, std::max(last + 1, 1U)};
  clear_state(world.state);
  world.state.library = *index;
  detail::Step step{
      {world.registry.library(*index), *index, entity, world.now, world.dispatcher.events()},
      world.state,
      true};
  const std::uint64_t seed = hash_combine(hash_combine(world.seed, slot), entity.generation);
  if (step.library.seed_parameter != detail::none) {
    write_parameter(
        step, {step.library.seed_parameter, Fixed::from_raw(static_cast<std::uint32_t>(seed))});
  }
  if (step.library.nodes) {
    if (const Result<void> started =
            step.library.nodes->spawn(step, seed, world.registry.controllers);
        !started) {
      return fail(started.error());
    }
  }
  world.close(step);
  return entity;
}

Result<void> World::destroy(Entity entity) {
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  return world.check_caller("destroy", true)
      .and_then([&] { return world.find(entity); })
      .map([&](const detail::StateRecord* /*record*/) {
        world.dispatcher.resume_from(world.now);
        detail::Step step = world.open(entity.index);
        for (detail::Controller& controller : step.state.controllers) {
          if (!is_dormant(step.library, step.state, controller, step.tick)) {
            leave_machine(step, controller);
            detail::ControllerStepper(step, controller).stop(0);
          }
        }
        world.write(entity, nullptr, detail::never);
        world.dispatcher.flush();
      });
}

bool World::contains(Entity entity) const {
  const detail::StateRecord* record = data_->history.find(entity.index, data_->now);
  return record != nullptr && record->holds(entity);
}

std::vector<Entity> World::entities() const {
  std::vector<Entity> alive;
  for (std::uint32_t slot = 0; slot < data_->history.slot_count(); ++slot) {
    if (const detail::StateRecord& record = data_->history.present(slot); record.is_alive()) {
      alive.push_back(record.entity);
    }
  }
  return alive;
}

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

Result<void> World::end_tick() {
  return detail::end_tick(*data_);
}

Result<void> World::advance(Tick tick) {
  detail::WorldData& world = *data_;
  const detail::KeepAlive alive(world);
  if (Result<void> allowed = world.check_caller("advance", false); !allowed) {
    return allowed;
  }
  if (tick < world.now || tick > limits::tick) {
    return fail("cannot advance to tick " + std::to_string(tick) + ": it must be from " +
                std::to_string(world.now) + ", the present, to " + std::to_string(limits::tick));
  }
  world.dispatcher.resume_from(world.now);
  while (world.now < tick) {
    const Tick due = std::min(world.schedule.earliest(), world.dispatcher.next_due());
    world.now = std::clamp(due, world.now + 1, tick);
    world.starting.clear();
    world.oldest = std::max(world.oldest, world.now - world.history_length);
    world.history.forget_through(world.oldest);
    // The logs outlast a load, which cuts the history short.
    world.dispatcher.forget_through(world.now - world.history_length);
    world.dispatcher.begin_tick(world.now);
    if (world.schedule.earliest() <= world.now) {
      detail::run_due_entities(world);
      detail::run_deferred_commands(world);
    }
  }
  return {};
}

Tick World::next_busy_tick() const {
  const detail::WorldData& world = *data_;
  const Tick due = std::min(world.schedule.earliest(), world.dispatcher.next_due());
  return world.dispatcher.has_load_waiting() ? world.now : std::max(due, world.now + 1);
}

Result<void> World::sample(Entity entity, Sample& out) const {
  return data_->find(entity).map([&](const detail::StateRecord* record) {
    out.data().fill(*record, data_->registry, data_->now);
  });
}

Result<void> World::sample_at(Entity entity, Fixed time, Sample& out) const {
  return detail::sample_past(*data_, entity, {time}, out.data());
}

Result<void> World::sample_at(Entity entity, const ClientView& view, Sample& out) const {
  const Tick tick = floor(view.time);
  if (view.confirmed > tick || tick > data_->now) {
    return detail::sample_past(*data_, entity, view, out.data());
  }
  // The client had run the entity on from there, and had none of the commands that came later.
  return detail::sample_past(*data_, entity, {view.confirmed, view.confirmed}, out.data())
      .and_then([&] {
        detail::SampleData& sample = out.data();
        const std::uint32_t library = sample.state.library;
        sample.state.deferred.clear();
        detail::Step step{{data_->registry.library(library), library, entity, view.confirmed,
                           sample.dropped_events},
                          sample.state};
        return catch_up(step, tick).map([&] { sample.derive(data_->registry, view.time); });
      });
}

Result<void> World::rewind(Tick tick) {
  if (Result<void> allowed = data_->check_caller("rewind", false); !allowed) {
    return allowed;
  }
  if (tick < data_->oldest || tick > data_->now) {
    return fail(data_->outside_history(std::to_string(tick)));
  }
  const detail::KeepAlive alive(*data_);
  data_->restore(tick);
  data_->dispatcher.resume_from(tick);
  return {};
}

std::size_t World::history_bytes() const {
  return data_->history.bytes() + data_->dispatcher.log_bytes();
}

}  // namespace tactus
