#include "import/blockbench/outliner.hpp"

#include <deque>

#include "import/bedrock/geometry/shapes.hpp"
#include "import/blockbench/elements.hpp"
#include "import/blockbench/mesh.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

/// A group or an element, from the file's flat lists.
struct OutlinerPart {
  Json given;
  std::string type;
  std::string label;
  bool is_placed = false;
};

/// Where the outliner puts a part.
struct OutlinerPlace {
  std::optional<std::size_t> parent;

  /// What its points count from. In an armature that is its parent, and not the model's origin.
  Vector offset{};
  VertexWeights* armature = nullptr;
};

class OutlinerReader {
 public:
  OutlinerReader(const ProjectFormat& format, ProjectTextures& textures, BedrockGeometry& geometry,
                 Warnings& warnings)
      : format_(format), textures_(textures), geometry_(geometry), warnings_(warnings) {}

  Outline run(const Json& file) && {
    list_parts(file["groups"], "group");
    list_parts(file["elements"] ? file["elements"] : file["cubes"], "cube");
    add_nodes(file["outliner"], {});
    for (OutlinerPart& part : parts_) {
      if (!part.is_placed) {
        add_part(part, Json(), {});
      }
    }
    // A mesh may come before the bones that deform it.
    for (const auto& shape : shapes_) {
      warnings_.attempt(shape.first.label, [&] { add_shape(shape.first, shape.second); });
    }
    textures_.make_materials();
    add_locators();
    make_names_unique(geometry_.bones, "bone");
    return std::move(outline_);
  }

 private:
  void list_parts(const Json& list, const std::string& usual_type) {
    std::size_t index = 0;
    for (const Json& given : list.items()) {
      const std::string type = id_of(given["type"]).empty() ? usual_type : id_of(given["type"]);
      const std::string label = label_of_part(printable(type), given, index++);
      if (given.type() != Json::Type::object) {
        warnings_.attempt(label, [&] { given.refuse_as_not("an object"); });
        continue;
      }
      part_places_.emplace(id_of(given["uuid"]), parts_.size());
      parts_.push_back({given, type, label});
    }
  }

  void add_nodes(const Json& list, const OutlinerPlace& place) {
    for (const Json& node : list.items()) {
      const bool is_object = node.type() == Json::Type::object;
      const std::string id = id_of(is_object ? node["uuid"] : node);
      const Json children = node["children"] ? node["children"] : node["content"];
      const auto found = part_places_.find(id);
      if (!id.empty() && found != part_places_.end() && !parts_[found->second].is_placed) {
        add_part(parts_[found->second], children, place);
      } else if (is_object) {
        // Before version 5, groups were only here.
        OutlinerPart group{node, "group", label_of_part("group", node, geometry_.bones.size())};
        add_part(group, children, place);
      }
    }
  }

  void add_part(OutlinerPart& part, const Json& children, OutlinerPlace place) {
    part.is_placed = true;
    if (part.type == "group") {
      place = {add_bone(part, part.given["origin"], {place.parent})};
    } else if (part.type == "armature") {
      place = {place.parent, pivot_of(place.parent), &armatures_.emplace_back()};
    } else if (part.type == "armature_bone") {
      place.parent = add_armature_bone(part, place);
    } else if (part.type == "locator" || part.type == "null_object") {
      locators_.emplace_back(part, place);
    } else if (part.type != "bounding_box" && id_of(part.given["export"]) != "false") {
      // Hiding a shape in the editor does not keep it from an export, and so not from here.
      shapes_.emplace_back(part, place).second.parent = place.parent ? place.parent : loose_bone();
    }
    add_nodes(children, place);
  }

  [[nodiscard]] Vector pivot_of(std::optional<std::size_t> bone) const {
    return bone ? geometry_.bones[*bone].pivot : Vector();
  }

  /// For shapes that are in no group. It has the name that Blockbench exports it with.
  std::size_t loose_bone() {
    if (!loose_bone_) {
      loose_bone_ = geometry_.bones.size();
      geometry_.bones.push_back({"bb_main"});
    }
    return *loose_bone_;
  }

  std::size_t add_bone(const OutlinerPart& part, const Json& origin, const OutlinerPlace& place) {
    const Json& given = part.given;
    GeometryBone bone{id_of(given["name"]), place.parent, place.offset};
    const auto attempt = [&](const auto& work) { warnings_.attempt(part.label, work); };
    attempt([&] { bone.pivot = plus(place.offset, read_triple(origin)); });
    attempt(
        [&] { bone.angles = format_.is_java_block ? Vector() : read_triple(given["rotation"]); });
    attempt([&] { bone.inherits_scale = !given["ignore_inherited_scale"].flag(); });
    attempt([&] {
      if (!given["bedrock_binding"].text().empty()) {
        warnings_.add("its binding is to a bone of another model, so attach it there yourself");
      }
    });
    if (part.type == "group" && format_.version < ProjectFormat::Version(3, 2)) {
      bone.angles[2] = -bone.angles[2];
    }
    outline_.bones.emplace(id_of(given["uuid"]), geometry_.bones.size());
    geometry_.bones.push_back(std::move(bone));
    return geometry_.bones.size() - 1;
  }

