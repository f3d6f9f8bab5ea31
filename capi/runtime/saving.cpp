#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"
#include "tactus/playback/sync_test.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_sync_test {
  SyncTest test;
};

tactus_status tactus_world_save(tactus_world* world, const void** bytes, size_t* size) {
  return tactus_world_save_with(world, nullptr, 0, bytes, size);
}

tactus_status tactus_world_save_with(tactus_world* world, const void* host_data, size_t host_size,
                                     const void** bytes, size_t* size) {
  return guard([&] {
    World& own = world_of(world);
    // Copied, since it may lie in the last save.
    const std::span given = require_bytes(host_data, host_size);
    world->host_data.assign(given.begin(), given.end());
    own.save(world->saved, world->host_data);
    lend(world->saved, bytes, size);
  });
}

tactus_status tactus_world_host_data(const tactus_world* world, const void* bytes, size_t size,
                                     const void** host_data, size_t* host_size) {
  return guard([&] {
    lend(world_of(world).host_data_of(require_bytes(bytes, size)), host_data, host_size);
  });
}

tactus_status tactus_world_load(tactus_world* world, const void* bytes, size_t size) {
  return guard([&] { take(world_of(world).load(require_bytes(bytes, size))); });
}

tactus_status tactus_world_checksum(tactus_world* world, uint64_t* checksum) {
  return guard([&] { result(checksum) = world_of(world).checksum(); });
}

tactus_status tactus_world_save_entity(tactus_world* world, tactus_entity entity,
                                       const void** bytes, size_t* size) {
  return guard([&] {
    World& own = world_of(world);
    take(own.save(from_c(entity), world->saved));
    lend(world->saved, bytes, size);
  });
}

tactus_status tactus_world_load_entity(tactus_world* world, tactus_entity entity, const void* bytes,
                                       size_t size) {
  return guard([&] { take(world_of(world).load(from_c(entity), require_bytes(bytes, size))); });
}

tactus_status tactus_world_entity_checksum(tactus_world* world, tactus_entity entity,
                                           uint64_t* checksum) {
  return guard([&] { result(checksum) = take(world_of(world).checksum(from_c(entity))); });
}

tactus_status tactus_world_history_bytes(const tactus_world* world, size_t* size) {
  return guard([&] { result(size) = world_of(world).history_bytes(); });
}

tactus_status tactus_world_compare(tactus_world* world, const void* bytes, size_t size,
                                   tactus_difference* difference) {
  return guard([&] {
    const std::optional<Difference> found =
        take(world_of(world).compare(require_bytes(bytes, size)));
    world->summary = found ? found->to_string() : "";
    const Difference& kept = world->difference = found.value_or(Difference());
    write(difference, {.controller = text_to_c(kept.controller),
                       .field = text_to_c(kept.field),
                       .saved = text_to_c(kept.saved),
                       .present = text_to_c(kept.present),
                       .summary = text_to_c(world->summary),
                       .entity = entity_to_c(kept.entity)});
  });
}

tactus_status tactus_sync_test_create(tactus_world* world, tactus_tick depth,
                                      tactus_simulator simulate, tactus_rewinder rewind, void* user,
                                      tactus_sync_test** test) {
  return create(test, [&] {
    require(simulate, "the simulator");
    SyncTest::Game game{.simulate = [simulate, user](Tick tick) -> Result<void> {
      if (simulate(user, tick) == 0) {
        return fail("the game failed in tick " + std::to_string(tick));
      }
      return {};
    }};
    if (rewind != nullptr) {
      game.rewind = [rewind, user](Tick tick) { rewind(user, tick); };
    }
    return tactus_sync_test{SyncTest(world_of(world), depth, std::move(game))};
  });
}

void tactus_sync_test_free(tactus_sync_test* test) {
  delete test;
}

tactus_status tactus_sync_test_step(tactus_sync_test* test) {
  return guard([&] { take(require(test, "the test").test.step()); });
}
