#include <algorithm>

#include "import/gltf/matrix.hpp"
#include "import/gltf/steps.hpp"
#include "import/gltf/target.hpp"
#include "import/unique_names.hpp"
#include "source/checks.hpp"
#include "source/decompose.hpp"

namespace tactus::detail::gltf {
namespace {

/// Whether each node is bound or animated. Faulty channels are reported where they are read.
std::vector<bool> find_used_nodes(const Document& document, const source::Model& model) {
  std::vector<bool> used(document.size(lists::nodes));
  for (const source::Skin& skin : model.skins) {
    for (const source::Skin::Binding& binding : skin.bindings) {
      used[binding.joint] = true;
    }
  }
  for (std::size_t clip = 0; clip < document.size(lists::animations); ++clip) {
    const Json channels = document.item(lists::animations, clip).json()["channels"];
    for (std::size_t index = 0; index < channels.size(); ++index) {
      const auto target =
          catch_input_error([&] { return target_of(document, Field(channels.item(index))); });
      if (target && target->channel) {
        used[target->node] = true;
      }
    }
  }
  return used;
}

struct MorphTargets {
  std::size_t count = 0;

  /// Extras are a convention and not part of the specification, so odd ones are no fault.
  Json names;
};

/// For each mesh. A faulty one is reported where it is read.
std::vector<MorphTargets> find_morph_targets(Document& document) {
  document.budget.spend_bytes(document.size(lists::meshes) * sizeof(MorphTargets));
  std::vector<MorphTargets> meshes(document.size(lists::meshes));
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const Json mesh = document.item(lists::meshes, index).json();
    const Json primitives = mesh["primitives"];
    MorphTargets& targets = meshes[index];
    targets.names = mesh["extras"]["targetNames"];
    for (std::size_t part = 0; part < primitives.size(); ++part) {
      targets.count = std::max(targets.count, primitives.item(part)["targets"].size());
    }
  }
  return meshes;
}

source::Transform read_parts(Document& document, const Node& node) {
  const std::string label = node.label();
  source::Transform parts;
  document.attempt(label + ": its translation", [&] {
    parts.translation = node.listed["translation"].numbers_or(parts.translation);
  });
  document.attempt(label + ": its scale",
                   [&] { parts.scale = node.listed["scale"].numbers_or(parts.scale); });
  document.attempt(label + ": its rotation", [&] {
    const source::Rotation rotation = node.listed["rotation"].numbers_or(parts.rotation);
    source::check_rotation(rotation);
    parts.rotation = rotation;
  });
  return parts;
}

bool are_close(const source::Matrix& a, const source::Matrix& b) {
  return std::ranges::equal(a, b, [](const auto& row, const auto& other) {
    return source::length(source::weighted_sum(1, row, -1, other)) <= 1e-5 * source::length(row);
  });
}

source::Decomposition read_transform(Document& document, const Node& node) {
  const source::Transform parts = read_parts(document, node);
  source::Decomposition transform{.outer = parts};
  document.attempt(node.label() + ": its matrix", [&] {
    const Field& listed = node.listed;
    if (!listed["matrix"]) {
      return;
    }
    const source::Matrix matrix = to_affine(listed["matrix"].numbers_or<matrix_width>({}));
    transform = source::decompose(matrix);
    const bool has_parts = listed["translation"] || listed["rotation"] || listed["scale"];
    if (has_parts && !are_close(matrix, source::to_matrix(parts))) {
      document.warnings.add("it overrides the node's translation, rotation and scale");
    }
  });
  return transform;
}

void add_joint(Document& document, const Hierarchy& hierarchy, Node& node, source::Model& model) {
  const source::Decomposition parts = read_transform(document, node);
  std::optional<std::size_t> parent;
  if (node.parent) {
    parent = hierarchy.nodes[*node.parent].joint;
  }
  if (parts.inner) {
    node.is_sheared = true;
    model.joints.push_back({node.name + " (shear)", parent, parts.outer});
    parent = model.joints.size() - 1;
  }
  model.joints.push_back({node.name, parent, parts.inner.value_or(parts.outer)});
  node.joint = model.joints.size() - 1;
}

void add_morphs(Document& document, const Json& listed_names, Node& node, source::Model& model) {
  node.first_morph = model.morphs.size();
  if (node.first_morph + node.morph_count > limits::morphs) {
    refuse(node.label(), ": the model has more than ", limits::morphs, " morph weights");
  }
  const Field mesh = document.item(lists::meshes, node.mesh.value());
  std::vector<std::string> names;
  for (std::size_t index = 0; index < node.morph_count; ++index) {
    document.budget.spend(names.emplace_back(listed_names.item(index).verbatim()).size());
  }
  std::vector<double> weights;
  document.attempt(node.label() + ": its weights", [&] {
    const Field listed = (node.listed["weights"].size() != 0 ? node.listed : mesh)["weights"];
    document.budget.spend(listed.size());
    weights = listed.numbers();
  });
  weights.resize(node.morph_count);
  names = unique_names(names, "morph");
  for (std::size_t index = 0; index < names.size(); ++index) {
    model.morphs.push_back({names[index], node.joint.value(), weights[index]});
  }
}

}  // namespace

void add_joints(Document& document, Hierarchy& hierarchy, source::Model& model) {
  const std::vector<bool> used = find_used_nodes(document, model);
  const std::vector<MorphTargets> targets = find_morph_targets(document);
  for (const std::size_t index : hierarchy.depth_first) {
    Node& node = hierarchy.nodes[index];
    node.morph_count = node.mesh ? targets[*node.mesh].count : 0;
    const bool only_holds_skinned_mesh =
        node.skin && node.children.empty() && node.morph_count == 0 && !used[index];
    if (!only_holds_skinned_mesh) {
      add_joint(document, hierarchy, node, model);
    }
    if (node.morph_count != 0) {
      add_morphs(document, targets[*node.mesh].names, node, model);
    }
  }
  for (source::Skin& skin : model.skins) {
    for (source::Skin::Binding& binding : skin.bindings) {
      binding.joint = hierarchy.nodes[binding.joint].joint.value();
    }
  }
}

}  // namespace tactus::detail::gltf
