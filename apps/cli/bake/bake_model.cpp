#include "cli/bake/bake_model.hpp"

#include <algorithm>

namespace tactus::apps {

Result<Baked> bake_model(Imported imported, const std::string& label,
                         const BakeArguments& arguments, std::vector<std::string>& warnings) {
  std::ranges::move(imported.warnings, std::back_inserter(warnings));
  if (arguments.root_joint) {
    const Result<void> extracted =
        extract_root_motion(imported.model, *arguments.root_joint, arguments.root_channels);
    if (!extracted) {
      return fail(label, extracted.error());
    }
  }
  Result<Baked> baked = bake(imported.model, arguments.options);
  if (!baked) {
    return fail(label, baked.error());
  }
  if (arguments.has_crowd) {
    std::ranges::move(imported.mesh_warnings, std::back_inserter(warnings));
    const auto crowd = bake_crowd(imported.model, baked->pack, arguments.crowd_options);
    if (!crowd && bakes_folder(arguments)) {
      // A mod has rigs with no mesh too, whose clips are still worth a pack.
      warnings.push_back(label + ": " + crowd.error().message + "; its crowd is left out");
      return baked;
    }
    if (!crowd) {
      return fail(label, crowd.error());
    }
    for (const std::string& warning : crowd->warnings) {
      warnings.push_back(std::string(label).append(": ").append(warning));
    }
    baked->pack = crowd->pack;
  }
  return baked;
}

}  // namespace tactus::apps
