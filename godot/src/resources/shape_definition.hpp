#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "bind/class_binder.hpp"
#include "resources/definition.hpp"
#include "tactus/pose/hit_shapes.hpp"

namespace tactus::godot {

/// TactusHitShape: a shape on a bone.
class ShapeDefinition : public Definition {
 public:
  static constexpr const char* class_name = "TactusHitShape";
  static void bind();

  [[nodiscard]] const std::string& bone() const { return bone_; }
  [[nodiscard]] HitShape to_hit_shape() const;

 private:
  /// In the order of Shape's alternatives.
  enum class Kind : std::int64_t { sphere, capsule, box };

  template <auto Field, typename T>
  void set(const T& value) {
    this->*Field = value;
    mark_changed();
    if constexpr (std::same_as<T, Kind>) {
      // The inspector shows only the fields that the kind uses.
      self().notify_property_list_changed();
    }
  }

  template <auto Field>
  static void bind_field(gd::ClassBinder& binder, const char* name, const char* help,
                         const gd::PropertyStyle& style = {});

  std::string bone_;
  Kind kind_ = Kind::sphere;
  gd::Vector3 position_;
  gd::Vector3 end_{0, 0.25F, 0};
  double radius_ = 0.125;
  gd::Vector3 size_{0.25F, 0.25F, 0.25F};
  gd::Quaternion rotation_;
};

/// The items of a hit_shapes property. It throws if one is anything else.
std::vector<gd::Instance<ShapeDefinition>> shapes_in(const gd::Array& list);

/// With the fields of TactusHitShape that its kind uses.
gd::Dictionary describe_shape(const Shape& shape);

/// Adds what a script's raycast() says of a hit.
void describe_hit(const Hit& hit, const std::string& bone, gd::Dictionary& result);

}  // namespace tactus::godot
