#include "import/bedrock/geometry/geometry_file.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "import/bedrock/geometry/inheritance.hpp"
#include "import/bedrock/geometry/pictures.hpp"
#include "import/bedrock/geometry/shape_fields.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

/// A child that gives a cube again means to give it other UVs, and not to draw both.
void add_child_cubes(const std::vector<Cube>& own, std::vector<Cube>& cubes) {
  const auto shape_of = [](const Cube& cube) {
    return std::tuple(cube.from, cube.to, cube.inflate, cube.pivot, cube.angles);
  };
  std::set<decltype(shape_of(Cube()))> shapes;
  std::ranges::transform(own, std::inserter(shapes, shapes.end()), shape_of);
  std::erase_if(cubes, [&](const Cube& cube) { return shapes.contains(shape_of(cube)); });
  cubes.insert(cubes.end(), own.begin(), own.end());
}

class GeometryReader {
 public:
  explicit GeometryReader(Warnings& warnings) : warnings_(warnings) {}

  BedrockGeometry run(const std::string& name, const InheritedJson& inherited,
                      std::optional<source::Image> image) && {
    geometry_.name = name;
    add_texture(inherited, std::move(image));
    const std::vector<InheritedJson> bones = merge_bones(inherited, warnings_);
    for (const InheritedJson& bone : bones) {
      add_bone(bone);
    }
    link_parents(bones);
    break_cycles();
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
      add_locators(bones[bone], bone);
    }
    make_names_unique(geometry_.bones, "bone");
    geometry_.texture_warnings = texture_warnings_.take();
    return std::move(geometry_);
  }

 private:
  [[nodiscard]] std::string label_of(std::size_t bone) const {
    return "bone " + quote(geometry_.bones[bone].name);
  }

  double texture_side(const InheritedJson& inherited, const char* name, const char* old_name,
                      double usual) {
    const Json given =
        inherited["description"][name] ? inherited["description"][name] : inherited[old_name];
    double side = usual;
    warnings_.attempt("its texture's size", [&] { side = read_texture_side(given, usual); });
    return side;
  }

  /// The game's own geometries leave out a width of 64, and a height that suits their picture.
  void add_texture(const InheritedJson& inherited, std::optional<source::Image> image) {
    constexpr std::uint32_t usual = 64;
    const std::optional<PictureSize> found = image ? size_of_texture(image->bytes) : std::nullopt;
    const PictureSize picture = found.value_or(PictureSize{usual, usual});
    const double width =
        texture_side(inherited, "texture_width", "texturewidth", std::min(picture.width, usual));
    const double height = texture_side(inherited, "texture_height", "textureheight",
                                       width * picture.height / picture.width);
    GeometryTexture& texture =
        geometry_.textures.emplace_back(GeometryTexture{.uv_size{width, height}});
    texel_ = found ? width / picture.width : 1;
    if (const double frames = found ? frames_in(picture, texture.uv_size) : 1;
        frames >= 2 && frames == std::floor(frames)) {
      texture.may_have_frames = true;
      texture_warnings_.add("texture ", quote(image->name), " has ", frames,
                            " frames, and only the first is shown");
    }
    if (image) {
      texture.image = 0;
      geometry_.images.push_back(std::move(*image));
    }
  }

  void add_bone(const InheritedJson& given) {
    GeometryBone& bone = geometry_.bones.emplace_back(GeometryBone{given["name"].text()});
    const std::string label = "bone " + quote(bone.name);
    const auto attempt = [&](const auto& work) { warnings_.attempt(label, work); };
    attempt([&] { bone.pivot = mirror_point(read_triple(given["pivot"])); });
    attempt([&] { bone.angles = mirror_angles(read_triple(given["rotation"])); });
    attempt([&] { bone.shape_angles = mirror_angles(read_triple(given["bind_pose_rotation"])); });
    double inflate = 0;
    attempt([&] { inflate = read_measure(given["inflate"]); });
    attempt([&] {
      for (const Json& object : drawn_objects(given)) {
        add_cubes(object, inflate, bone);
        add_meshes(object, bone);
      }
    });
    attempt([&] {
      if (read_triple(given["scale"], {1, 1, 1}) != Vector{1, 1, 1}) {
        warnings_.add("its \"scale\" is not used, as in Blockbench and GeckoLib");
      }
    });
    attempt([&] {
      if (!given["binding"].text().empty()) {
        warnings_.add("its \"binding\" is to a bone of another model, so attach it there yourself");
      }
    });
  }

  /// Unlike `inflate`, `mirror` is only for the cubes that are given with it.
  void add_cubes(const Json& object, double inflate, GeometryBone& bone) {
    const bool is_mirrored = object["mirror"].flag();
    std::vector<Cube> own;
    std::size_t number = 0;
    for (const Json& cube : object["cubes"].items()) {
      warnings_.attempt(words("cube ", ++number), [&] {
        own.push_back(read_geometry_cube(cube, inflate, is_mirrored, warnings_));
        check_material_instances(cube["uv"]);
      });
    }
    add_child_cubes(own, bone.cubes);
  }

  void check_material_instances(const Json& sides) {
    for (const char* side : side_names) {
      const Json given = sides[side]["material_instance"];
      if (given.type() == Json::Type::string && !given.text().empty() && given.text() != "*") {
        texture_warnings_.add("material instance ", quote(given.text()),
                              " is a block's to define, so its faces take the model's texture");
      }
    }
  }

  void add_meshes(const Json& object, GeometryBone& bone) {
    warnings_.attempt("poly_mesh", [&] {
      std::ranges::move(
          read_poly_mesh(object["poly_mesh"], geometry_.textures[0].uv_size, warnings_),
          std::back_inserter(bone.polygons));
    });
    std::size_t number = 0;
    for (const Json& mesh : object["texture_meshes"].items()) {
      warnings_.attempt(words("texture mesh ", ++number), [&] {
        const std::string texture = lower_case(mesh["texture"].text());
        bone.texture_meshes.push_back(read_geometry_texture_mesh(mesh, bone.pivot, texel_));
        const std::string label = "bone " + quote(bone.name);
        if (geometry_.images.empty()) {
          texture_warnings_.add(label, " has a texture mesh, and no texture to give it an outline");
        } else if (const std::string& used = geometry_.images[0].name;
                   !texture.empty() && texture != "default" &&
                   !lower_case(used).starts_with(texture + '.')) {
          texture_warnings_.add(label, " has a mesh of texture ", quote(texture),
                                ", which is made from ", quote(used), " instead");
        }
      });
    }
  }

  void link_parents(std::span<const InheritedJson> given) {
    std::map<std::string, std::size_t> exact;
    std::map<std::string, std::size_t> loose;
    for (std::size_t bone = 0; bone < given.size(); ++bone) {
      loose.emplace(lower_case(geometry_.bones[bone].name), bone);
      if (!exact.emplace(geometry_.bones[bone].name, bone).second) {
        warnings_.add(label_of(bone), " has the name of an earlier one, so no clip moves it");
      }
    }
    for (std::size_t bone = 0; bone < given.size(); ++bone) {
      std::string parent;
      warnings_.attempt(label_of(bone), [&] { parent = given[bone]["parent"].text(); });
      if (parent.empty()) {
        continue;
      }
      if (const auto found = loose.find(lower_case(parent)); found != loose.end()) {
        geometry_.bones[bone].parent = exact.contains(parent) ? exact[parent] : found->second;
      } else {
        warnings_.add(label_of(bone), " hangs from ", quote(parent), ", which is not there");
      }
    }
  }

  void break_cycles() {
    std::vector<std::optional<std::size_t>> first_reached_from(geometry_.bones.size());
    for (std::size_t leaf = 0; leaf < geometry_.bones.size(); ++leaf) {
      std::optional bone = leaf;
      for (; bone && !first_reached_from[*bone]; bone = geometry_.bones[*bone].parent) {
        first_reached_from[*bone] = leaf;
      }
      if (bone && first_reached_from[*bone] == leaf) {
        warnings_.add(label_of(*bone), " is its own ancestor, and so is made a root");
        geometry_.bones[*bone].parent.reset();
      }
    }
  }

  /// A child's locator replaces the inherited one of its name.
  void add_locators(const InheritedJson& given, std::size_t bone) {
    std::vector<Json> locators;
    std::map<std::string, std::size_t> places;
    const std::string label = label_of(bone);
    for (const Json& object : given.objects) {
      warnings_.attempt(label, [&] {
        for (const Json& locator : object["locators"].members()) {
          const auto [place, is_new] = places.emplace(locator.key(), locators.size());
          (is_new ? locators.emplace_back() : locators[place->second]) = locator;
        }
      });
    }
    for (const Json& locator : locators) {
      warnings_.attempt(label + ": locator " + quote(locator.key()), [&] {
        const Json offset = locator.type() == Json::Type::object ? locator["offset"] : locator;
        geometry_.bones.push_back({.name = locator.key(),
                                   .parent = bone,
                                   .pivot = mirror_point(read_triple(offset)),
                                   .angles = mirror_angles(read_triple(locator["rotation"])),
                                   .inherits_scale = !locator["ignore_inherited_scale"].flag()});
      });
    }
  }

  Warnings& warnings_;
  Warnings texture_warnings_;
  BedrockGeometry geometry_;

  /// How wide one of the picture's is, in the model's pixels.
  double texel_ = 1;
};

}  // namespace

std::vector<GeometryDefinition> list_geometries(const Json& file) {
  std::vector<GeometryDefinition> found;
  const auto add = [&](const std::string& title, const Json& body) {
    const std::size_t colon = title.find(":geometry.");
    found.push_back(
        {title.substr(0, colon), colon != std::string::npos ? title.substr(colon + 1) : "", body});
  };
  for (const Json& body : file["minecraft:geometry"].items()) {
    const Json identifier = body["description"]["identifier"];
    add(identifier.type() < Json::Type::array ? identifier.text() : "", body);
  }
  for (const Json& body : file.members()) {
    if (body.key().starts_with("geometry.")) {
      add(body.key(), body);
    }
  }
  return found;
}

BedrockGeometry read_geometry(const GeometryDefinition& geometry,
                              std::span<const GeometryDefinition> all,
                              std::optional<source::Image> image, Warnings& warnings) {
  return GeometryReader(warnings).run(geometry.name, inheritance_of(geometry, all, warnings),
                                      std::move(image));
}

}  // namespace tactus::detail::bedrock
