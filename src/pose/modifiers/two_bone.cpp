#include "pose/modifiers/solvers.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// A limb is straight, or a pole is in line with it, within about a degree.
constexpr q28::Number least_sine = q28::one / 64;

/// Two bones whose ends are some distance apart.
class LimbTriangle {
 public:
  LimbTriangle(q28::Number upper, q28::Number lower, q28::Number distance) {
    // As shares of the whole length, which keeps the precision of a small limb.
    const q28::Number whole = upper + lower;
    upper_ = q28::ratio(upper, whole);
    const q28::Number difference = 2 * upper_ - q28::one;
    distance_ = std::max(q28::ratio(std::min(distance, whole), whole), std::abs(difference));
    const q28::Number divisor = q28::times(2 * upper_, distance_);
    cosine_ = divisor != 0 ? (distance_ * distance_ + difference * q28::one) / divisor : 0;
    cosine_ = std::clamp(cosine_, -q28::one, q28::one);
    sine_ = q28::root_of(q28::one * q28::one - cosine_ * cosine_);
  }

  // Each takes the direction from end to end, and the side that the middle is on.
  [[nodiscard]] q28::Vector upper_bone(const q28::Vector& line, const q28::Vector& side) const {
    return line * cosine_ + side * sine_;
  }

  /// It is not of unit length.
  [[nodiscard]] q28::Vector lower_bone(const q28::Vector& line, const q28::Vector& side) const {
    return line * distance_ - upper_bone(line, side) * upper_;
  }

 private:
  q28::Number upper_;
  q28::Number distance_;
  q28::Number cosine_;
  q28::Number sine_;
};

/// It leaves the true distance smoothly, and never quite comes to the whole length.
q28::Number softened(q28::Number distance, q28::Number whole, q28::Number softening) {
  const q28::Number room = q28::times(whole, softening);
  const q28::Number excess = distance - (whole - room);
  if (excess <= 0 || room == 0) {
    return distance;
  }
  return whole - room + q28::times(room, unit(q28::Vector{excess, room}).x);
}

/// The direction of a vector. As that shrinks to nothing, a fallback takes over with no jump.
template <typename Fallback>
q28::Vector direction_or(const q28::Vector& wanted, Fallback fallback) {
  const q28::Polar own = polar(wanted);
  if (own.length >= least_sine) [[likely]] {
    return own.direction;
  }
  const q28::Vector other = fallback();
  const q28::Polar mixed = polar(wanted + other * (least_sine - own.length));
  return mixed.length > least_sine >> 8 ? mixed.direction : other;
}

/// Turns a joint so that a vector of its parent's space points another way.
void point_along(PoseEditor& pose, Joint joint, const q28::Vector& from, const q28::Vector& to) {
  pose.set_rotation(joint, swing(unit(from), unit(to)) * pose.at(joint).rotation);
}

/// A bone as Godot measures it: with the rest rotations and scales of all the joints.
q28::Polar rest_bone(PoseEditor& pose, Joint joint, Joint end, q28::Vector tip, bool is_mutable) {
  for (; end != joint; end = pose.parent(end)) {
    const JointTransform& rest = pose.rest(end);
    tip = shrunk(rest.vector_out(tip) + (is_mutable ? pose.at(end) : rest).translation, point_bits);
  }
  const q28::Vector direction = unit(pose.rest(joint).scaled(tip));
  for (; joint != no_parent; joint = pose.parent(joint)) {
    tip = pose.rest(joint).vector_out(tip);
  }
  return {direction, polar(tip).length};
}

/// The angle by which Godot rolls both bones, to bring the pole direction into the limb's plane.
q28::Rotation roll_to_pole(const q28::Vector& pole_direction, const q28::Vector& upper,
                           const q28::Vector& lower, const q28::Vector& side) {
  const q28::Vector normal = unit(cross(side, upper));
  // The engine leaves one that is in the plane already, even if it faces away from the pole.
  if (std::abs(dot(normal, pole_direction)) < q28::one / 100'000) {
    return {};
  }
  const q28::Vector in_plane = cross(normal, lower);
  return roll(lower, across(pole_direction, lower), dot(in_plane, side) < 0 ? -in_plane : in_plane);
}

}  // namespace

