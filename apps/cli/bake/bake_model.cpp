#include "cli/bake/bake_model.hpp"

#include <algorithm>

#include "tactus/io/input_error.hpp"

namespace tactus::apps {

Result<Baked> bake_model(Imported imported, const std::string& label,
                         const BakeArguments& arguments, std::vector<std::string>& warnings) {
  std::ranges::move(imported.warnings, std::back_inserter(warnings));
  return catch_input_error([&] {
    if (arguments.root_joint) {
      or_refuse(label, extract_root_motion(imported.model, *arguments.root_joint,
                                           arguments.root_channels));
    }
    Baked baked = or_refuse(label, bake(imported.model, arguments.options));
    if (!arguments.has_crowd) {
      return baked;
    }
    std::ranges::move(imported.mesh_warnings, std::back_inserter(warnings));
    Result<BakedCrowd> made = bake_crowd(imported.model, baked.pack, arguments.crowd_options);
    if (!made && bakes_folder(arguments)) {
      // A mod has rigs with no mesh too, whose clips are still worth a pack.
      warnings.push_back(words(label, ": ", made.error().message, "; its crowd is left out"));
      return baked;
    }
    const BakedCrowd crowd = or_refuse(label, std::move(made));
    for (const std::string& warning : crowd.warnings) {
      warnings.push_back(words(label, ": ", warning));
    }
    baked.pack = crowd.pack;
    return baked;
  });
}

}  // namespace tactus::apps
