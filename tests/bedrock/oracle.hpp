#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

// Bedrock and Blockbench models in doubles. It shares no code with the library.
namespace tactus::test {

using Triple = std::array<double, 3>;

/// Three rows of (x axis, y axis, z axis, position in blocks).
using RealFrame = std::array<std::array<double, 4>, 3>;

struct RealKey {
  double time = 0;
  std::array<std::string, 3> pre;
  std::array<std::string, 3> post;
  std::string interpolation;
  std::string easing;
  std::vector<double> easing_arguments;

  // Bezier handles.
  Triple left_time{};
  Triple left_value{};
  Triple right_time{};
  Triple right_value{};
};

struct RealClip {
  struct Bone {
    /// By channel, in order of time.
    std::map<std::string, std::vector<RealKey>> keys;
    bool is_detached = false;
  };

  std::map<std::string, Bone> bones;
  bool loops = false;
  bool overrides = false;
  std::string blend_weight;
};

/// Names of bones are in lower case.
struct BedrockOracle {
  /// In the editor's space.
  struct Bone {
    std::string parent;
    Triple pivot{};
    Triple angles{};
  };

  struct Playing {
    std::string clip;
    double seconds = 0;
    double weight = 1;
  };

  /// Takes a .bbmodel, or a folder with a geometry and its animations.
  static BedrockOracle read(const std::filesystem::path& path);

  [[nodiscard]] std::map<std::string, RealFrame> pose(const std::vector<Playing>& playing,
                                                      std::map<std::string, double> names) const;

  std::map<std::string, Bone> bones;
  std::map<std::string, RealClip> clips;

  /// Whether keys have the editor's signs, and not those of an .animation.json.
  bool has_editor_signs = false;
};

std::string in_lower_case(std::string text);

}  // namespace tactus::test
