#pragma once

#include <span>
#include <vector>

#include "pack/bytes.hpp"
#include "pack/name_index.hpp"
#include "pack/rig_data.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus::detail {

struct PackData {
  int tick_rate = 0;
  Rig rig;
  std::vector<Clip> clips;
  std::vector<Skin> skins;
  NameIndex clip_names;
  std::uint64_t simulation_hash = 0;
};

/// The bytes of a pack file. Pack::from_bytes is the one way back, so every Pack has been checked.
Bytes encode_pack(int tick_rate, const RigRecord& rig, std::span<const Clip> clips,
                  std::span<const Skin> skins);

}  // namespace tactus::detail
