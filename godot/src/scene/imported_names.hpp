#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tactus::godot {

/// What a joint of `tactus bake` may be called in the engine's import of the same file.
///
/// Both make names unique, in different ways. Tactus has "wheel_2", and "node_7" for no name. The
/// engine has "wheel2" for a node and "wheel_2" for a bone, and counts other things as taken.
class ImportedName {
 public:
  explicit ImportedName(std::string_view joint);

  /// Whether the name is the joint's own, but for the letters that the engine replaces.
  [[nodiscard]] bool is(std::string_view name, bool is_bone) const;

  /// Whether the two could have had one name in the file.
  [[nodiscard]] bool may_be(std::string_view name, bool is_bone) const;

  /// Joints that had one name in the file have this in the order of the file.
  [[nodiscard]] std::int64_t number() const { return number_; }

 private:
  std::string whole_;

  /// Without a number that Tactus may have added.
  std::string stem_;
  std::int64_t number_ = 0;
};

}  // namespace tactus::godot
