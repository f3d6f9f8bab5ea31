#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tactus/math/quaternion.hpp"
#include "tactus/math/trigonometry.hpp"

// Modifiers edit a pose after its clips have been blended. Each one adds its inputs to the library
// as parameters, named "NAME.weight", "NAME.target" and so on. Inputs are in the model's space,
// except an override's. Angles are in radians.
namespace tactus {

namespace modifier {

/// Its input is `position`, `rotation` or `scale`, relative to the joint's parent.
struct Override {
  enum class Channel : std::uint8_t { position, rotation, scale };

  std::string joint;
  Channel channel = Channel::rotation;

  /// Whether it goes on top of the clips. A rotation then turns the joint about its own axes, and a
  /// scale multiplies.
  bool adds = false;
};

/// Shrinks a joint and all below it to nothing. Their hit shapes cannot be hit at a weight of 1.
struct Hide {
  std::string joint;
};

/// Turns a joint to face its input `target`: first about `up`, and then towards or away from it.
struct LookAt {
  struct Limit {
    Fixed angle = pi;

    /// The share of the angle, from 0 to 1, over which the turn slows down before it.
    Fixed softening = 0;
  };

  /// A joint above the one that looks, and its share of the whole turn.
  struct Link {
    std::string joint;
    Fixed share;
  };

  std::string joint;

  /// From the hips towards the head. The joint itself makes up what their shares leave.
  std::vector<Link> spine;

  /// In the joint's space. Unless given, they are the model's +z and +y at rest. A Bedrock model
  /// faces -z.
  std::optional<Vec3> forward;
  std::optional<Vec3> up;

  // For the whole turn.
  Limit left;
  Limit right;
  Limit upward;
  Limit downward;

  /// Whether it turns from the rest pose, and so replaces the clips' rotation of the joint.
  bool from_rest = false;

  /// Whether `target` is a direction, and not a point.
  bool takes_direction = false;

  /// The joint that it looks from, and a point in that one's space. With no joint, the point is
  /// an offset from the joint that looks, in its parent's space.
  std::string origin;
  Vec3 origin_offset;
};

/// A leg or an arm. Joints between these three keep their pose.
struct Limb {
  std::string root;
  std::string middle;
  std::string end;

  /// Where the middle joint goes, in the model's space, if there is no pole and the limb is
  /// straight. Unless given, it is the way that the model faces.
  std::optional<Vec3> bend;

  /// The share of its length, from 0 to 1, over which it slows down as it straightens.
  Fixed softening = 0;

  /// The point that reaches, in the end joint's space. With one, the end may be the middle joint.
  Vec3 tip;
};

/// Bends a limb so that it reaches its input `target`.
struct TwoBoneIk : Limb {
  /// Whether it has the input `pole`, a point that the middle joint bends towards.
  bool has_pole = false;

  /// Whether it has the input `rotation`, for the end joint.
  bool sets_rotation = false;
};

/// Stands feet on uneven ground, and lowers the hips for the lowest. Each leg has the inputs
/// `END.height` and `END.normal`, where END is its end joint. They say how far the ground under
/// that foot is above the model's origin, and which way it faces. A raised foot stops a third of
/// the leg's length below the hip, so that the knee cannot flip.
struct Feet {
  std::string hips;
  std::vector<Limb> legs;

  /// The farthest that the hips go down. Unless given, it is half the length of the first leg.
  std::optional<Fixed> max_drop;
};

/// Bends all the joints from a root to an end, so that they reach its input `target`.
struct ChainIk {
  enum class Method : std::uint8_t { fabrik, ccd };

  /// It is measured from the rest pose.
  struct Limit {
    std::string joint;

    /// An axis in the joint's space. The joint then turns only about that, from `low` to `high`.
    std::optional<Vec3> hinge;
    Fixed low = -pi;
    Fixed high = pi;

    /// For a joint with no hinge: how far its bone may swing.
    Fixed cone = pi;
  };

  std::string root;
  std::string end;

  /// The point that reaches, in the end joint's space. With one, that joint turns too.
  Vec3 tip;
  Method method = Method::fabrik;
  std::vector<Limit> limits;

  /// It stops after this many passes, or once it is within `tolerance` of the target.
  std::int32_t iterations = 10;
  Fixed tolerance = Fixed::ratio(1, 1000);
};

/// Godot's TwoBoneIK3D, which measures its bones at rest and twists them in its own way.
struct GodotTwoBoneIk {
  std::string root;
  std::string middle;
  std::string end;
  Vec3 tip;

  /// In the middle joint's space. Zero for none.
  Vec3 pole_direction;
  bool has_mutable_axes = true;
};

/// Godot's CCDIK3D or FABRIK3D, in its deterministic mode.
struct GodotChainIk {
  struct Joint {
    /// Zero for none.
    Vec3 hinge;

    /// How far its bone may swing, and the axes of that cone.
    std::optional<Fixed> cone;
    Vec3 cone_right;
    Quat cone_rotation;
  };

  std::string root;
  std::string end;
  Vec3 tip;
  ChainIk::Method method = ChainIk::Method::fabrik;

  /// From the root on.
  std::vector<Joint> joints;
  std::int32_t iterations = 4;
  Fixed tolerance;

  /// The most that a joint turns in one pass.
  Fixed max_step = pi;
  bool has_mutable_axes = true;
};

}  // namespace modifier

/// A library's modifiers run in order: those of its packs, and then its own.
struct Modifier {
  /// Packs hold the index of the alternative.
  using Kind = std::variant<modifier::Override, modifier::Hide, modifier::LookAt,
                            modifier::TwoBoneIk, modifier::Feet, modifier::ChainIk,
                            modifier::GodotTwoBoneIk, modifier::GodotChainIk>;

  std::string name;
  Kind kind;

  /// What its input `weight` starts at, from 0 to 1. It is off until the game turns it on.
  Fixed weight = 0;

  /// The ticks that its weight takes to go from 0 to 1, or back.
  Fixed fade = 0;

  /// What its positions and heights are rounded to. A coarser step takes fewer bytes to replicate.
  Fixed step = 0;

  /// Whether it runs on the last one's whole result, and its weight is then applied to both.
  bool joins_previous = false;
};

}  // namespace tactus
