#pragma once

#include <optional>

#include "bind/class_binder.hpp"
#include "debug/recorder.hpp"

namespace tactus::godot {

/// TactusDebugTools. A game has one. It adds the nodes of addon/debug/ while they are needed, and
/// is what their scripts call.
class DebugTools : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusDebugTools";
  static void bind();

  /// For a player that has come into a game. Only the first call does anything.
  static void start();

  /// It must go before the engine does.
  static void stop();

 private:
  void add_nodes();
  void follow_settings();

  /// Runs a script of addon/debug/ in a hidden child of the root.
  gd::ObjectId add_node(const std::string& script_name);

  void set_recording(bool is_recording);
  gd::Dictionary report(std::int64_t selected);

  /// Null if it has none of the player with that id.
  [[nodiscard]] const PlayerRecord* find_record(std::int64_t player) const;
  [[nodiscard]] gd::PackedByteArray get_state(std::int64_t player, Tick tick) const;

  /// The `controller`, `field`, `own` and `peers` of the first difference, or else an `error`.
  [[nodiscard]] gd::Dictionary compare_state(std::int64_t player, Tick tick,
                                             const gd::PackedByteArray& peers) const;

  std::optional<Recorder> recorder_;
};

}  // namespace tactus::godot
