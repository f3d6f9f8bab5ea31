#include "handles.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

tactus_status tactus_world_create(int32_t tick_rate, tactus_tick history, tactus_world** world) {
  return create(world, [&] {
    return tactus_world{take(World::create({.tick_rate = tick_rate, .history = history}))};
  });
}

void tactus_world_free(tactus_world* world) {
  delete world;
}

tactus_status tactus_world_now(const tactus_world* world, tactus_tick* now) {
  return guard([&] { result(now) = world_of(world).now(); });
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
    const Entity spawned = take(world_of(world).spawn(library_of(library)));
    handle = {spawned.index, spawned.generation};
  });
}

tactus_status tactus_world_destroy(tactus_world* world, tactus_entity entity) {
  return guard([&] { take(world_of(world).destroy(from_c(entity))); });
}

tactus_status tactus_world_apply(tactus_world* world, tactus_entity entity, const char* controller,
                                 const tactus_command* command) {
  return guard([&] {
    take(world_of(world).apply(from_c(entity), require_text(controller, "the controller"),
                               from_c(require(command, "the command"))));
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
                                      Fixed::from_raw(value)));
  });
}

tactus_status tactus_world_set_variable_text(tactus_world* world, tactus_entity entity,
                                             const char* name, const char* value) {
  return guard([&] {
    const auto text = molang::Number::of_text(require_text(value, "the value"));
    take(world_of(world).set_variable(from_c(entity), require_text(name, "the name"), text));
  });
}

tactus_status tactus_to_model_space(const tactus_placement* placement, const tactus_vec3* point,
                                    tactus_vec3* out) {
  return guard([&] {
    result(out) = to_c(to_model_space(from_c(require(placement, "the placement")),
                                      from_c(require(point, "the point"))));
  });
}

tactus_status tactus_world_place(tactus_world* world, tactus_entity entity,
                                 const tactus_placement* placement, int32_t is_teleport) {
  return guard([&] {
    take(world_of(world).place(from_c(entity), from_c(require(placement, "the placement")),
                               is_teleport != 0 ? Arrival::teleported : Arrival::moved));
  });
}

tactus_status tactus_world_attach(tactus_world* world, tactus_entity entity, tactus_entity parent,
                                  const char* joint, const tactus_placement* offset) {
  return guard([&] {
    const auto [position, rotation, scale, axes] =
        offset != nullptr ? from_c(*offset) : Placement();
    if (axes != Placement().axes) {
      throw Failure{TACTUS_BAD_ARGUMENT, "an offset can have no axes"};
    }
    take(world_of(world).attach(
        from_c(entity),
        {from_c(parent), require_text(joint, "the joint"), {position, rotation, scale}}));
  });
}

tactus_status tactus_world_detach(tactus_world* world, tactus_entity entity,
                                  const tactus_placement* placement) {
  return guard([&] {
    take(world_of(world).detach(from_c(entity), from_c(require(placement, "the placement"))));
  });
}

tactus_status tactus_world_end_tick(tactus_world* world) {
  return guard([&] { take(world_of(world).end_tick()); });
}

tactus_status tactus_world_advance(tactus_world* world, tactus_tick tick) {
  return guard([&] { take(world_of(world).advance(tick)); });
}

tactus_status tactus_world_rewind(tactus_world* world, tactus_tick tick) {
  return guard([&] { take(world_of(world).rewind(tick)); });
}

tactus_status tactus_world_save(tactus_world* world, const void** bytes, size_t* size) {
  return guard([&] {
    World& own = world_of(world);
    own.save(world->saved);
    result(bytes) = world->saved.data();
    result(size) = world->saved.size();
  });
}

tactus_status tactus_world_load(tactus_world* world, const void* bytes, size_t size) {
  return guard([&] { take(world_of(world).load(require_bytes(bytes, size))); });
}

tactus_status tactus_world_checksum(tactus_world* world, uint64_t* checksum) {
  return guard([&] { result(checksum) = world_of(world).checksum(); });
}

tactus_status tactus_world_sample_at(const tactus_world* world, tactus_entity entity,
                                     tactus_fixed time, tactus_sample* sample) {
  return guard([&] {
    take(world_of(world).sample_at(from_c(entity), Fixed::from_raw(time), sample_of(sample)));
  });
}