TACTUS_FLATTEN void solve_limb(PoseEditor& pose, const LimbData& limb, const q28::Vector& target,
                               const std::optional<q28::Vector>& pole) {
  // All is in the space of the root's parent, but `own_lower`, which is in that of the middle's.
  const Joint above = pose.parent(limb.root);
  const Joint above_middle = pose.parent(limb.middle);
  const q28::Vector origin = pose.at(limb.root).translation;
  const q28::Vector own_lower =
      pose.at(limb.middle).vector_out(pose.point_up(limb.end, limb.middle, limb.tip));
  const q28::Vector upper_vector = pose.point_up(limb.middle, above, {}) - origin;
  const q28::Vector lower_vector = pose.vector_up(above_middle, above, own_lower);
  const q28::Vector whole_vector = shrunk(upper_vector + lower_vector, point_bits);
  const q28::Polar upper = polar(upper_vector);
  const q28::Polar lower = polar(lower_vector);
  const q28::Polar line = polar(pose.point_down(no_parent, above, target) - origin);
  if (upper.length == 0 || lower.length == 0 || line.length == 0) {
    point_along(pose, limb.root, whole_vector, line.direction);
    return;
  }

  // The axis that the middle joint is bent about.
  const q28::Vector hinge = cross(upper.direction, lower.direction);
  const auto declared_side = [&] {
    const q28::Vector bend = unit(pose.vector_down(no_parent, above, limb.bend));
    return direction_or(across(bend, line.direction),
                        [&] { return perpendicular_to(line.direction); });
  };
  const auto posed_side = [&] {
    const q28::Vector carried = rotate(swing(unit(whole_vector), line.direction), hinge);
    return direction_or(cross(line.direction, carried), declared_side);
  };
  const auto pole_side = [&] {
    const q28::Vector to_pole = unit(pose.point_down(no_parent, above, *pole) - origin);
    return direction_or(across(to_pole, line.direction), posed_side);
  };
  const q28::Vector side = pole ? pole_side() : posed_side();

  const q28::Number whole = upper.length + lower.length;
  const LimbTriangle triangle(upper.length, lower.length,
                              softened(line.length, whole, limb.softening));
  const q28::Vector new_upper = triangle.upper_bone(line.direction, side);
  const q28::Vector new_hinge = cross(side, line.direction);

  // The root also rolls, so that the middle joint goes on bending about its own hinge.
  const q28::Vector old_hinge =
      direction_or(hinge, [&] { return rotate(swing(new_upper, upper.direction), new_hinge); });
  pose.set_rotation(limb.root, q28::align({upper.direction, old_hinge}, {new_upper, new_hinge}) *
                                   pose.at(limb.root).rotation);
  point_along(pose, limb.middle, own_lower,
              pose.vector_down(above, above_middle, triangle.lower_bone(line.direction, side)));
}

void solve_turned_limb(PoseEditor& pose, LimbData limb, const q28::Vector& target,
                       const std::optional<q28::Vector>& pole, const q28::Rotation& end_rotation) {
  // The tip turns with the end joint, so the limb reaches for where that joint must then be.
  q28::Vector tip;
  if (limb.tip != q28::Vector()) {
    pose.set_model_rotation(limb.end, end_rotation);
    tip = pose.vector_up(limb.end, no_parent, std::exchange(limb.tip, {}));
  }
  solve_limb(pose, limb, shrunk(target - tip, point_bits), pole);
  pose.set_model_rotation(limb.end, end_rotation);
}

void solve_godot_limb(PoseEditor& pose, const GodotTwoBoneData& ik, const q28::Vector& target,
                      const q28::Vector& pole) {
  const LimbData& limb = ik.limb;
  const q28::Polar upper = rest_bone(pose, limb.root, limb.middle, {}, ik.has_mutable_axes);
  const q28::Polar lower = rest_bone(pose, limb.middle, limb.end, limb.tip, ik.has_mutable_axes);
  const q28::Vector origin = pose.position(limb.root);
  const q28::Polar line = polar(target - origin);
  if (upper.length == 0 || lower.length == 0 || line.length == 0) {
    return;
  }

  const q28::Vector side = unit(across(pole - origin, line.direction));
  const LimbTriangle triangle(upper.length, lower.length, line.length);
  const q28::Vector new_upper = unit(triangle.upper_bone(line.direction, side));
  const q28::Vector new_lower = unit(triangle.lower_bone(line.direction, side));

  // In the model's space.
  q28::Rotation root = pose.model_rotation(limb.root);
  q28::Rotation middle = pose.model_rotation(limb.middle);
  const q28::Rotation aim = swing(rotate(root, upper.direction), new_upper);
  root = aim * root;
  middle = aim * middle;
  middle = swing(rotate(middle, lower.direction), new_lower) * middle;

  const q28::Rotation rolled =
      roll_to_pole(rotate(middle, ik.pole_direction), new_upper, new_lower, side);
  pose.set_model_rotation(limb.root,
                          q28::Rotation{new_upper * dot(rolled.v, new_lower), rolled.w} * root);
  pose.set_model_rotation(limb.middle, rolled * middle);
}

}  // namespace tactus::detail
