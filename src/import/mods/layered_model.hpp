#pragma once

#include <map>
#include <optional>

#include "import/mods/materials/pass_materials.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::bedrock {

/// Builds one skinned mesh from an entity's render passes, such as a slime's core and its shell.
class LayeredModel {
 public:
  /// The model has the first pass's joints, and no surfaces yet.
  explicit LayeredModel(source::Model& model);

  /// `part` is the pass's geometry, whose bones follow those of the same name. `lift` moves it off
  /// the faces of an earlier pass, in blocks.
  void add(const source::Model& part, const RenderPass& pass, double lift,
           PassMaterials& materials);

  /// It hides the parts whose Molang is false, by scaling joints that carry only them.
  [[nodiscard]] std::optional<source::Clip> visibility_clip() const;

 private:
  std::vector<std::size_t> join_bones(const source::Model& part);
  std::size_t add_joint(source::Joint joint, const source::Vector& angles,
                        const source::Matrix& inverse_bind);

  /// The joint that carries a bone's faces, or nothing if they are never shown.
  std::optional<std::size_t> carrier_of(std::size_t joint, const std::string* condition);

  source::Model& model_;

  /// By name, as it is and in lower case.
  std::map<std::string, std::size_t> joints_;

  /// By the bone's joint and the condition.
  std::map<std::pair<std::size_t, std::string>, std::size_t> carriers_;
};

}  // namespace tactus::detail::bedrock
