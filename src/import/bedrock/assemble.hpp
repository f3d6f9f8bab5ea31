#pragma once

#include "import/bedrock/shelf.hpp"
#include "tactus/import/import.hpp"

namespace tactus::detail::bedrock {

/// One geometry, with all the shelf's clips and controllers. The shelf must have a document.
Imported assemble(const Shelf& shelf, const ImportOptions& options);

/// Whether an entity file lists a geometry.
bool uses_geometry(const Document& entity, const std::string& geometry);

}  // namespace tactus::detail::bedrock
