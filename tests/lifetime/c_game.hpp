#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>

#include "tactus/tactus.h"

namespace tactus::test {

enum class Handle : std::uint8_t { pack, library, world, sample, pose, shapes, server, client };
inline constexpr int handle_count = 8;

/// One of each C handle, joined up. Any can be freed or made again at any moment, and the game goes
/// on with the rest. It fails the test if one that has been freed makes a callback.
class CGame {
 public:
  CGame();
  CGame(const CGame&) = delete;
  CGame& operator=(const CGame&) = delete;
  ~CGame();

  void free(Handle handle);

  /// Frees it, and makes another if what that needs is still there.
  void replace(Handle handle);

  /// Gives the World, the server and the client new callbacks, or none.
  void set_callbacks(bool are_wanted);

  /// Runs a tick, and uses every handle that is left.
  void run_tick();

  /// Runs ticks with the commands that reach every callback from every call.
  void run_script();

  /// Called in each callback with its name and that of the call, as "judge in server_update".
  std::function<void(const std::string& place)> on_callback;

  /// How many calls have not returned TACTUS_OK.
  int failures = 0;

 private:
  /// What a callback gets for `user`.
  struct Listener {
    CGame* game = nullptr;
    const char* name = "";
    bool is_freed = false;
  };

  static void hear_event(void* user, const tactus_event* event);
  static std::int32_t judge(void* user, std::uint32_t client, std::uint32_t net_id,
                            const char* controller, const tactus_command* command);
  static void send_down(void* user, std::uint32_t client, const void* packet, std::size_t size);
  static void send_up(void* user, std::uint32_t client, const void* packet, std::size_t size);

  void create(Handle handle);
  void create_peer(Handle handle);
  void notify(const Listener& listener, const char* callback);
  void note(tactus_status status);
  void read_sample();
  void use_the_rest();

  template <typename Function, typename... Arguments>
  void call(const char* name, Function function, Arguments... arguments) {
    call_ = name;
    note(function(arguments...));
  }

  tactus_pack* pack_ = nullptr;
  tactus_library* library_ = nullptr;
  tactus_world* world_ = nullptr;
  tactus_sample* sample_ = nullptr;
  tactus_pose* pose_ = nullptr;
  tactus_hit_shapes* shapes_ = nullptr;
  tactus_server* server_ = nullptr;
  tactus_client* client_ = nullptr;
  tactus_entity entity_{};
  tactus_tick now_ = 0;
  const char* call_ = "";

  /// One for each World, server and client that there has been.
  std::deque<Listener> listeners_;
  Listener* of_world_ = nullptr;
  Listener* of_server_ = nullptr;
  Listener* of_client_ = nullptr;
};

}  // namespace tactus::test
