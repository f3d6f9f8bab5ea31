#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "playback/library/name_table.hpp"
#include "playback/modifiers/joint_transform.hpp"
#include "tactus/playback/modifier.hpp"

// Checked modifiers. Lengths are in the rig's stored units, and axes are of unit length. An input
// is the index of a parameter, or of a vector's first component.
namespace tactus::detail {

struct OverrideData {
  Joint joint = 0;
  modifier::Override::Channel channel{};
  bool adds = false;
  std::uint32_t value = 0;
};

struct HideData {
  Joint joint = 0;
};

struct LookAtData {
  struct Limit {
    /// Where the turn begins to slow down, and where it ends.
    q28::Number soft = 0;
    q28::Number hard = 0;
  };

  struct Link {
    Joint joint = 0;

    /// With those of the links before it.
    q28::Number share = 0;
  };

  Joint joint = 0;
  std::vector<Link> spine;
  q28::Vector forward;
  q28::Vector up;

  /// For negative angles, and then for positive ones.
  std::array<Limit, 2> yaw_limits;
  std::array<Limit, 2> pitch_limits;
  bool from_rest = false;
  bool takes_direction = false;
  std::optional<Joint> origin;
  q28::Vector origin_offset;
  std::uint32_t target = 0;
};

struct LimbData {
  Joint root = 0;
  Joint middle = 0;
  Joint end = 0;
  q28::Vector tip;
  q28::Vector bend;
  q28::Number softening = 0;
};

struct TwoBoneData {
  LimbData limb;
  std::uint32_t target = 0;
  std::optional<std::uint32_t> pole;
  std::optional<std::uint32_t> rotation;
};

struct FeetData {
  struct Leg {
    LimbData limb;
    std::uint32_t height = 0;
    std::uint32_t normal = 0;
  };

  Joint hips = 0;
  std::vector<Leg> legs;
  q28::Number max_drop = 0;
};

/// A joint of a chain that turns.
struct ChainLink {
  Joint joint = 0;

  /// Zero for none.
  q28::Vector hinge;
  q28::Number low = -q28::half_turn;
  q28::Number high = q28::half_turn;
  std::optional<q28::Number> cone;

  // For Godot's cones.
  q28::Vector cone_right;
  q28::Rotation cone_rotation;
};

struct ChainData {
  std::vector<ChainLink> links;
  Joint end = 0;
  q28::Vector tip;
  modifier::ChainIk::Method method{};
  int iterations = 0;
  q28::Number tolerance = 0;
  std::uint32_t target = 0;
};

struct GodotTwoBoneData {
  LimbData limb;
  q28::Vector pole_direction;
  bool has_mutable_axes = true;
  std::uint32_t target = 0;
  std::uint32_t pole = 0;
};

struct GodotChainData {
  ChainData chain;
  q28::Number max_step = 0;
  bool has_mutable_axes = true;
};

struct LibraryModifier : Named {
  using Kind = std::variant<OverrideData, HideData, LookAtData, TwoBoneData, FeetData, ChainData,
                            GodotTwoBoneData, GodotChainData>;

  Kind kind;
  std::uint32_t weight = 0;
  bool joins_previous = false;

  /// The joints that it changes, and any others that it reads besides those above them.
  std::vector<Joint> changed;
  std::vector<Joint> read;
};

}  // namespace tactus::detail
