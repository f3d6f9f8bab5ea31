#include "playback/character/hit_shape_check.hpp"

#include <algorithm>

#include "math/text.hpp"

namespace tactus::detail {
namespace {

struct SmallestSize {
  Fixed operator()(const Sphere& sphere) const { return sphere.radius; }
  Fixed operator()(const Capsule& capsule) const { return capsule.radius; }
  Fixed operator()(const Box& box) const {
    return std::min({box.half_size.x, box.half_size.y, box.half_size.z});
  }
};

}  // namespace

Result<std::size_t> check_hit_shape(const HitShape& shape, std::size_t index, const Rig& rig) {
  const std::string label = "hit shape " + std::to_string(index);
  const std::optional<std::size_t> joint = rig.find_joint(shape.joint);
  if (!joint) {
    return fail(label + ": there is no joint named " + quote(shape.joint));
  }
  if (std::visit(SmallestSize(), shape.shape) < 0) {
    return fail(label + ": its size is negative");
  }
  return *joint;
}

}  // namespace tactus::detail
