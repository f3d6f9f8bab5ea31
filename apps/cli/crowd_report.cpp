#include "cli/crowd_report.hpp"

#include <ostream>

#include <nlohmann/json.hpp>

#include "common/format.hpp"
#include "tactus/crowd/crowd_model.hpp"

namespace tactus::apps {
namespace {

const char* mode_name(const CrowdModel& model) {
  return model.mode == CrowdMode::bone ? "bone" : "vertex";
}

}  // namespace

Result<void> print_crowd(std::ostream& out, const Pack& pack) {
  if (!CrowdModel::is_in(pack)) {
    return {};
  }
  return CrowdModel::read(pack).map([&](const CrowdModel& model) {
    Table table;
    table.add_row({"crowd clip", "frames", "error (mm)"});
    for (std::size_t index = 0; index < pack.clips().size(); ++index) {
      const CrowdClip& clip = model.clips[index];
      table.add_row({std::string(pack.clips()[index].name()), std::to_string(clip.frame_count),
                     decimal(model.error_mm(clip), 2)});
    }
    out << '\n'
        << table << "\nCrowd in " << mode_name(model)
        << " mode: " << counted(model.frames.words().size_bytes(), "byte") << " of texture, "
        << counted(model.column_count, model.mode == CrowdMode::bone ? "bone" : "point")
        << " a frame, " << counted(model.surfaces.size(), "surface") << ".\nTriangles by level:";
    for (std::size_t level = 0; level < model.level_count; ++level) {
      out << ' ' << model.triangle_count(level);
    }
    out << ". Worst error " << decimal(model.worst_error_mm(), 2) << " mm per 2 m of model.\n";
  });
}

Result<nlohmann::ordered_json> crowd_to_json(const Pack& pack) {
  using Object = nlohmann::ordered_json;
  if (!CrowdModel::is_in(pack)) {
    return Object{{"texture_bytes", 0}};
  }
  return CrowdModel::read(pack).map([&](const CrowdModel& model) {
    Object clips = Object::array();
    for (std::size_t index = 0; index < pack.clips().size(); ++index) {
      const CrowdClip& clip = model.clips[index];
      clips.push_back({{"name", pack.clips()[index].name()},
                       {"frames", clip.frame_count},
                       {"error_mm", model.error_mm(clip)},
                       {"low", clip.bounds.low},
                       {"high", clip.bounds.high}});
    }
    Object triangles = Object::array();
    for (std::size_t level = 0; level < model.level_count; ++level) {
      triangles.push_back(model.triangle_count(level));
    }
    return Object{{"texture_bytes", model.frames.words().size_bytes()},
                  {"mode", mode_name(model)},
                  {"columns", model.column_count},
                  {"surfaces", model.surfaces.size()},
                  {"triangles", triangles},
                  {"error_mm", model.worst_error_mm()},
                  {"clips", clips}};
  });
}

}  // namespace tactus::apps
