// A World's entities and its clock.

#include "tactus/playback/world.hpp"

#include "playback/nodes/nesting.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/step/controller_stepper.hpp"
#include "playback/step/machine.hpp"
#include "playback/step/steady_tick.hpp"
#include "playback/world/world_data.hpp"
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

}  // namespace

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
