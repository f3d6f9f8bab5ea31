// Godot's CCDIK3D and FABRIK3D. They move points, and then fit rotations to those a step at a time.
// Their limits are measured from the clips' pose, and they take no account of scale.

#include "pack/units.hpp"
#include "pose/modifiers/solvers.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

/// The engine takes directions as parallel from this cosine on.
constexpr q28::Number parallel_cosine = q28::one - q28::one / 100'000;

/// Everything is in the model's space, unless it is called local.
class GodotChainSolver {
 public:
  GodotChainSolver(PoseEditor& pose, const GodotChainData& ik, const q28::Vector& target)
      : pose_(pose),
        ik_(ik),
        links_(ik.chain.links),
        target_(target),
        origin_(pose.position(links_.front().joint)),
        above_(pose.space_rotation(pose.parent(links_.front().joint))) {
    for (std::size_t link = 0; link < links_.size(); ++link) {
      points_[link] = pose.position(links_[link].joint);
      bones_[link] = measure(link);
    }
    tip() = pose.point_up(ik.chain.end, no_parent, ik.chain.tip);
  }

  void run() {
    fit_rotations(q28::half_turn);
    for (int pass = 0; pass < ik_.chain.iterations; ++pass) {
      ik_.chain.method == modifier::ChainIk::Method::ccd ? run_ccd_pass() : run_fabrik_pass();
      fit_rotations(ik_.max_step);
      if (polar(target_ - tip()).length <= ik_.chain.tolerance) {
        break;
      }
    }
    for (std::size_t link = 0; link < links_.size(); ++link) {
      pose_.set_rotation(links_[link].joint, bones_[link].local_rotation);
    }
  }

 private:
  struct Bone {
    /// Local. A hinge takes away the part along itself, and leaves it short.
    q28::Vector forward;
    q28::Number length = 0;
    q28::Rotation local_rotation;

    /// The rotation that the clips would give it under its parent, as of the last fit.
    q28::Rotation frame;
  };

  q28::Vector& tip() { return points_[links_.size()]; }

  Bone measure(std::size_t index) {
    const ChainLink& link = links_[index];
    const Joint next = index + 1 < links_.size() ? links_[index + 1].joint : ik_.chain.end;
    const JointTransform& below = ik_.has_mutable_axes ? pose_.at(next) : pose_.rest(next);
    const q28::Polar own = polar(link.joint == next ? ik_.chain.tip : below.translation);
    const JointRecord& record = pose_.rig().joints[static_cast<std::size_t>(link.joint)];
    return {across(own.direction, link.hinge),
            std::min<q28::Number>(scale_by_power_of_two(own.length, -record.scale_exponent),
                                  value_limit),
            pose_.at(link.joint).rotation};
  }

  [[nodiscard]] q28::Vector direction_of(std::size_t link) const {
    return unit(points_[link + 1] - points_[link]);
  }

  static q28::Rotation turn_about_hinge(const q28::Vector& from, const q28::Vector& to,
                                        const q28::Vector& hinge) {
    const q28::Number cosine = dot(from, to);
    if (std::abs(cosine) > parallel_cosine) {
      return cosine > 0 ? q28::Rotation() : q28::Rotation{hinge, 0};
    }
    const q28::Vector normal = cross(from, to);
    const q28::Number angle = q28::angle_of(polar(normal).length, cosine);
    // With a hinge that is not square to its bone, this is often zero but for rounding errors.
    const bool is_backwards = dot(normal, hinge) < -(q28::one >> 13);
    return about(hinge, is_backwards ? -angle : angle);
  }

  /// Turns each joint towards the next point by at most a step, and then moves the points to suit.
  void fit_rotations(q28::Number max_step) {
    q28::Rotation parent = above_;
    q28::Vector start = origin_;
    for (std::size_t link = 0; link < links_.size(); ++link) {
      Bone& bone = bones_[link];
      const q28::Vector& hinge = links_[link].hinge;
      const q28::Rotation posed = pose_.at(links_[link].joint).rotation;
      bone.frame = normalized(parent * posed);
      const q28::Vector to = rotate(inverse(bone.frame), direction_of(link));
      const q28::Rotation wanted =
          posed * (hinge == q28::Vector() ? swing(bone.forward, to)
                                          : turn_about_hinge(bone.forward, to, hinge));
      const q28::Number angle = angle_of(inverse(bone.local_rotation) * wanted);
      bone.local_rotation = normalized(
          angle > max_step ? slerp(bone.local_rotation, wanted, q28::ratio(max_step, angle))
                           : wanted);
      parent = parent * bone.local_rotation;
      points_[link] = start;
      start = shrunk(start + rotate(parent, bone.forward) * bone.length, point_bits);
    }
    tip() = start;
  }

