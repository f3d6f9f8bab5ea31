#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "tactus/math/quaternion.hpp"
#include "tactus/playback/entity.hpp"

namespace tactus {

/// Where the game has put a character.
struct Placement {
  Vec3 position;
  Quat rotation;
  Fixed scale = 1;

  /// Where the character's x, y and z axes go, before the rest. They may mirror, stretch or shear.
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// For `t` from 0 to 1.
Placement lerp(const Placement& from, const Placement& to, Fixed t);

/// Takes a point from the world into the model's space, such as a target for a modifier.
Vec3 to_model_space(const Placement& placement, const Vec3& point);

/// How an entity has come to its placement. Nothing lies between the two ends of a teleport.
enum class Arrival : std::uint8_t { moved, teleported };

/// A place in a joint's space.
struct Offset {
  Vec3 position;
  Quat rotation;
  Fixed scale = 1;

  friend bool operator==(const Offset&, const Offset&) = default;
};

/// Where on its parent an attached entity is. The offset includes a locator's.
struct Mount {
  std::size_t joint = 0;
  Offset offset;
};

/// A named place on a joint, for other entities to be attached to.
struct Locator {
  std::string name;
  std::string joint;
  Offset offset;
};

struct Attachment {
  Entity parent;

  /// One of the parent's locators or joints.
  std::string_view joint;
  Offset offset;
};

/// What a client was showing. Client::view() gives it, and the game sends it with a shot.
struct ClientView {
  Fixed time;

  /// The last tick whose changes had reached the client. It had run on from there without the rest.
  Tick confirmed = std::numeric_limits<Tick>::max();

  /// Otherwise it is only a time, and sees all of each tick's commands.
  [[nodiscard]] bool is_of_client() const { return confirmed != std::numeric_limits<Tick>::max(); }
};

}  // namespace tactus
