#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bind/engine.hpp"

namespace tactus::godot {

/// "Arm/Hand:position:x" is the node "Arm/Hand" and the member "position:x".
struct TrackPath {
  std::string node;
  std::string member;

  static TrackPath parse(std::string_view text);
  [[nodiscard]] std::string text() const { return member.empty() ? node : node + ':' + member; }

  friend bool operator==(const TrackPath&, const TrackPath&) = default;
};

/// What a track writes to or calls: a node or a resource inside one, and the rest of the path.
struct Target {
  gd::Object object;
  std::vector<std::string> members;

  /// What the end of a path is: "Sprite:texture" may be a property to set, or a texture to call.
  enum class Last : std::uint8_t { object, property };

  /// The object is null if there is no such node.
  static Target find(const gd::Node& root, std::string_view path, Last last = Last::object);
};

/// The editor and get_children() leave such a child out.
void add_hidden_child(const gd::Node& parent, const gd::Node& child);

/// Where the paths that peers share start from.
gd::Node multiplayer_root(const gd::Node& node);

/// The node's path in its tree, or else its name.
std::string describe_node(const gd::Node& node);

/// A number for a node in the tree, from its path under its MultiplayerAPI's root. Peers agree on
/// it, and no two nodes of one peer share it.
std::uint64_t seed_of(const gd::Node& node);

/// Nothing if they are not in one tree.
std::optional<std::string> path_between(const gd::Node& from, const gd::Node& to);

}  // namespace tactus::godot
