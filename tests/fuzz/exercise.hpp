#pragma once

#include <string_view>

#include "tactus/playback/world.hpp"
#include "tactus/source/model.hpp"

// Uses what a parser has accepted as a game would, and throws if a promise does not hold.
namespace tactus::fuzz {

void require(bool holds, std::string_view promise);

/// A message must say something, and be safe to print.
void check_message(const std::string& message);

/// Whether it succeeded. If not, its message is checked.
template <typename T>
bool is_accepted(const Result<T>& result) {
  if (!result) {
    check_message(result.error().message);
  }
  return result.has_value();
}

/// Reads all that a sample has, and poses it.
void read_sample(Sample& sample, const Rig& rig);

/// Runs it on beside a World that has loaded its saved state. They must agree.
void exercise_world(World& world, const Library& library);

/// Saves it again, poses and plays its clips, and draws its crowd and its tiles.
void exercise_pack(const Pack& pack);

/// Bakes it, with options that the input's length chooses. Returns whether that worked.
bool exercise_model(source::Model model, std::string_view input);

}  // namespace tactus::fuzz
