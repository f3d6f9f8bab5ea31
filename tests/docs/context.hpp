#pragma once

// What the manual's C++ takes for granted.

#include <iostream>

#include <tactus/bake/bake.hpp>
#include <tactus/bake/crowd.hpp>
#include <tactus/bake/tiles.hpp>
#include <tactus/crowd/crowd.hpp>
#include <tactus/flipbook/clock.hpp>
#include <tactus/flipbook/frame_watch.hpp>
#include <tactus/flipbook/tile_set.hpp>
#include <tactus/import/import.hpp>
#include <tactus/import/model_folder.hpp>
#include <tactus/import/tile_importer.hpp>
#include <tactus/io/file.hpp>
#include <tactus/net/client.hpp>
#include <tactus/net/server.hpp>
#include <tactus/playback/character.hpp>
#include <tactus/playback/sync_test.hpp>
#include <tactus/pose/hit_scene.hpp>
#include <tactus/pose/poser.hpp>

extern tactus::source::Model model;
extern tactus::Baked baked;
extern std::vector<std::byte> bytes;
extern tactus::Pack pack;
extern tactus::Rig rig;
extern const tactus::Clip* walk;
extern const tactus::Clip* run;
extern const tactus::Clip* wave;
extern const tactus::Clip* breathe;
extern const tactus::Clip* flinch;
extern tactus::LibraryDefinition definition;
extern tactus::Library library;
extern tactus::Library knight;

extern tactus::World world;
extern tactus::Entity entity;
extern tactus::Entity hero;
extern tactus::Entity boss;
extern tactus::Entity sword;
extern tactus::Entity robot;
extern tactus::Entity target;
extern std::vector<tactus::Entity> visible;
extern std::vector<tactus::Matrix3x4<float>> matrices;
extern tactus::Sample sample;
extern tactus::Poser poser;
extern tactus::HitScene scene;
extern std::vector<tactus::HitShape> shapes;
extern tactus::ModelPose pose;
extern std::vector<tactus::ModelPose> poses;

extern tactus::Tick tick;
extern tactus::Tick now;
extern tactus::Tick started;
extern tactus::Tick first_changed;
extern std::uint64_t frame;
extern tactus::Fixed t;
extern tactus::Fixed speed;
extern tactus::Fixed distance;
extern tactus::Fixed ground_height;
extern tactus::Fixed local_ticks;
extern tactus::Fixed tick_fraction;
extern tactus::Vec3 position;
extern tactus::Vec3 position_then;
extern tactus::Vec3 enemy_position;
extern tactus::Vec3 scale;
extern tactus::Quat rotation;
extern tactus::Quat rotation_then;
extern tactus::Matrix3x4<float> transform;
extern tactus::CrowdView view;

template <typename T>
T must(tactus::Result<T> result);

// The game's own.

struct Shot {
  tactus::ClientView view;
  tactus::Vec3 origin;
  tactus::Vec3 direction;
};

struct Socket {
  void send(std::span<const std::byte> packet);
  void send(tactus::ClientId to, std::span<const std::byte> packet);
};

extern tactus::Server server;
extern tactus::Client client;
extern tactus::Vec2 stick;
extern bool is_wading;
extern tactus::Motion last_total;
extern Shot shot;
extern Socket socket;
extern tactus::ClientId client_id;
extern std::vector<std::byte> packet;
extern std::vector<int> inputs;

void give_commands(tactus::World& world, int input);
tactus::Result<void> play_tick(tactus::Tick tick);
void leave_game(const std::string& why);
void restore_game(tactus::Tick tick);
void upload(const tactus::Picture& picture);
