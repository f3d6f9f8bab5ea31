#pragma once

#include <optional>

#include "import/bedrock/controllers.hpp"

namespace tactus::detail::bedrock {

/// The steps that need all of a model's Molang. It regroups the operators of an old pack, drops
/// the defaults that cannot be used, and adds those of the game and of the model's own bones.
void finish_molang(const std::optional<Located>& entity, source::Model& model, Warnings& warnings);

}  // namespace tactus::detail::bedrock
