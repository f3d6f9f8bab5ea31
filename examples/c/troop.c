/* Bakes a model, gives it a graph, and poses a hundred of it in one call a frame.
 * Usage: troop MANNEQUIN_GLB */

#include <stdio.h>
#include <stdlib.h>
#include <tactus/c/bake.h>
#include <tactus/tactus.h>

enum { troop_size = 100 };

static void must(tactus_status status) {
  if (status != TACTUS_OK) {
    fprintf(stderr, "troop: %s\n", tactus_last_error());
    exit(EXIT_FAILURE);
  }
}

static tactus_library* make_library(const char* path) {
  tactus_model* model;
  tactus_pack* pack;
  must(tactus_model_import(&path, 1, NULL, &model));
  must(tactus_bake(model, NULL, &pack));
  tactus_model_free(model);

  const char* json =
      "{\"parameters\": [\"speed\"],"
      " \"graphs\": [{\"name\": \"gait\", \"nodes\": ["
      "   {\"name\": \"legs\", \"type\": \"blend_space_1d\", \"parameter\": \"speed\","
      "    \"points\": [{\"input\": \"Walk\", \"position\": 1},"
      "                 {\"input\": \"Run\", \"position\": 4}]}]}]}";
  const tactus_library_source source = {pack, NULL};
  tactus_library* library;
  must(tactus_library_create_from_json("soldier", &source, 1, json, &library));
  tactus_pack_free(pack);
  return library;
}

static size_t count_clips(const tactus_world* world, tactus_entity entity) {
  tactus_sample* sample;
  must(tactus_sample_create(&sample));
  must(tactus_world_sample(world, entity, sample));
  tactus_shown_clip clips[32] = {{.struct_size = sizeof clips[0]}};
  size_t count = 32;
  must(tactus_sample_clips(sample, clips, &count));
  tactus_sample_free(sample);
  return count;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("Usage: troop MANNEQUIN_GLB\n", stderr);
    return 2;
  }
  tactus_library* library = make_library(argv[1]);
  tactus_world* world;
  tactus_entity troop[troop_size];
  tactus_command play;
  must(tactus_world_create(60, 64, &world));
  tactus_command_init(&play, TACTUS_PLAY, "gait");
  for (int index = 0; index < troop_size; ++index) {
    const tactus_fixed speed = 4 * TACTUS_ONE * index / troop_size;
    must(tactus_world_spawn(world, library, &troop[index]));
    must(tactus_world_apply(world, troop[index], "base", &play));
    must(tactus_world_set_parameter(world, troop[index], "speed", &speed, 1));
  }

  tactus_pose* pose;
  tactus_library_info rig = {.struct_size = sizeof rig};
  must(tactus_pose_create(library, &pose));
  must(tactus_library_describe(library, &rig));
  tactus_pose_buffers buffers = {.struct_size = sizeof buffers};
  buffers.matrix_count = troop_size * rig.joint_count;
  buffers.matrices = malloc(buffers.matrix_count * sizeof(tactus_matrix));
  for (tactus_tick tick = 1; tick <= 60; ++tick) {
    must(tactus_world_advance(world, tick));
    must(tactus_world_pose(world, pose, troop, troop_size, TACTUS_DEFAULT, &buffers));
  }

  int64_t head;
  must(tactus_library_find_joint(library, "head", &head));
  if (head >= 0 && buffers.matrices != NULL) {
    printf("The first head is %.1f m up.\n", (double)buffers.matrices[head].rows[1][3]);
  }
  printf("The last soldier blends %zu clips.\n", count_clips(world, troop[troop_size - 1]));
  free(buffers.matrices);
  tactus_pose_free(pose);
  tactus_world_free(world);
  tactus_library_free(library);
  return EXIT_SUCCESS;
}
