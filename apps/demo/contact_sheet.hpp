#pragma once

#include <cstddef>
#include <vector>

#include "common/crowd.hpp"
#include "tactus/source/model.hpp"

namespace tactus::apps {

/// A PNG of the first characters of a posed crowd, each with its clips and their weights.
Result<std::vector<std::byte>> draw_contact_sheet(const source::Model& model, const Crowd& crowd);

}  // namespace tactus::apps
