#pragma once

#include "cli/commands.hpp"

namespace tactus::apps {

/// Bakes one model as the arguments say, with its root motion and its crowd. It adds the warnings
/// of the import and of the bake to `warnings`, even if it fails. `label` names the model in them.
Result<Baked> bake_model(Imported imported, const std::string& label,
                         const BakeArguments& arguments, std::vector<std::string>& warnings);

}  // namespace tactus::apps
