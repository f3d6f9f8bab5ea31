#pragma once

#include <string>

#include "import/warnings.hpp"
#include "tactus/source/model.hpp"

// Each state becomes a clip, which is named "controller/state".
namespace tactus::detail::bedrock {

/// Of a controller or a state. Empty, with a warning, if it is too long to be part of a clip's.
std::string usable_name(const std::string& name, Warnings& warnings);

/// Names each state's clip, so that no two clips of the model have the same name.
void name_groups(source::Model& model);

}  // namespace tactus::detail::bedrock
