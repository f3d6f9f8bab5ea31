#pragma once

#include <cstdint>

#include "tactus/pack/pack.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {

/// A valid pack of nonsense, made with integers alone: rotations of any length, and values that
/// overflow. No baker would write it, but it must still give the same bits everywhere.
Pack make_wild_pack(std::uint64_t seed);

/// Poses random stacks of layers, with every mode, masks and references, and hashes the results.
std::uint64_t checksum_of_random_poses(const Pack& pack, SimdPath path, int count);

}  // namespace tactus::test
