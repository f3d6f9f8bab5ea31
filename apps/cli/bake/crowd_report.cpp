#include "cli/bake/crowd_report.hpp"

#include <ostream>

#include <nlohmann/json.hpp>

#include "common/format.hpp"
#include "tactus/crowd/crowd_model.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::apps {
namespace {

const char* mode_name(const CrowdModel& model) {
  return model.mode == CrowdMode::bone ? "bone" : "vertex";
}

/// In the order of Material::images, and of Material::Wrap.
constexpr std::array image_roles{"color", "metal", "normal", "occlusion", "emission"};
constexpr std::array wrap_names{"repeat", "clamp", "mirror"};

const char* name_of(Material::Wrap wrap) {
  return wrap_names.at(static_cast<std::size_t>(wrap));
}

/// Calls visit(surface, role, image, mapping) for each image that a surface draws.
template <typename Visit>
void for_each_image(const CrowdModel& model, Visit visit) {
  for (std::size_t surface = 0; surface < model.surfaces.size(); ++surface) {
    const Material& material = model.surfaces[surface].material;
    for (std::size_t role = 0; role < image_roles.size(); ++role) {
      if (const std::optional<std::uint32_t> image = material.*Material::images[role]) {
        visit(surface, image_roles[role], *image, material.mappings[role]);
      }
    }
  }
}

/// It leaves out the usual ones, which repeat over the first UVs.
void print_mappings(std::ostream& out, const CrowdModel& model) {
  for_each_image(model, [&](std::size_t surface, const char* role, std::uint32_t /*image*/,
                            const Material::Mapping& mapping) {
    if (mapping != Material::Mapping()) {
      out << "Surface " << surface << ", " << role << " image: " << name_of(mapping.wrap_u)
          << " in u, " << name_of(mapping.wrap_v) << " in v, "
          << (mapping.uses_second_uvs ? "second" : "first") << " UV set.\n";
    }
  });
}

nlohmann::ordered_json textures_to_json(const CrowdModel& model) {
  auto textures = nlohmann::ordered_json::array();
  for_each_image(model, [&](std::size_t surface, const char* role, std::uint32_t image,
                            const Material::Mapping& mapping) {
    textures.push_back({{"surface", surface},
                        {"role", role},
                        {"image", image},
                        {"wrap_u", name_of(mapping.wrap_u)},
                        {"wrap_v", name_of(mapping.wrap_v)},
                        {"uv_set", mapping.uses_second_uvs ? 1 : 0}});
  });
  return textures;
}

}  // namespace

void print_crowd(std::ostream& out, const Pack& pack) {
  if (!CrowdModel::is_in(pack)) {
    return;
  }
  const CrowdModel model = or_refuse(CrowdModel::read(pack));
  Table table;
  table.add_row({"crowd clip", "frames", "error (mm)"});
  for (std::size_t index = 0; index < pack.clips().size(); ++index) {
    const CrowdClip& clip = model.clips[index];
    table.add_row({std::string(pack.clips()[index].name()),
                   std::to_string(clip.frame_count + clip.extra_frame_count),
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
  print_mappings(out, model);
}

nlohmann::ordered_json crowd_to_json(const Pack& pack) {
  using Object = nlohmann::ordered_json;
  if (!CrowdModel::is_in(pack)) {
    return Object{{"texture_bytes", 0}};
  }
  const CrowdModel model = or_refuse(CrowdModel::read(pack));
  Object clips = Object::array();
  for (std::size_t index = 0; index < pack.clips().size(); ++index) {
    const CrowdClip& clip = model.clips[index];
    clips.push_back({{"name", pack.clips()[index].name()},
                     {"frames", clip.frame_count + clip.extra_frame_count},
                     {"extra_frames", clip.extra_frame_count},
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
                {"textures", textures_to_json(model)},
                {"triangles", triangles},
                {"error_mm", model.worst_error_mm()},
                {"clips", clips}};
}

}  // namespace tactus::apps
