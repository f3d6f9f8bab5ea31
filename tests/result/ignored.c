/* Each line that ends in "ignored" must get a warning, and no other may. */

#include "tactus/tactus.h"

void ignore(tactus_world* world) {
  tactus_world_end_tick(world);  // ignored
  (void)tactus_world_end_tick(world);
  tactus_world_free(world);
}