  // Each moves a point, unless that would turn the bone beyond it right round.

  void move_going_down(std::size_t point, const q28::Vector& to) {
    const q28::Vector place = shrunk(to, point_bits);
    const bool flips =
        point + 1 < links_.size() + (links_.back().joint == ik_.chain.end ? 0 : 1) &&
        dot(direction_of(point), unit(points_[point + 1] - place)) < -parallel_cosine;
    points_[point] =
        flips ? shrunk(points_[point + 1] - direction_of(point) * bones_[point].length, point_bits)
              : place;
  }

  void move_going_up(std::size_t point, const q28::Vector& to) {
    const q28::Vector place = shrunk(to, point_bits);
    const std::size_t link = point - 1;
    const bool flips =
        point != 0 && dot(direction_of(link), unit(place - points_[link])) < -parallel_cosine;
    points_[point] =
        flips ? shrunk(points_[link] + direction_of(link) * bones_[link].length, point_bits)
              : place;
  }

  /// The middle of a link's cone, in its own space.
  [[nodiscard]] q28::Vector cone_center(std::size_t index) const {
    const ChainLink& link = links_[index];
    const q28::Vector forward = unit(bones_[index].forward);
    const q28::Vector center = rotate(link.cone_rotation, {0, q28::one, 0});
    if (link.cone_right == q28::Vector() ||
        std::abs(dot(link.cone_right, forward)) > parallel_cosine) {
      return rotate(swing({0, q28::one, 0}, forward), center);
    }
    const q28::Vector z = unit(cross(link.cone_right, forward));
    return cross(forward, z) * center.x + forward * center.y + z * center.z;
  }

  /// For a vector from one end of a link to the other. Going up the chain, the engine gives the
  /// vector from the far end, and limits it all the same.
  [[nodiscard]] q28::Vector limited(std::size_t index, const q28::Vector& vector) const {
    const ChainLink& link = links_[index];
    if (link.hinge == q28::Vector() && !link.cone) {
      return vector;
    }
    const q28::Polar own = polar(rotate(inverse(bones_[index].frame), vector));
    q28::Vector direction = own.direction;
    if (std::abs(dot(direction, link.hinge)) <= parallel_cosine) {
      direction = unit(across(direction, link.hinge));
    }
    if (link.cone) {
      direction = clamp_to_cone(direction, cone_center(index), *link.cone);
    }
    return rotate(bones_[index].frame, direction) * own.length;
  }

  void run_ccd_pass() {
    // The engine passes over a joint if the product of its two distances is below this.
    const Fixed least_product = Fixed::ratio(3162, 1'000'000);
    const auto in_units = [&](q28::Number length) {
      return Fixed::from_raw(
          scale_by_power_of_two(length, Fixed::fraction_bits - pose_.rig().position_bits));
    };
    for (std::size_t first = links_.size(); first-- > 0;) {
      for (std::size_t link = first; link < links_.size(); ++link) {
        const q28::Vector head = points_[link];
        const q28::Polar to_tip = polar(tip() - head);
        const q28::Polar to_target = polar(target_ - head);
        if (bones_[link].length != 0 &&
            in_units(to_tip.length) * in_units(to_target.length) >= least_product) {
          const q28::Rotation turn = swing(to_tip.direction, to_target.direction);
          move_going_down(link + 1, head + rotate(turn, points_[link + 1] - head));
          move_going_down(link + 1, head + limited(link, points_[link + 1] - head));
        }
      }
    }
  }

  void run_fabrik_pass() {
    move_going_up(links_.size(), target_);
    for (std::size_t link = links_.size(); link-- > 0;) {
      const q28::Vector tail = points_[link + 1];
      move_going_up(link, tail - direction_of(link) * bones_[link].length);
      move_going_up(link, tail + limited(link, points_[link] - tail));
    }
    move_going_down(0, origin_);
    for (std::size_t link = 0; link < links_.size(); ++link) {
      const q28::Vector head = points_[link];
      move_going_down(link + 1, head + direction_of(link) * bones_[link].length);
      move_going_down(link + 1, head + limited(link, points_[link + 1] - head));
    }
  }

  PoseEditor& pose_;
  const GodotChainData& ik_;
  std::span<const ChainLink> links_;
  q28::Vector target_;
  q28::Vector origin_;
  q28::Rotation above_;
  std::array<q28::Vector, limits::chain_joints + 1> points_;
  std::array<Bone, limits::chain_joints> bones_;
};

}  // namespace

void solve_godot_chain(PoseEditor& pose, const GodotChainData& ik, const q28::Vector& target) {
  GodotChainSolver(pose, ik, target).run();
}

}  // namespace tactus::detail
