#pragma once

#include "pack/bytes.hpp"
#include "pack/rig_data.hpp"
#include "tactus/pack/skin.hpp"

namespace tactus::detail {

Bytes encode_skin(const Skin& skin);
Result<Skin> decode_skin(ByteSpan bytes, const RigData& rig);

}  // namespace tactus::detail
