#pragma once

#include "instance/compiled_library.hpp"
#include "modifiers/modifier_record.hpp"

// Reads the engine's SkeletonModifier3D nodes. Godot 4.2 has none, so all calls are by name.
namespace tactus::godot {

struct StockModifiers {
  NamedRecords records;

  /// For each that could not be read, or will not act as it did.
  std::vector<std::string> problems;
};

/// In the order that the engine runs them.
std::vector<gd::Node> modifier_nodes_of(const gd::Skeleton3D& skeleton);

/// Those on the skeletons that the libraries animate.
StockModifiers read_stock_modifiers(const Definitions& definitions, const gd::Node& root);

/// The names of the baked modifiers that have been added, changed or removed since.
std::vector<std::string> find_stale_modifiers(const Definitions& definitions,
                                              const NamedRecords& present);

/// Without the baked ones.
gd::Dictionary overrides_in(const gd::Dictionary& modifiers);

}  // namespace tactus::godot
