#pragma once

#include <array>
#include <optional>

#include "instance/compiled_library.hpp"

namespace tactus::godot {

/// A player's hit shapes. They are compiled on first use, and again after any change.
class PlayerShapes {
 public:
  using Space = CompiledLibrary::Space;

  PlayerShapes() = default;
  explicit PlayerShapes(const gd::Array& definitions) : definitions_(definitions.items()) {}

  [[nodiscard]] const gd::Array& definitions() const { return definitions_; }
  [[nodiscard]] bool is_empty() const { return definitions_.size() == 0; }

  /// It throws if one is not valid.
  HitShapes& compile(const CompiledLibrary& library, const Scene& scene, Space space);

  /// Null unless they have been compiled for that space.
  [[nodiscard]] HitShapes* find(Space space);

  /// For a new library.
  void forget() { compiled_ = {}; }

  /// As of the last compile().
  [[nodiscard]] const std::string& bone_of(std::size_t shape) const { return bones_[shape]; }

 private:
  struct Compiled {
    std::optional<HitShapes> shapes;
    std::vector<std::uint64_t> revisions;
  };

  gd::Array definitions_;
  std::array<Compiled, 2> compiled_;
  std::vector<std::string> bones_;
};

}  // namespace tactus::godot
