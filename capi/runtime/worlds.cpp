#include "runtime/commands.hpp"
#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

tactus_world_options default_world_options() {
  const WorldOptions usual;
  return {.tick_rate = usual.tick_rate,
          .start = usual.start,
          .history = usual.history,
          .cosmetic_window = usual.cosmetic_window,
          .seed = usual.seed};
}

}  // namespace

tactus_status tactus_world_create(int32_t tick_rate, tactus_tick history, tactus_world** world) {
  return create(world, [&] {
    return tactus_world{take(World::create({.tick_rate = tick_rate, .history = history}))};
  });
}

void tactus_world_options_init(tactus_world_options* options, size_t struct_size) {
  initialize(options, struct_size, default_world_options());
}

tactus_status tactus_world_create_with(const tactus_world_options* options, tactus_world** world) {
  return create(world, [&] {
    const tactus_world_options given = read_if_given(options, default_world_options());
    return tactus_world{take(World::create({.tick_rate = require_tick_rate(given.tick_rate),
                                            .start = given.start,
                                            .history = given.history,
                                            .cosmetic_window = given.cosmetic_window,
                                            .seed = given.seed}))};
  });
}

void tactus_world_free(tactus_world* world) {
  delete world;
}

tactus_status tactus_world_on_event(tactus_world* world, tactus_event_handler handler, void* user) {
  return guard([&] {
    take(world_of(world).on_event(handler != nullptr ? EventRelay(handler, user)
                                                     : World::Handler()));
  });
}

tactus_status tactus_world_add_library(tactus_world* world, const tactus_library* library) {
  return guard([&] { take(world_of(world).add_library(library_of(library))); });
}

tactus_status tactus_world_spawn(tactus_world* world, const tactus_library* library,
                                 tactus_entity* entity) {
  return guard([&] {
    tactus_entity& handle = result(entity);
    handle = entity_to_c(take(world_of(world).spawn(library_of(library))));
  });
}

tactus_status tactus_world_destroy(tactus_world* world, tactus_entity entity) {
  return guard([&] { take(world_of(world).destroy(from_c(entity))); });
}

tactus_status tactus_world_contains(const tactus_world* world, tactus_entity entity,
                                    int32_t* is_there) {
  return guard([&] { result(is_there) = to_c(world_of(world).contains(from_c(entity))); });
}

tactus_status tactus_world_entities(const tactus_world* world, tactus_entity* entities,
                                    size_t* count) {
  return guard([&] { write_list(entities, count, world_of(world).entities(), entity_to_c); });
}

tactus_status tactus_world_apply(tactus_world* world, tactus_entity entity, const char* controller,
                                 const tactus_command* command) {
  return tactus_world_apply_with(world, entity, controller, command, nullptr);
}

tactus_status tactus_world_apply_with(tactus_world* world, tactus_entity entity,
                                      const char* controller, const tactus_command* command,
                                      const tactus_command_details* details) {
  return guard([&] {
    take(world_of(world).apply(from_c(entity), require_text(controller, "the controller"),
                               CommandFromC(command, details).get()));
  });
}

tactus_status tactus_world_set_parameter(tactus_world* world, tactus_entity entity,
                                         const char* name, const tactus_fixed* values,
                                         size_t count) {
  return guard([&] {
    take(with_parameter_value(values, count, [&](const auto& value) {
      return world_of(world).set_parameter(from_c(entity), require_text(name, "the name"), value);
    }));
  });
}

tactus_status tactus_world_request(tactus_world* world, tactus_entity entity, const char* name,
                                   const char* choice) {
  return guard([&] {
    take(world_of(world).request(from_c(entity), require_text(name, "the name"),
                                 require_text(choice, "the choice")));
  });
}

tactus_status tactus_world_set_variable(tactus_world* world, tactus_entity entity, const char* name,
                                        tactus_fixed value) {
  return guard([&] {
    take(world_of(world).set_variable(from_c(entity), require_text(name, "the name"),
                                      from_c(value)));
  });
}

tactus_status tactus_world_set_variable_text(tactus_world* world, tactus_entity entity,
                                             const char* name, const char* value) {
  return guard([&] {
    const auto text = molang::Number::of_text(require_text(value, "the value"));
    take(world_of(world).set_variable(from_c(entity), require_text(name, "the name"), text));
  });
}

tactus_status tactus_world_place(tactus_world* world, tactus_entity entity,
                                 const tactus_placement* placement, int32_t is_teleport) {
  return guard([&] {
    take(world_of(world).place(from_c(entity), placement_from_c(placement),
                               is_teleport != 0 ? Arrival::teleported : Arrival::moved));
  });
}

tactus_status tactus_world_attach(tactus_world* world, tactus_entity entity, tactus_entity parent,
                                  const char* joint, const tactus_placement* offset) {
  return guard([&] {
    const auto [position, rotation, scale, axes] =
        offset != nullptr ? placement_from_c(offset) : Placement();
    if (axes != Placement().axes) {
      throw Failure{TACTUS_BAD_ARGUMENT, "an offset must not have axes"};
    }
    take(world_of(world).attach(
        from_c(entity),
        {from_c(parent), require_text(joint, "the joint"), {position, rotation, scale}}));
  });
}

tactus_status tactus_world_detach(tactus_world* world, tactus_entity entity,
                                  const tactus_placement* placement) {
  return guard([&] { take(world_of(world).detach(from_c(entity), placement_from_c(placement))); });
}

tactus_status tactus_world_now(const tactus_world* world, tactus_tick* now) {
  return guard([&] { result(now) = world_of(world).now(); });
}

tactus_status tactus_world_oldest(const tactus_world* world, tactus_tick* oldest) {
  return guard([&] { result(oldest) = world_of(world).oldest(); });
}

tactus_status tactus_world_next_busy_tick(const tactus_world* world, tactus_tick* tick) {
  return guard([&] { result(tick) = world_of(world).next_busy_tick(); });
}

tactus_status tactus_world_advance(tactus_world* world, tactus_tick tick) {
  return guard([&] { take(world_of(world).advance(tick)); });
}

tactus_status tactus_world_end_tick(tactus_world* world) {
  return guard([&] { take(world_of(world).end_tick()); });
}

tactus_status tactus_world_rewind(tactus_world* world, tactus_tick tick) {
  return guard([&] { take(world_of(world).rewind(tick)); });
}

tactus_status tactus_world_shift_clock(tactus_world* world, tactus_tick tick) {
  return guard([&] { take(world_of(world).shift_clock(tick)); });
}

tactus_status tactus_world_take_over_from(tactus_world* world, tactus_world* other) {
  return guard([&] { take(world_of(world).take_over_from(world_of(other))); });
}

tactus_status tactus_world_sample(const tactus_world* world, tactus_entity entity,
                                  tactus_sample* sample) {
  return guard([&] { take(world_of(world).sample(from_c(entity), sample_of(sample))); });
}

tactus_status tactus_world_sample_at(const tactus_world* world, tactus_entity entity,
                                     tactus_fixed time, tactus_sample* sample) {
  return guard(
      [&] { take(world_of(world).sample_at(from_c(entity), from_c(time), sample_of(sample))); });
}

tactus_status tactus_world_sample_view(const tactus_world* world, tactus_entity entity,
                                       const tactus_view* view, tactus_sample* sample) {
  return guard([&] {
    take(world_of(world).sample_at(from_c(entity), from_c(require(view, "the view")),
                                   sample_of(sample)));
  });
}
