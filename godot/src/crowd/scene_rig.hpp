#pragma once

#include <map>
#include <string>

#include "bind/engine.hpp"
#include "tactus/source/model.hpp"

namespace tactus::godot {

/// Makes joints of a scene's skeletons and of the nodes that carry its meshes, as they are asked
/// for. A bone keeps its name if it can. A node is named by its path and a colon.
class SceneRig {
 public:
  /// The root's own transform is left out.
  SceneRig(gd::Node root, source::Model& model) : root_(std::move(root)), model_(model) {}

  std::size_t add_node(const gd::Node& node);
  std::size_t add_bone(const gd::Skeleton3D& skeleton, std::int64_t bone);

  /// Nothing if it has not been added. A bone of -1 is the node itself.
  [[nodiscard]] std::optional<std::size_t> find(const gd::Node& node, std::int64_t bone = -1) const;

  /// In the root's space.
  [[nodiscard]] source::Matrix rest_of(std::size_t joint) const;

 private:
  [[nodiscard]] std::string path_of(const gd::Node& node) const;
  std::optional<std::size_t> attached_bone(const gd::Node& node);

  gd::Node root_;
  source::Model& model_;
  std::map<std::pair<gd::ObjectId, std::int64_t>, std::size_t> joints_;
};

}  // namespace tactus::godot
