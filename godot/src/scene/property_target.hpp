#pragma once

#include <optional>
#include <string>

#include "bind/accessors.hpp"
#include "scene/scene.hpp"
#include "values/constants.hpp"
#include "values/layout.hpp"

namespace tactus::godot {

/// One property in the scene, and the fastest way to set it.
class PropertyTarget {
 public:
  PropertyTarget(std::string_view path, const Layout& layout) : layout_(&layout), path_(path) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Layout& layout() const { return *layout_; }

  /// Null until it is bound, and once it has been freed.
  [[nodiscard]] gd::Object object() const { return gd::Object(object_); }

  /// Finds the object and the property. It throws what is missing.
  gd::Object bind(const Scene& scene);
  void unbind() { object_ = {}; }

  /// Whether it is bound to the transform of a 2D or 3D node, or to a part of that.
  [[nodiscard]] bool is_transform() const { return is_transform_; }

  /// Null unless it is bound, and to_plain() gives what the native setter takes.
  [[nodiscard]] gd::MethodBind plain_setter() const {
    return !getter_ && layout_->is_plain ? setter_ : gd::MethodBind();
  }

  // These take what object() or bind() gave. Setting may run a script, which may do anything.

  [[nodiscard]] gd::Variant get(const gd::Object& object) const;
  void set(const gd::Object& object, const gd::Variant& value) const;

  /// `parts` has a value for each part of the layout.
  void set(const gd::Object& object, const Value* parts, const ConstantReader& constants) const;

 private:
  void choose_accessors(const Target& target);

  gd::ObjectId object_{};

  /// What the rest was worked out for.
  gd::ObjectId last_object_{};
  const Layout* layout_;

  /// Null unless it is a native property.
  gd::MethodBind setter_;

  /// Null unless it is one float of a native property, such as position:x.
  gd::MethodBind getter_;
  std::size_t component_ = 0;
  bool is_transform_ = false;

  gd::NodePath members_;
  std::string path_;
};

}  // namespace tactus::godot
