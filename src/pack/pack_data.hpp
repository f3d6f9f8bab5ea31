#pragma once

#include <span>
#include <vector>

#include "pack/bytes.hpp"
#include "pack/format/container.hpp"
#include "pack/name_index.hpp"
#include "pack/rig_data.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus::detail {

struct BedrockRecord;

struct PackData {
  int tick_rate = 0;
  Rig rig;

  /// With the clip groups, which come last.
  std::vector<Clip> clips;
  std::vector<Skin> skins;

  /// Crowds, tiles and characters. The module that uses one decodes and checks it.
  std::vector<Section> kept;
  NameIndex clip_names;
  std::uint64_t simulation_hash = 0;
};

Bytes encode_skin(const Skin& skin);
Result<Skin> decode_skin(ByteSpan bytes, const RigData& rig);

/// The bytes of a pack file. Pack::from_bytes is the one way back, so every Pack has been checked.
Bytes encode_pack(int tick_rate, const RigRecord& rig, std::span<const Clip> clips,
                  std::span<const Skin> skins, const BedrockRecord* bedrock = nullptr,
                  std::span<const Section> kept = {});

/// Null if the pack has no such section.
const Bytes* find_kept_section(const Pack& pack, SectionKind kind);

/// The pack with the section added, in place of any of its kind.
Result<Pack> with_kept_section(const Pack& pack, Section section);

}  // namespace tactus::detail
