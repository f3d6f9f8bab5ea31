#include "resources/shape_definition.hpp"

#include "errors.hpp"
#include "tactus/math/real.hpp"
#include "values/layout.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {

HitShape ShapeDefinition::to_hit_shape() const {
  const Vec3 position = to_fixed_vector(position_);
  switch (kind_) {
    case Kind::sphere:
      return {bone_, Sphere{position, to_fixed(radius_)}};
    case Kind::capsule:
      return {bone_, Capsule{position, to_fixed_vector(end_), to_fixed(radius_)}};
    case Kind::box: {
      const Value rotation = to_fixed_value(layout_of(rotation_.type).from_variant(rotation_)[0]);
      return {bone_,
              Box{position, to_fixed_vector(size_) * Fixed::ratio(1, 2), std::get<Quat>(rotation)}};
    }
  }
  refuse("the hit shape on ", quote(bone_), " is not a sphere, a capsule or a box");
}

std::vector<gd::Instance<ShapeDefinition>> shapes_in(const gd::Array& list) {
  std::vector<gd::Instance<ShapeDefinition>> shapes;
  for (const gd::Variant& item : list.items()) {
    if (!shapes.emplace_back(item.as<gd::Instance<ShapeDefinition>>())) {
      refuse("item ", shapes.size() - 1, " of hit_shapes is not a TactusHitShape");
    }
  }
  return shapes;
}

gd::Dictionary describe_shape(const Shape& shape) {
  gd::Dictionary fields{{"kind", static_cast<std::int64_t>(shape.index())}};
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    fields.set("position", to_engine(sphere->center));
    fields.set("radius", static_cast<double>(to_float(sphere->radius)));
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    fields.set("position", to_engine(capsule->from));
    fields.set("radius", static_cast<double>(to_float(capsule->radius)));
    fields.set("end", to_engine(capsule->to));
  } else if (const auto* box = std::get_if<Box>(&shape)) {
    fields.set("position", to_engine(box->center));
    fields.set("size", to_engine(box->half_size * 2));
    fields.set("rotation", to_engine(box->rotation));
  }
  return fields;
}

void describe_hit(const Hit& hit, const std::string& bone, gd::Dictionary& result) {
  result.set("shape", static_cast<std::int64_t>(hit.shape));
  result.set("bone", gd::StringName(bone));
  result.set("distance", hit.distance.raw());
  result.set("position", to_engine(hit.point));
  result.set("position_fixed", to_raw(hit.point));
  result.set("normal", to_engine(hit.normal));
}

template <auto Field>
void ShapeDefinition::bind_field(gd::ClassBinder& binder, const char* name, const char* help,
                                 const gd::PropertyStyle& style) {
  using T = std::remove_cvref_t<decltype(std::declval<ShapeDefinition>().*Field)>;
  binder.property<Field, &ShapeDefinition::set<Field, T>>(name, help, style);
}

void ShapeDefinition::bind() {
  using Self = ShapeDefinition;
  auto binder = gd::ClassBinder::add<Self>(
      "A sphere, a capsule or a box on a bone.",
      "For [member TactusPlayer.hit_shapes]. It is given in the bone's own space, and is posed and "
      "tested in fixed point, so every peer gets the same hits.");
  binder.constant("Kind", "KIND_SPHERE", 0, "Uses [member position] and [member radius].");
  binder.constant("Kind", "KIND_CAPSULE", 1,
                  "All within [member radius] of the line from [member position] to [member end].");
  binder.constant("Kind", "KIND_BOX", 2,
                  "Uses [member position], [member size] and [member rotation].");
  bind_field<&Self::bone_>(binder, "bone", "The name of the bone that carries it.");
  bind_field<&Self::kind_>(binder, "kind", "One of [enum Kind].",
                           {gd::PropertyStyle::Hint::choice, "Sphere,Capsule,Box"});
  bind_field<&Self::position_>(binder, "position", "Its center, or one end of a capsule.");
  bind_field<&Self::end_>(binder, "end", "The other end of a capsule.");
  bind_field<&Self::radius_>(binder, "radius", "The radius of a sphere or a capsule.");
  bind_field<&Self::size_>(binder, "size", "The size of a box.");
  bind_field<&Self::rotation_>(binder, "rotation", "The rotation of a box.");
}

}  // namespace tactus::godot
