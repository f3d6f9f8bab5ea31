/* The C interface, for hosts that cannot use C++. It follows the C++ headers, which say more.
 *
 * A call that can fail returns a status, and leaves the cause for tactus_last_error(). Unless it
 * says otherwise, it then changes nothing. No exception leaves the library. Names are UTF-8 and end
 * with a zero.
 *
 * Whatever is created must be freed, in any order. Freeing null does nothing. A callback may free
 * anything, even the object that is calling it, which then makes no more callbacks. Any number of
 * threads may share a pack, a library or a tile set. The rest need one thread at a time.
 *
 * Where a call fills an array, `count` gives the room in it, and is set to the number of items.
 *
 * A struct that starts with `struct_size` can grow. If it also has an `init_mark`, start with its
 * init function. Otherwise set `struct_size` to its sizeof, and the fields that you do not use to
 * zero. In an array, set the first item's size, even where the call fills the array.
 *
 * Baking is in tactus/c/bake.h, and has a library of its own.
 */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include "tactus/c/base.h"
#include "tactus/c/client.h"
#include "tactus/c/command.h"
#include "tactus/c/crowd.h"
#include "tactus/c/hits.h"
#include "tactus/c/library.h"
#include "tactus/c/molang.h"
#include "tactus/c/numbers.h"
#include "tactus/c/pack.h"
#include "tactus/c/pose.h"
#include "tactus/c/sample.h"
#include "tactus/c/server.h"
#include "tactus/c/tiles.h"
#include "tactus/c/world.h"

#endif
