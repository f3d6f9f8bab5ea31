#pragma once

#include <array>
#include <vector>

#include "bind/class_binder.hpp"

namespace tactus::godot {

/// TactusModifierGuard. It keeps the engine from applying a skeleton's baked modifiers a second
/// time, and warns if another modifier moves a hit shape's bone.
///
/// It puts two internal modifiers that do nothing around the skeleton's own. The baked ones are
/// inactive only between those, so scripts and tracks still see their own `active`.
class ModifierGuard : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusModifierGuard";
  static void bind();

  ~ModifierGuard() override;

  struct Watched {
    gd::ObjectId player{};
    gd::ObjectId skeleton{};
    std::vector<gd::ObjectId> baked;
    std::vector<std::int64_t> shape_bones;
  };
  void watch(Watched watched);

 private:
  void on_children_changed();
  void find_modifiers();
  void before_modifiers();
  void after_modifiers();
  void warn_of(std::int64_t bone);

  Watched watched_;
  std::array<gd::ObjectId, 2> brackets_{};
  std::vector<gd::ObjectId> cosmetic_;
  bool has_warned_ = false;

  // Between the two brackets.
  std::vector<gd::ObjectId> turned_off_;
  std::vector<gd::Transform3D> poses_;
};

/// What the editor shows, where nothing runs: it goes by the bones that each modifier names.
std::vector<std::string> find_cosmetic_warnings(const ModifierGuard::Watched& watched);

}  // namespace tactus::godot
