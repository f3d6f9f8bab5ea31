#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tactus/math/result.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus {

struct ChosenClip {
  const Pack* pack = nullptr;
  std::string_view clip;

  /// What the new pack calls it.
  std::string name;
};

/// A pack with the rig and skins of `base` and clips that are already baked, bit for bit. It splits
/// and merges packs, or replaces one clip. Their packs must share the rig and the tick rate of
/// `base`, and a clip's nested clips must be chosen too.
Result<Pack> gather_clips(const Pack& base, std::span<const ChosenClip> clips);

}  // namespace tactus
