#include "hits/player_shapes.hpp"

#include <algorithm>

namespace tactus::godot {

HitShapes& PlayerShapes::compile(const CompiledLibrary& library, const Scene& scene, Space space) {
  const std::vector shapes = shapes_in(definitions_);
  std::vector<std::uint64_t> revisions(shapes.size());
  std::ranges::transform(shapes, revisions.begin(), &ShapeDefinition::revision);

  Compiled& own = compiled_[static_cast<std::size_t>(space)];
  if (!own.shapes || own.revisions != revisions) {
    own = {library.hit_shapes(shapes, space,
                              find_joint_targets(library.animated().rigged_pack, scene.root())),
           revisions};
    bones_.resize(std::max(bones_.size(), shapes.size()));
    std::ranges::transform(shapes, bones_.begin(), &ShapeDefinition::bone);
  }
  return *own.shapes;
}

HitShapes* PlayerShapes::find(Space space) {
  std::optional<HitShapes>& shapes = compiled_[static_cast<std::size_t>(space)].shapes;
  return shapes ? &*shapes : nullptr;
}

}  // namespace tactus::godot