  std::size_t add_armature_bone(const OutlinerPart& part, const OutlinerPlace& place) {
    const std::size_t bone =
        add_bone(part, part.given["origin"], {place.parent, pivot_of(place.parent)});
    geometry_.bones[bone].is_in_armature = true;
    if (place.armature != nullptr) {
      warnings_.attempt(part.label + ": its weights",
                        [&] { place.armature->add(bone, part.given["vertex_weights"]); });
    }
    return bone;
  }

  void add_shape(const OutlinerPart& part, const OutlinerPlace& place) {
    const Json& given = part.given;
    GeometryBone& bone = geometry_.bones[*place.parent];
    std::vector<Polygon> polygons;
    if (part.type == "cube") {
      bone.cubes.push_back(read_project_cube(given, format_, textures_));
    } else if (part.type == "texture_mesh") {
      bone.texture_meshes.push_back(read_project_texture_mesh(given, textures_));
    } else if (part.type == "mesh") {
      polygons = read_project_mesh(given, place.armature, textures_, warnings_);
    } else if (part.type == "spline") {
      polygons = read_spline(given, textures_, spline_faces_left_);
    } else if (part.type == "billboard") {
      bone.cubes.push_back(read_billboard(given, textures_));
      warnings_.add("it faces +z, and does not turn to the camera");
    } else {
      refuse("it is a kind of element that only a plug-in knows");
    }
    for (Polygon& polygon : polygons) {
      transform_polygon(shift_by(place.offset), polygon);
      bone.polygons.push_back(std::move(polygon));
    }
    if (const std::string order = id_of(given["render_order"]);
        !order.empty() && order != "default") {
      warnings_.add("its render order, ", quote(order), ", is not kept");
    }
  }

  void add_locators() {
    const std::size_t first = geometry_.bones.size();
    for (const auto& [part, place] : locators_) {
      add_bone(part, part.given["position"] ? part.given["position"] : part.given["from"], place);
    }
    for (std::size_t index = 0; index < locators_.size(); ++index) {
      const OutlinerPart& part = locators_[index].first;
      if (!id_of(part.given["ik_target"]).empty()) {
        warnings_.attempt(part.label + ": its IK",
                          [&] { add_ik_handle(part.given, first + index); });
      }
    }
  }

  [[nodiscard]] std::size_t bone_with(const Json& id) const {
    const auto found = outline_.bones.find(id.text());
    if (found == outline_.bones.end()) {
      refuse("its ", quote(id.key()), " is not in the project");
    }
    return found->second;
  }

  /// The chain begins at its source, or else just below the null object's own parent.
  void add_ik_handle(const Json& given, std::size_t bone) {
    IkHandle handle{.bone = bone,
                    .target = bone_with(given["ik_target"]),
                    .keeps_target_rotation = given["lock_ik_target_rotation"].flag()};
    const bool has_source = !given["ik_source"].text().empty();
    const std::optional<std::size_t> source =
        has_source ? bone_with(given["ik_source"]) : geometry_.bones[bone].parent;
    for (auto link = geometry_.bones[handle.target].parent; link != source;
         link = geometry_.bones[*link].parent) {
      if (!link) {
        refuse("its target does not hang from its source");
      }
      handle.chain.push_back(*link);
    }
    if (has_source) {
      handle.chain.push_back(*source);
    }
    std::ranges::reverse(handle.chain);
    if (!handle.chain.empty()) {
      outline_.ik_handles.push_back(std::move(handle));
    }
  }

  const ProjectFormat& format_;
  ProjectTextures& textures_;
  BedrockGeometry& geometry_;
  Warnings& warnings_;
  Outline outline_;

  std::vector<OutlinerPart> parts_;
  std::map<std::string, std::size_t> part_places_;
  std::deque<VertexWeights> armatures_;
  std::vector<std::pair<OutlinerPart, OutlinerPlace>> shapes_;
  std::vector<std::pair<OutlinerPart, OutlinerPlace>> locators_;
  std::optional<std::size_t> loose_bone_;
  std::size_t spline_faces_left_ = most_spline_faces;
};

}  // namespace

Outline read_outliner(const Json& file, const ProjectFormat& format, ProjectTextures& textures,
                      BedrockGeometry& geometry, Warnings& warnings) {
  return OutlinerReader(format, textures, geometry, warnings).run(file);
}

}  // namespace tactus::detail::bedrock
