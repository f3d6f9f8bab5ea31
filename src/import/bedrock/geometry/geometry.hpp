#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "import/bedrock/angles.hpp"
#include "import/json.hpp"
#include "import/warnings.hpp"
#include "tactus/source/model.hpp"

// A model as Blockbench's editor has it, whichever file it came from: in pixels and degrees, with
// +y up and facing -z. Every point is in the model's space, before any group's rotation.
namespace tactus::detail::bedrock {

inline constexpr double pixels_per_block = 16;

inline constexpr std::array<const char*, 6> side_names{"north", "east", "south",
                                                       "west",  "up",   "down"};

/// What a face is drawn with.
struct GeometryTexture {
  std::optional<std::size_t> image;

  /// What the image spans, in the unit of the UVs.
  source::Vector2 uv_size{};

  /// Whether an image that is taller than that is a column of frames, of which the first is used.
  bool may_have_frames = false;

  /// A geometry file has none. If it blends, faces with no translucent texel are cut out instead.
  std::optional<Material> material;
};

struct Face {
  /// The u and v of the top left corner, and then of the bottom right.
  source::Vector4 uv{};

  /// Of the picture, clockwise.
  int quarter_turns = 0;
  std::size_t texture = 0;
};

/// In the order of `side_names`.
using Faces = std::array<std::optional<Face>, 6>;

struct Cube {
  Vector from{};
  Vector to{};
  double inflate = 0;

  // It is scaled and then turned about the pivot.
  Vector pivot{};
  Vector angles{};
  Vector scale{1, 1, 1};

  Faces faces;
};

struct BoneWeight {
  std::size_t bone = 0;
  double weight = 0;
};

struct Polygon {
  struct Corner {
    Vector position{};
    source::Vector2 uv{};

    /// Zero for that of the polygon.
    Vector normal{};

    /// They sum to 1. With none, it follows the bone that has the polygon.
    std::vector<BoneWeight> weights;
  };

  /// Three or more, anticlockwise from the front.
  std::vector<Corner> corners;
  std::size_t texture = 0;
};

/// A picture with a thickness, as items have. It lies along -x and +z from its top left corner, and
/// is one pixel deep along -y, until it is scaled, shifted by `local_pivot`, turned and placed.
struct TextureMesh {
  Vector position{};
  Vector angles{};
  Vector local_pivot{};
  Vector scale{1, 1, 1};
  std::size_t texture = 0;
};

struct GeometryBone {
  std::string name;

  /// It may come later, but no bone is its own ancestor.
  std::optional<std::size_t> parent;
  Vector pivot{};
  Vector angles{};

  /// Turns its own shapes about the pivot, and not its children.
  Vector shape_angles{};

  /// An armature's meshes are modelled with its bones already turned.
  bool is_in_armature = false;
  bool inherits_scale = true;

  std::vector<Cube> cubes;
  std::vector<Polygon> polygons;
  std::vector<TextureMesh> texture_meshes;
};

struct BedrockGeometry {
  std::string name;

  /// Locators are bones too, and come after the others.
  std::vector<GeometryBone> bones;
  std::vector<GeometryTexture> textures;

  /// Their bytes may be filled in at any time before `to_model`.
  std::vector<source::Image> images;

  /// A project's placeholders.
  std::vector<molang::Default> defaults;

  /// Warnings about its textures, which matter only where the mesh is drawn.
  std::vector<std::string> texture_warnings;
};

// These refuse numbers so large that they would spoil the rest of the model.

double read_measure(const Json& value, double otherwise = 0);
source::Vector2 read_pair(const Json& value, const source::Vector2& otherwise = {});
Vector read_triple(const Json& value, const Vector& otherwise = {});

/// Zero stands for the usual length.
double read_texture_side(const Json& value, double usual);

/// The faces of a box that is unfolded from one corner.
Faces unfold_box(const Vector& size, const source::Vector2& corner, bool is_mirrored);

/// In whole pixels, as box UV takes it.
Vector whole_size_of(const Cube& cube);

int to_quarter_turns(double degrees);

/// A model in blocks with no mesh, and with a joint for each bone in the order of `joints_of`.
source::Model to_skeleton(const BedrockGeometry& geometry);

/// For each bone. Parents are brought before their children.
std::vector<std::size_t> joints_of(const BedrockGeometry& geometry);

/// The skeleton with one skinned mesh. The names must be unique.
source::Model to_model(BedrockGeometry geometry);

}  // namespace tactus::detail::bedrock
