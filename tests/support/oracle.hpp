#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tinygltf {
class Model;
}

namespace tactus::test {

/// Column after column, as in glTF.
using Matrix4 = std::array<double, 16>;
using Point = std::array<double, 3>;

/// The glTF specification, slowly and in doubles. It shares no code with Tactus.
class Oracle {
 public:
  struct Pose {
    /// In scene space.
    std::vector<Matrix4> matrices;
    std::vector<std::vector<double>> weights;
  };

  explicit Oracle(const std::filesystem::path& file);
  ~Oracle();

  [[nodiscard]] std::size_t clip_count() const;
  [[nodiscard]] std::vector<double> key_times(std::size_t clip, bool only_steps = false) const;

  /// Unnamed nodes are "node_" and their index.
  [[nodiscard]] std::optional<std::size_t> find_node(const std::string& name) const;

  /// The names of the nodes that a skin or a clip refers to.
  [[nodiscard]] std::vector<std::string> skeleton() const;

  /// The longest side of the box around the skeleton at rest, or a quarter of that around the
  /// vertices if that is more. A skeleton that is one point takes the size of the vertices.
  [[nodiscard]] double rig_size() const;

  /// By node. No clip gives the rest pose.
  [[nodiscard]] Pose pose(std::optional<std::size_t> clip, double seconds) const;

  [[nodiscard]] std::vector<Matrix4> skinning_matrices(std::size_t skin, const Pose& pose) const;

 private:
  [[nodiscard]] std::string name_of(std::size_t node) const;
  [[nodiscard]] std::vector<Point> rest_vertices() const;

  std::unique_ptr<tinygltf::Model> file_;
  std::vector<std::vector<double>> accessors_;
  std::vector<int> parents_;
};

}  // namespace tactus::test
