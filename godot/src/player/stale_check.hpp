#pragma once

#include <cstdint>
#include <string>

#include "modifiers/stock_modifiers.hpp"
#include "resources/baked_library.hpp"

namespace tactus::godot {

class Player;

/// Those that a bake would take in now.
StockModifiers find_stock_modifiers(const Player& player);

/// Names those that differ from the baked ones. Empty if none does.
std::string list_stale_modifiers(const Player& player);

/// Tells a running game that a player's bake no longer matches its source.
///
/// It looks as the node becomes ready, while the scene is as it was saved, and reports later. So a
/// parent that bakes in its own _ready() hears nothing.
class StaleCheck {
 public:
  [[nodiscard]] bool is_due() const { return reported_at_ != BakedLibrary::source_edits(); }

  void look(const Player& player);
  void report(const Player& player);

  /// The libraries have changed.
  void forget();

 private:
  // Counts of BakedLibrary::source_edits().
  std::uint64_t looked_at_ = 0;
  std::uint64_t reported_at_ = 0;

  std::string stale_;
  std::string reported_;
};

}  // namespace tactus::godot
