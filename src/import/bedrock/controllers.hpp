#pragma once

#include "import/bedrock/figure.hpp"
#include "import/bedrock/shelf.hpp"

namespace tactus::detail::bedrock {

/// Gives a model that has its clips the shelf's animation controllers, and an entity's scripts.
/// `entity` may be null. Errors and warnings name their files.
void add_controllers(const Shelf& shelf, const Document* entity, source::Model& model,
                     Warnings& warnings);

}  // namespace tactus::detail::bedrock
