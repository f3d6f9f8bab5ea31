/* A server and a client in plain C. The client is told only the commands, and has the pose that the
 * server tests a hit against. Usage: duel MANNEQUIN_PACK */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus/tactus.h>

enum { hero_id = 7, client_id = 1, max_pack_bytes = 1 << 20 };

static void must(tactus_status status) {
  if (status != TACTUS_OK) {
    fprintf(stderr, "duel: %s\n", tactus_last_error());
    exit(EXIT_FAILURE);
  }
}

static tactus_library* load_library(const char* path) {
  static char bytes[max_pack_bytes];
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  tactus_pack* pack;
  tactus_library* library;
  must(tactus_pack_from_bytes(bytes, size, &pack));
  const tactus_library_source source = {pack, NULL};
  const tactus_mask upper_body = {"upper body", "chest", TACTUS_ONE};
  must(tactus_library_create("mannequin", &source, 1, &upper_body, 1, &library));
  tactus_pack_free(pack);
  return library;
}

static void print_event(void* who, const tactus_event* event) {
  printf("%s, tick %" PRId64 ": %.*s\n", (const char*)who, event->tick, (int)event->name.size,
         event->name.data);
}

/* A real game gives these to its transport. */
static void send_to_client(void* client, uint32_t id, const void* packet, size_t size) {
  (void)id;
  must(tactus_client_receive(client, packet, size));
}

static void send_to_server(void* server, uint32_t id, const void* packet, size_t size) {
  (void)id;
  must(tactus_server_receive(server, client_id, packet, size));
}

static void give_commands(tactus_world* world, tactus_entity hero, tactus_tick tick) {
  tactus_command command;
  if (tick == 1) {
    tactus_command_init(&command, TACTUS_PLAY, "Walk");
    must(tactus_world_apply(world, hero, "legs", &command));
    tactus_command_init(&command, TACTUS_CONFIGURE, "upper body");
    must(tactus_world_apply(world, hero, "arms", &command));
  } else if (tick == 70) {
    tactus_command_init(&command, TACTUS_PLAY, "Wave");
    command.fade_in = 8 * TACTUS_ONE;
    must(tactus_world_apply(world, hero, "arms", &command));
  }
  must(tactus_world_end_tick(world));
}

static uint64_t pose_checksum(const tactus_library* library, const tactus_sample* sample) {
  tactus_pose* pose;
  uint64_t checksum;
  must(tactus_pose_create(library, &pose));
  must(tactus_pose_update(pose, sample));
  must(tactus_pose_checksum(pose, &checksum));
  tactus_pose_free(pose);
  return checksum;
}

/* Drops a ray on the head. */
static int is_hit_from_above(const tactus_library* library, const tactus_sample* sample) {
  const tactus_hit_shape head = {"head", {.kind = TACTUS_SPHERE, .radius = TACTUS_ONE / 4}};
  const tactus_vec3 above = {0, 3 * TACTUS_ONE, 0};
  const tactus_vec3 down = {0, -TACTUS_ONE, 0};
  tactus_hit_shapes* shapes;
  tactus_hit hit;
  must(tactus_hit_shapes_create(library, &head, 1, &shapes));
  must(tactus_hit_shapes_place(shapes, sample, NULL, NULL, TACTUS_ONE));
  must(tactus_hit_shapes_raycast(shapes, &above, &down, 2 * TACTUS_ONE, &hit));
  tactus_hit_shapes_free(shapes);
  return hit.shape == 0;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("Usage: duel MANNEQUIN_PACK\n", stderr);
    return 2;
  }
  tactus_library* library = load_library(argv[1]);
  const tactus_library* libraries[] = {library};
  const tactus_terms terms = {.tick_rate = 60, .libraries = libraries, .library_count = 1};
  tactus_world* world;
  tactus_server* server;
  tactus_client* client;
  tactus_entity hero;
  must(tactus_world_create(60, 64, &world));
  must(tactus_server_create(&terms, &server));
  must(tactus_client_create(&terms, 2 * TACTUS_ONE, &client));
  must(tactus_world_on_event(world, print_event, "server"));
  must(tactus_client_on_event(client, print_event, "client"));
  must(tactus_world_spawn(world, library, &hero));
  must(tactus_server_track(server, hero_id, world, hero));
  must(tactus_server_connect(server, client_id));
  must(tactus_server_set_visible(server, client_id, hero_id, 1));

  for (tactus_tick tick = 1; tick <= 100; ++tick) {
    must(tactus_world_advance(world, tick));
    give_commands(world, hero, tick);
    must(tactus_server_update(server, tick, send_to_client, client));
    must(tactus_client_update(client, tick * TACTUS_ONE, send_to_server, server));
  }

  tactus_sample* sample;
  tactus_fixed time;
  must(tactus_sample_create(&sample));
  must(tactus_client_time(client, &time));
  must(tactus_client_sample(client, hero_id, time % TACTUS_ONE, sample));
  const uint64_t seen = pose_checksum(library, sample);

  /* The server looks back to what the client sees. */
  must(tactus_world_sample_at(world, hero, time, sample));
  const int agree = pose_checksum(library, sample) == seen;
  const int is_hit = is_hit_from_above(library, sample);
  printf("The poses %s, and the ray %s.\n", agree ? "agree" : "differ", is_hit ? "hits" : "misses");

  tactus_sample_free(sample);
  tactus_client_free(client);
  tactus_server_free(server);
  tactus_world_free(world);
  tactus_library_free(library);
  return agree && is_hit ? EXIT_SUCCESS : EXIT_FAILURE;
}
