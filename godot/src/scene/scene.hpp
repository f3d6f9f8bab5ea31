#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "bind/extension.hpp"
#include "scene/paths.hpp"

namespace tactus::godot {

/// The nodes that a player animates, and what it has said about those that it cannot reach.
class Scene {
 public:
  explicit Scene(const gd::Extends<gd::Node>& player) : player_(player) {}

  /// From the player.
  gd::NodePath root_path{".."};

  /// Set when a skeleton or a node has been replaced, for the player to clear.
  bool has_new_targets = false;

  /// Null if there is none.
  [[nodiscard]] gd::Node root() const;

  /// It throws if there is no such node.
  [[nodiscard]] Target require(std::string_view path,
                               Target::Last last = Target::Last::object) const;

  /// Prints an error, once for each path, since a track goes wrong on every tick.
  void report(const std::string& path, const std::string& cause);

  /// The same for a fault that is no track's.
  void report_once(const std::string& message);

  void forget_reports() { reported_.clear(); }

 private:
  const gd::Extends<gd::Node>& player_;
  std::set<std::string> reported_;
};

/// Connects a signal of a node's tree to one of its methods, unless it is already.
void connect_once(const gd::Node& node, const char* tree_signal, const char* method);

/// Whether the engine's physics interpolation draws a node's transform between ticks.
bool is_interpolated_by_engine(const gd::Object& object);

/// When a value from between two ticks is set. Transforms that the engine interpolates get theirs
/// in a physics frame, and all else in a process frame.
enum class Frame : std::uint8_t { process, physics };

}  // namespace tactus::godot
