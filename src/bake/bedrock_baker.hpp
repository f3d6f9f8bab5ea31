#pragma once

#include <span>

#include "pack/bytes.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::detail {

/// The bytes of a Bedrock model's pack. Its keys are kept as they are, so it needs no tolerance.
Bytes bake_bedrock(const source::Model& model, std::span<const Skin> skins,
                   const BakeOptions& options);

}  // namespace tactus::detail
