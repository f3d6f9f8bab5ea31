#include "lifetime/c_game.hpp"

#include <array>
#include <utility>

#include <gtest/gtest.h>

#include "support/stored.hpp"

namespace tactus::test {
namespace {

constexpr std::uint32_t hero_id = 7;
constexpr std::uint32_t player_id = 1;

std::string copy_of(tactus_text text) {
  return {text.data, text.size};
}

tactus_command make_command(std::int64_t kind, const char* name = nullptr) {
  tactus_command command;
  tactus_command_init(&command, kind, name);
  return command;
}

tactus_command seek_with_events(tactus_tick position) {
  tactus_command command = make_command(TACTUS_SEEK);
  command.position = position * TACTUS_ONE;
  command.events = 1;
  return command;
}

}  // namespace

CGame::CGame() {
  for (int handle = 0; handle < handle_count; ++handle) {
    create(static_cast<Handle>(handle));
  }
}

CGame::~CGame() {
  for (int handle = 0; handle < handle_count; ++handle) {
    free(static_cast<Handle>(handle));
  }
}

void CGame::free(Handle handle) {
  switch (handle) {
    case Handle::pack:
      return tactus_pack_free(std::exchange(pack_, nullptr));
    case Handle::library:
      return tactus_library_free(std::exchange(library_, nullptr));
    case Handle::world:
      of_world_->is_freed = true;
      return tactus_world_free(std::exchange(world_, nullptr));
    case Handle::sample:
      return tactus_sample_free(std::exchange(sample_, nullptr));
    case Handle::pose:
      return tactus_pose_free(std::exchange(pose_, nullptr));
    case Handle::shapes:
      return tactus_hit_shapes_free(std::exchange(shapes_, nullptr));
    case Handle::server:
      of_server_->is_freed = true;
      return tactus_server_free(std::exchange(server_, nullptr));
    case Handle::client:
      of_client_->is_freed = true;
      return tactus_client_free(std::exchange(client_, nullptr));
  }
}

void CGame::replace(Handle handle) {
  free(handle);
  create(handle);
}

void CGame::create(Handle handle) {
  static const std::string bytes = read_stored(TESTS_FOLDER "/determinism/puppet-v1.tactus");
  const tactus_library_source source{pack_, nullptr};
  const tactus_hit_shape head{"head", {.kind = TACTUS_SPHERE, .radius = TACTUS_ONE}};
  const tactus_command walk = make_command(TACTUS_PLAY, "Walk");
  switch (handle) {
    case Handle::pack:
      return note(tactus_pack_from_bytes(bytes.data(), bytes.size(), &pack_));
    case Handle::library:
      return note(tactus_library_create("puppet", &source, 1, nullptr, 0, &library_));
    case Handle::world:
      of_world_ = &listeners_.emplace_back(Listener{this, "world"});
      note(tactus_world_create(60, 64, &world_));
      note(tactus_world_advance(world_, now_));
      note(tactus_world_spawn(world_, library_, &entity_));
      note(tactus_world_apply(world_, entity_, "legs", &walk));
      return note(tactus_world_on_event(world_, hear_event, of_world_));
    case Handle::sample:
      note(tactus_sample_create(&sample_));
      return note(tactus_world_sample_at(world_, entity_, now_ * TACTUS_ONE, sample_));
    case Handle::pose:
      return note(tactus_pose_create(library_, &pose_));
    case Handle::shapes:
      return note(tactus_hit_shapes_create(library_, &head, 1, &shapes_));
    case Handle::server:
    case Handle::client:
      return create_peer(handle);
  }
}

void CGame::create_peer(Handle handle) {
  const char* predicted = "arms";
  const char* own = "face";
  const tactus_terms terms{60, &library_, 1, &predicted, 1, &own, 1};
  if (handle == Handle::client) {
    of_client_ = &listeners_.emplace_back(Listener{this, "client"});
    note(tactus_client_create(&terms, 0, &client_));
    note(tactus_client_on_event(client_, hear_event, of_client_));
    return;
  }
  of_server_ = &listeners_.emplace_back(Listener{this, "server"});
  note(tactus_server_create(&terms, &server_));
  note(tactus_server_on_request(server_, judge, of_server_));
  note(tactus_server_track(server_, hero_id, world_, entity_));
  note(tactus_server_connect(server_, player_id));
  note(tactus_server_set_visible(server_, player_id, hero_id, 1));
  note(tactus_server_set_owner(server_, hero_id, player_id));
}

void CGame::set_callbacks(bool are_wanted) {
  const tactus_event_handler handler = are_wanted ? hear_event : nullptr;
  note(tactus_world_on_event(world_, handler, of_world_));
  note(tactus_client_on_event(client_, handler, of_client_));
  note(tactus_server_on_request(server_, are_wanted ? judge : nullptr, of_server_));
}

// Each callback reads what it was given after on_callback, which may have freed its source.

void CGame::hear_event(void* user, const tactus_event* event) {
  const Listener& listener = *static_cast<Listener*>(user);
  const auto describe = [&] {
    std::string text = copy_of(event->name) + copy_of(event->controller) + copy_of(event->clip);
    for (const tactus_value& value : std::span(event->arguments, event->argument_count)) {
      text += std::to_string(value.numbers[0]) + copy_of(value.text);
    }
    return text;
  };
  const std::string before = describe();
  listener.game->notify(listener, event->occasion == TACTUS_OCCASION_UNDO ? "undo" : "event");
  EXPECT_EQ(describe(), before);
}

std::int32_t CGame::judge(void* user, std::uint32_t /*client*/, std::uint32_t /*net_id*/,
                          const char* controller, const tactus_command* command) {
  const Listener& listener = *static_cast<Listener*>(user);
  listener.game->notify(listener, "judge");
  EXPECT_STREQ(controller, "arms");
  EXPECT_STREQ(command->name, "Walk");
  return 1;
}

void CGame::send_down(void* user, std::uint32_t /*client*/, const void* packet, std::size_t size) {
  const Listener& listener = *static_cast<Listener*>(user);
  CGame& game = *listener.game;
  game.notify(listener, "sender");
  const std::string copy(static_cast<const char*>(packet), size);
  game.note(tactus_client_receive(game.client_, copy.data(), size));
}

void CGame::send_up(void* user, std::uint32_t /*client*/, const void* packet, std::size_t size) {
  const Listener& listener = *static_cast<Listener*>(user);
  CGame& game = *listener.game;
  game.notify(listener, "sender");
  const std::string copy(static_cast<const char*>(packet), size);
  game.note(tactus_server_receive(game.server_, player_id, copy.data(), size));
}

void CGame::notify(const Listener& listener, const char* callback) {
  const std::string place = std::string(listener.name) + ' ' + callback + " in " + call_;
  EXPECT_FALSE(listener.is_freed) << place;
  if (on_callback) {
    on_callback(place);
  }
}

/// A handle that has been freed is null here, and one that has been replaced may be out of step.
void CGame::note(tactus_status status) {
  EXPECT_LE(status, TACTUS_REFUSED) << tactus_last_error();
  failures += status != TACTUS_OK ? 1 : 0;
}

void CGame::read_sample() {
  tactus_controller_status status{};
  tactus_value value{};
  tactus_vec3 position{};
  tactus_quat rotation{};
  note(tactus_sample_controller(sample_, "legs", &status));
  note(tactus_sample_property(sample_, "glow", &value));
  note(tactus_sample_motion_delta(sample_, &position, &rotation));
  note(tactus_pose_update(pose_, sample_));
  note(tactus_hit_shapes_place(shapes_, sample_, nullptr, nullptr, TACTUS_ONE));
  if (sample_ != nullptr && value.type != TACTUS_VALUE_NONE) {
    EXPECT_EQ(copy_of(status.clip), "Walk");
  }
}

void CGame::use_the_rest() {
  const tactus_vec3 origin{};
  const tactus_vec3 up{0, TACTUS_ONE, 0};
  tactus_clip_info clip{};
  tactus_hit hit{};
  std::array<tactus_transform, 10> transforms{};
  std::size_t count = transforms.size();
  note(tactus_pack_clip(pack_, 0, &clip));
  EXPECT_EQ(copy_of(clip.name), pack_ != nullptr ? "Walk" : "");
  note(tactus_world_add_library(world_, library_));
  note(tactus_pose_local_transforms(pose_, transforms.data(), &count));
  note(tactus_hit_shapes_raycast(shapes_, &origin, &up, 9 * TACTUS_ONE, &hit));
}

void CGame::run_tick() {
  read_sample();
  ++now_;
  call("advance", tactus_world_advance, world_, now_);
  call("server_update", tactus_server_update, server_, now_, send_down, of_server_);
  call("client_update", tactus_client_update, client_, now_ * TACTUS_ONE, send_up, of_client_);
  note(tactus_world_sample_at(world_, entity_, now_ * TACTUS_ONE, sample_));
  read_sample();

  // In turn, so that the sample is left with the World's text and with the client's.
  std::uint32_t id = 0;
  std::size_t count = 1;
  if (now_ % 2 == 0 && tactus_client_entities(client_, &id, &count) == TACTUS_OK && count == 1) {
    note(tactus_client_sample(client_, id, 0, sample_));
  }
  use_the_rest();
}

void CGame::run_script() {
  const auto run_ticks = [&](int count) {
    for (int tick = 0; tick < count; ++tick) {
      run_tick();
    }
  };
  const tactus_command walk = make_command(TACTUS_PLAY, "Walk");
  const tactus_command slash = make_command(TACTUS_PLAY, "Slash");
  const tactus_command seek = seek_with_events(7);
  run_ticks(4);

  call("client_apply", tactus_client_apply, client_, hero_id, "face", &slash);
  call("client_apply", tactus_client_apply, client_, hero_id, "face", &seek);
  call("client_apply", tactus_client_apply, client_, hero_id, "arms", &walk);
  run_ticks(3);

  call("apply", tactus_world_apply, world_, entity_, "tail", &walk);
  call("end_tick", tactus_world_end_tick, world_);
  run_ticks(1);

  // The seek passes a key with an undo, which a rewind runs and which leaving the clip resets.
  call("apply", tactus_world_apply, world_, entity_, "sword", &slash);
  call("apply", tactus_world_apply, world_, entity_, "sword", &seek);
  call("rewind", tactus_world_rewind, world_, now_ - 1);
  run_ticks(1);
  call("apply", tactus_world_apply, world_, entity_, "sword", &slash);
  run_ticks(4);
  call("destroy", tactus_world_destroy, world_, entity_);
}

}  // namespace tactus::test
