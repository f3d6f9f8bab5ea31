// Frees the C handles in any order, and from every callback. It is sharpest under ASan.

#include <array>
#include <bitset>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "lifetime/c_game.hpp"

namespace tactus::test {
namespace {

const std::set<std::string> callback_places{
    "world event in advance",         "world event in apply",
    "world event in end_tick",        "world event in destroy",
    "world event in server_update",   "world undo in rewind",
    "server judge in server_update",  "server sender in server_update",
    "client event in client_update",  "client event in client_apply",
    "client sender in client_update", "client undo in client_update"};

TEST(CHandles, TheScriptReachesEveryCallback) {
  std::set<std::string> reached;
  CGame game;
  game.on_callback = [&](const std::string& place) { reached.insert(place); };
  game.run_script();
  EXPECT_EQ(reached, callback_places);
  EXPECT_EQ(game.failures, 0) << tactus_last_error();
}

/// Runs the script once for each callback, and acts the first time that it comes.
void act_in_every_callback(const std::function<void(CGame&)>& act) {
  for (const std::string& wanted : callback_places) {
    SCOPED_TRACE(wanted);
    bool has_acted = false;
    CGame game;
    game.on_callback = [&](const std::string& place) {
      if (place == wanted && !std::exchange(has_acted, true)) {
        act(game);
      }
    };
    game.run_script();
    EXPECT_TRUE(has_acted);
  }
}

TEST(CHandles, EachCanBeFreedInEveryCallback) {
  for (int handle = 0; handle < handle_count; ++handle) {
    SCOPED_TRACE(handle);
    act_in_every_callback([&](CGame& game) { game.free(static_cast<Handle>(handle)); });
  }
}

TEST(CHandles, EachCanBeReplacedInEveryCallback) {
  for (int handle = 0; handle < handle_count; ++handle) {
    SCOPED_TRACE(handle);
    act_in_every_callback([&](CGame& game) { game.replace(static_cast<Handle>(handle)); });
  }
}

TEST(CHandles, AllCanBeFreedInEveryCallback) {
  act_in_every_callback([](CGame& game) {
    for (int handle = 0; handle < handle_count; ++handle) {
      game.free(static_cast<Handle>(handle));
    }
  });
}

TEST(CHandles, CallbacksCanBeReplacedOrRemovedInEveryCallback) {
  act_in_every_callback([](CGame& game) { game.set_callbacks(true); });
  act_in_every_callback([](CGame& game) { game.set_callbacks(false); });
}

// The 40,320 orders are made of 1,024 steps: a handle, freed after some set of the others. This
// runs each order that has a step which no earlier one had, and goes on playing after that step.
TEST(CHandles, CanBeFreedInEveryOrder) {
  std::array<int, handle_count> order{};
  std::iota(order.begin(), order.end(), 0);
  std::array<std::array<bool, handle_count>, 1 << handle_count> is_taken{};
  int steps = 0;
  do {
    std::bitset<handle_count> is_new;
    unsigned freed = 0;
    for (const int handle : order) {
      is_new[handle] = !std::exchange(is_taken[freed][handle], true);
      freed |= 1U << handle;
    }
    if (is_new.none()) {
      continue;
    }
    CGame game;
    for (int tick = 0; tick < 3 + steps % 2; ++tick) {
      game.run_tick();
    }
    ASSERT_EQ(game.failures, 0) << tactus_last_error();
    for (const int handle : order) {
      game.free(static_cast<Handle>(handle));
      if (is_new[handle]) {
        game.run_tick();
        ++steps;
      }
    }
  } while (std::next_permutation(order.begin(), order.end()));
  EXPECT_EQ(steps, 1024);
}

}  // namespace
}  // namespace tactus::test
