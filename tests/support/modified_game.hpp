#pragma once

#include <cstdint>
#include <span>

#include "tactus/playback/world.hpp"
#include "tactus/pose/hit_scene.hpp"
#include "tactus/pose/poser.hpp"

// Random aiming, placing and attaching. It needs only the runtime, and uses only integers.
namespace tactus::test {

/// The mannequin with every kind of modifier, three hit shapes and the locator "grip".
Pack with_every_modifier(const Pack& mannequin);

/// One tick's inputs, plays, placements and attachments. Wild ones may be of any size.
void give_modifier_input(World& world, const Library& library, std::span<const Entity> entities,
                         std::uint64_t input, bool is_wild = false);

/// Of each entity's pose and placement, and of some rays and sweeps.
std::uint64_t checksum_of_modified(World& world, HitScene& scene, Poser& poser, const Rig& rig,
                                   Fixed time);

}  // namespace tactus::test
