#include "pose/modifiers/solvers.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

/// Points are in the space of the root's parent. Each joint is turned in its own parent's space,
/// and is kept within its limit every time.
class ChainSolver {
 public:
  ChainSolver(PoseEditor& pose, const ChainData& chain, const q28::Vector& target)
      : pose_(pose),
        chain_(chain),
        links_(chain.links),
        above_(pose.parent(links_.front().joint)),
        target_(pose.point_down(no_parent, above_, target)) {}

  void run() {
    const bool is_fabrik = chain_.method == modifier::ChainIk::Method::fabrik;
    for (std::size_t link = 0; link < links_.size(); ++link) {
      turn(link, {}, {});
    }
    for (int pass = 0; pass < chain_.iterations && !has_arrived(); ++pass) {
      if (pass == 0) {
        bend_if_in_line();
      }
      if (is_fabrik) {
        run_fabrik_pass();
      }
      // Dragging ignores limits, so FABRIK alone would stall on them.
      if (!is_fabrik || std::ranges::any_of(links_, is_limited)) {
        run_ccd_pass();
      }
    }
  }

 private:
  using Points = std::array<q28::Vector, limits::chain_joints + 1>;

  static bool is_limited(const ChainLink& link) { return link.hinge != q28::Vector() || link.cone; }

  /// From a link's joint to the next point, in that joint's space.
  q28::Vector bone(std::size_t link) {
    if (link + 1 < links_.size()) {
      return pose_.at(links_[link + 1].joint).translation;
    }
    return links_[link].joint == chain_.end ? chain_.tip : pose_.at(chain_.end).translation;
  }

  /// Where a link starts. The one after the last is the tip.
  q28::Vector point(std::size_t link) {
    return link < links_.size() ? pose_.point_up(links_[link].joint, above_, {})
                                : pose_.point_up(chain_.end, above_, chain_.tip);
  }

  bool has_arrived() {
    const q28::Vector gap = pose_.vector_up(above_, no_parent, target_ - point(links_.size()));
    return polar(gap).length <= chain_.tolerance;
  }

  /// Neither method can shorten a straight chain that points at its target.
  void bend_if_in_line() {
    const q28::Polar line = polar(target_ - point(0));
    for (std::size_t link = 1; link <= links_.size(); ++link) {
      if (polar(cross(unit(point(link) - point(0)), line.direction)).length > q28::one >> 10) {
        return;
      }
    }
    for (std::size_t link = 0;
         link < links_.size() && line.length < polar(point(links_.size()) - point(0)).length;
         ++link) {
      const JointTransform& own = pose_.at(links_[link].joint);
      const q28::Vector from = unit(own.vector_out(bone(link)));
      const q28::Vector hinge = rotate(own.rotation, links_[link].hinge);
      const q28::Vector axis = hinge != q28::Vector() ? hinge : perpendicular_to(from);
      const bool has_more_room_below = links_[link].low + links_[link].high < 0;
      turn(link, from, rotate(about(axis, (has_more_room_below ? -q28::one : q28::one) / 8), from));
    }
  }

  /// From the tip to the root, each joint points the tip at the target.
  void run_ccd_pass() {
    Points targets;
    targets[0] = target_;
    for (std::size_t link = 1; link < links_.size(); ++link) {
      targets[link] = pose_.at(links_[link - 1].joint).point_in(targets[link - 1]);
    }
    q28::Vector tip = bone(links_.size() - 1);
    for (std::size_t link = links_.size(); link-- > 0;) {
      const JointTransform& own = pose_.at(links_[link].joint);
      turn(link, own.vector_out(tip), targets[link] - own.translation);
      tip = own.point_out(tip);
    }
  }

  /// The chain is dragged by its tip to the target. From the root on, each bone then points to
  /// where that has left its end.
  void run_fabrik_pass() {
    Points dragged;
    dragged[links_.size()] = target_;
    q28::Vector end = point(links_.size());
    for (std::size_t link = links_.size() - 1; link > 0; --link) {
      const q28::Vector start = point(link);
      const q28::Vector back = unit(start - dragged[link + 1]) * polar(start - end).length;
      dragged[link] = shrunk(dragged[link + 1] + back, point_bits);
      end = start;
    }
    for (std::size_t link = 0; link < links_.size(); ++link) {
      const Joint joint = links_[link].joint;
      const q28::Vector goal = pose_.point_down(above_, pose_.parent(joint), dragged[link + 1]);
      turn(link, pose_.at(joint).vector_out(bone(link)), goal - pose_.at(joint).translation);
    }
  }

  /// Takes one vector as near to another as the link's limit allows.
  void turn(std::size_t index, const q28::Vector& from, const q28::Vector& to) {
    const ChainLink& link = links_[index];
    const q28::Rotation& rest = pose_.rest(link.joint).rotation;
    const JointTransform& own = pose_.at(link.joint);
    if (link.hinge != q28::Vector()) {
      const q28::Vector axis = rotate(rest, link.hinge);
      const q28::Rotation turned = roll(axis, across(unit(from), axis), unit(to)) * own.rotation;
      pose_.set_rotation(link.joint,
                         rest * about(link.hinge, hinge_angle(link, inverse(rest) * turned)));
      return;
    }
    q28::Rotation turned = swing(unit(from), unit(to)) * own.rotation;
    if (link.cone) {
      const q28::Vector forward = unit(own.scaled(bone(index)));
      const q28::Vector direction = rotate(turned, forward);
      turned =
          swing(direction, clamp_to_cone(direction, rotate(rest, forward), *link.cone)) * turned;
    }
    pose_.set_rotation(link.joint, turned);
  }

  /// An angle that is out of range goes to the nearer end, which may be the other way round.
  static q28::Number hinge_angle(const ChainLink& link, const q28::Rotation& from_rest) {
    const q28::Number middle = (link.low + link.high) / 2;
    const q28::Rotation from_middle = about(link.hinge, -middle) * from_rest;
    const q28::Number sine = dot(from_middle.v, link.hinge);
    const q28::Number angle =
        2 * q28::angle_of(from_middle.w < 0 ? -sine : sine, std::abs(from_middle.w));
    return std::clamp(middle + angle, link.low, link.high);
  }

  PoseEditor& pose_;
  const ChainData& chain_;
  std::span<const ChainLink> links_;
  Joint above_;
  q28::Vector target_;
};

}  // namespace

void solve_chain(PoseEditor& pose, const ChainData& chain, const q28::Vector& target) {
  ChainSolver(pose, chain, target).run();
}

}  // namespace tactus::detail
