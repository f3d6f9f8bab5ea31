#pragma once

#include "import/bedrock/shelf.hpp"
#include "tactus/import/import.hpp"

namespace tactus::detail::bedrock {

/// One geometry, with all the shelf's clips and controllers. The shelf must have a document.
Imported assemble(const Shelf& shelf, const ImportOptions& options);

}  // namespace tactus::detail::bedrock
