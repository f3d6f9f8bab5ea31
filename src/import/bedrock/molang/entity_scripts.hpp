#pragma once

#include <optional>

#include "import/json.hpp"
#include "import/warnings.hpp"
#include "tactus/source/model.hpp"

// What an entity's "description" adds to its model, besides the list of what it plays.
namespace tactus::detail::bedrock {

/// `initialize` and `pre_animation`.
void read_entity_scripts(const Json& scripts, source::Bedrock& bedrock, Warnings& warnings);

/// A clip that sizes the whole model as the `scale` scripts do, if there are any.
std::optional<source::Clip> read_entity_scale(const Json& scripts, const source::Model& model,
                                              Warnings& warnings);

/// Gives each sound and particle event the full name for its short one, as a last argument.
void add_full_effect_names(const Json& description, source::Model& model);

}  // namespace tactus::detail::bedrock
