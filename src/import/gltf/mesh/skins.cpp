#include "import/gltf/accessor.hpp"
#include "import/gltf/matrix.hpp"
#include "import/gltf/steps.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {
namespace {

using Bindings = std::vector<source::Skin::Binding>;

void read_inverse_binds(Document& document, const Field& reference, Bindings& bindings) {
  const std::vector<double> numbers = Accessor(document, reference).read(matrix_width);
  if (numbers.size() < bindings.size() * matrix_width) {
    refuse("it has ", bindings.size(), " joints but ", numbers.size() / matrix_width,
           " inverse bind matrices");
  }
  for (std::size_t index = 0; index < bindings.size(); ++index) {
    document.attempt(words("inverse bind matrix ", index), [&] {
      const source::Matrix matrix = to_affine(std::span(numbers).subspan(index * matrix_width));
      std::ranges::for_each(matrix, source::check_numbers);
      bindings[index].inverse_bind = matrix;
    });
  }
}

Bindings read_bindings(Document& document, const Field& skin) {
  const Field joints = skin.required("joints");
  document.budget.spend_bytes(joints.size() * sizeof(source::Skin::Binding));
  Bindings bindings(joints.size());
  if (bindings.empty()) {
    refuse("it has no joints");
  }
  for (std::size_t index = 0; index < bindings.size(); ++index) {
    bindings[index].joint = document.checked(lists::nodes, joints.item(index).whole());
  }
  if (const Field matrices = skin["inverseBindMatrices"]) {
    read_inverse_binds(document, matrices, bindings);
  }
  return bindings;
}

}  // namespace

std::vector<source::Skin> read_skins(Document& document, Hierarchy& hierarchy) {
  const std::vector<std::string> names = document.names(lists::skins);
  std::vector<source::Skin> skins;
  std::vector<std::optional<std::size_t>> kept_as(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    document.attempt("skin " + quote(names[index]), [&] {
      skins.push_back({names[index], read_bindings(document, document.item(lists::skins, index))});
      kept_as[index] = skins.size() - 1;
    });
  }
  // Without its skin, a mesh is carried by its node.
  for (Node& node : hierarchy.nodes) {
    if (node.mesh && node.listed["skin"]) {
      document.attempt(node.label() + ": its skin", [&] {
        node.skin = kept_as[document.checked(lists::skins, node.listed["skin"].whole())];
      });
    }
  }
  return skins;
}

}  // namespace tactus::detail::gltf
