#include <algorithm>

#include "import/gltf/scene.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"
#include "source/decompose.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {
namespace {

using Parents = std::vector<std::optional<std::size_t>>;

Parents find_parents(const std::vector<tinygltf::Node>& nodes) {
  Parents parents(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const int listed : nodes[node].children) {
      const std::size_t child =
          within(words("node ", node), [&] { return index_into(nodes, listed, "node"); });
      if (parents[child]) {
        refuse("node ", child, " is a child of both node ", *parents[child], " and node ", node);
      }
      parents[child] = node;
    }
  }
  return parents;
}

std::vector<std::size_t> depth_first(const std::vector<tinygltf::Node>& nodes,
                                     const Parents& parents) {
  std::vector<std::size_t> pending;
  for (std::size_t node = nodes.size(); node-- > 0;) {
    if (!parents[node]) {
      pending.push_back(node);
    }
  }
  std::vector<std::size_t> order;
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    const std::vector<int>& children = nodes[order.back()].children;
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  if (order.size() != nodes.size()) {
    refuse("its nodes form a cycle: one is its own ancestor");
  }
  return order;
}

/// Whether each node is animated or bound. Faulty indices are reported where those are read.
struct Uses {
  std::vector<bool> animated;
  std::vector<bool> bound;
};

Uses find_uses(const tinygltf::Model& file) {
  Uses uses{std::vector<bool>(file.nodes.size()), std::vector<bool>(file.nodes.size())};
  const auto mark = [](std::vector<bool>& marks, int node) {
    if (node >= 0 && std::cmp_less(node, marks.size())) {
      marks[static_cast<std::size_t>(node)] = true;
    }
  };
  for (const tinygltf::Animation& animation : file.animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      mark(uses.animated, channel.target_node);
    }
  }
  for (const tinygltf::Skin& skin : file.skins) {
    for (const int node : skin.joints) {
      mark(uses.bound, node);
    }
  }
  return uses;
}

source::Decomposition transform_of(const tinygltf::Node& node) {
  if (!node.matrix.empty()) {
    return source::decompose(to_affine(node.matrix.data()));
  }
  source::Transform transform;
  std::ranges::copy(node.translation, transform.translation.begin());
  std::ranges::copy(node.rotation, transform.rotation.begin());
  std::ranges::copy(node.scale, transform.scale.begin());
  return {.outer = transform};
}

class NodeReader {
 public:
  NodeReader(Document& document, const std::vector<std::vector<std::string>>& morph_names,
             source::Model& model)
      : document_(document),
        file_(document.model()),
        morph_names_(morph_names),
        model_(model),
        parents_(find_parents(file_.nodes)),
        uses_(find_uses(file_)),
        names_(unique_names_of(file_.nodes, "node")),
        roles_(file_.nodes.size()) {}

  NodeRoles read() && {
    for (const std::size_t index : depth_first(file_.nodes, parents_)) {
      within("node " + quote(names_[index]), [&] { read_node(index); });
    }
    return std::move(roles_);
  }

 private:
  void read_node(std::size_t index) {
    const tinygltf::Node& node = file_.nodes[index];
    NodeRole& role = roles_[index];
    if (node.mesh >= 0) {
      const source::Mesh& mesh = at(model_.meshes, node.mesh, "mesh");
      document_.spend(mesh.surfaces.size());
      for (const source::Surface& surface : mesh.surfaces) {
        role.morph_count = std::max(role.morph_count, surface.morph_offsets.size());
      }
    }
    const bool only_holds_skinned_mesh = node.mesh >= 0 && node.skin >= 0 &&
                                         node.children.empty() && role.morph_count == 0 &&
                                         !uses_.animated[index] && !uses_.bound[index];
    if (!only_holds_skinned_mesh) {
      role.joint = add_joint(index);
    }
    if (node.mesh >= 0) {
      add_morphs(node, role);
      add_instance(node, role);
    }
  }

  std::size_t add_joint(std::size_t index) {
    const source::Decomposition parts = transform_of(file_.nodes[index]);
    std::optional<std::size_t> parent;
    if (parents_[index]) {
      parent = roles_[*parents_[index]].joint;
    }
    if (parts.inner) {
      if (uses_.animated[index]) {
        refuse("it is animated, so its matrix must not shear");
      }
      model_.joints.push_back({names_[index] + " (shear)", parent, parts.outer});
      parent = model_.joints.size() - 1;
    }
    model_.joints.push_back({names_[index], parent, parts.inner.value_or(parts.outer)});
    return model_.joints.size() - 1;
  }

  void add_morphs(const tinygltf::Node& node, NodeRole& role) {
    role.first_morph = model_.morphs.size();
    if (role.morph_count == 0) {
      return;
    }
    if (role.first_morph + role.morph_count > limits::morphs) {
      refuse("the model has more than ", limits::morphs, " morph weights");
    }
    const std::vector<std::string>& listed = at(morph_names_, node.mesh, "mesh");
    std::vector<std::string> given(role.morph_count);
    std::copy_n(listed.begin(), std::min(listed.size(), given.size()), given.begin());
    const std::vector<std::string> names = unique_names(given, "morph");
    const std::vector<double>& weights =
        node.weights.empty() ? at(file_.meshes, node.mesh, "mesh").weights : node.weights;
    for (std::size_t i = 0; i < names.size(); ++i) {
      document_.spend(names[i].size());
      model_.morphs.push_back({names[i], role.joint.value(), i < weights.size() ? weights[i] : 0});
    }
  }

  void add_instance(const tinygltf::Node& node, const NodeRole& role) {
    source::MeshInstance instance{.mesh = static_cast<std::size_t>(node.mesh),
                                  .joint = role.joint.value_or(0),
                                  .first_morph = role.first_morph};
    if (node.skin >= 0) {
      instance.skin = index_into(file_.skins, node.skin, "skin");
      document_.spend(file_.skins[*instance.skin].joints.size());
    }
    model_.instances.push_back(instance);
  }

  Document& document_;
  const tinygltf::Model& file_;
  const std::vector<std::vector<std::string>>& morph_names_;
  source::Model& model_;
  Parents parents_;
  Uses uses_;
  std::vector<std::string> names_;
  NodeRoles roles_;
};

}  // namespace

source::Matrix to_affine(const double* columns) {
  source::Matrix matrix{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      matrix[row][column] = columns[column * 4 + row];
    }
  }
  return matrix;
}

NodeRoles read_nodes(Document& document, const std::vector<std::vector<std::string>>& morph_names,
                     source::Model& model) {
  return NodeReader(document, morph_names, model).read();
}

}  // namespace tactus::detail::gltf
