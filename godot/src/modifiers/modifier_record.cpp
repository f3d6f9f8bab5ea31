#include "modifiers/modifier_record.hpp"

#include <algorithm>
#include <tuple>

#include "errors.hpp"
#include "resources/parameter_definition.hpp"
#include "tactus/math/hash.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

std::array<Fixed, 4> fixed_numbers_in(const gd::Variant& value) {
  const auto array = value.as<gd::PackedInt64Array>();
  const std::span<const std::int64_t> raw = array.items();
  std::array<Fixed, 4> numbers{};
  std::ranges::transform(raw.first(std::min(raw.size(), numbers.size())), numbers.begin(),
                         &Fixed::from_raw);
  return numbers;
}

}  // namespace

void ModifierRecord::set(const std::string& field, const gd::Variant& value) {
  if (value.is<double>()) {
    fields_.set(field, ParameterNumbers::of(value).values.x.raw());
  } else if (value.is<gd::Vector3>()) {
    fields_.set(field, to_raw(ParameterNumbers::of(value).values));
  } else if (value.is<gd::Quaternion>()) {
    const auto [axis, size, w] = ParameterNumbers::of(value);
    fields_.set(field, to_raw({axis.x, axis.y, axis.z, w}));
  } else {
    fields_.set(field, value);
  }
}

std::int64_t ModifierRecord::integer(const std::string& field) const {
  return has(field) ? fields_.get(field).as<std::int64_t>() : 0;
}

Fixed ModifierRecord::number(const std::string& field) const {
  return Fixed::from_raw(integer(field));
}

Vec3 ModifierRecord::vector(const std::string& field) const {
  const std::array numbers = fixed_numbers_in(fields_.get(field));
  return {numbers[0], numbers[1], numbers[2]};
}

Quat ModifierRecord::rotation(const std::string& field) const {
  const auto [x, y, z, w] = fixed_numbers_in(fields_.get(field));
  return has(field) ? Quat{x, y, z, w} : Quat();
}

std::string ModifierRecord::text(const std::string& field) const {
  return has(field) ? fields_.get(field).text() : "";
}

std::uint64_t ModifierRecord::hash() const {
  std::uint64_t sum = 0;
  for (const auto& [field, value] : fields_.entries()) {
    sum += hash_text(value.text(), hash_text(field.text()));
  }
  return sum;
}

NamedRecords records_in(const gd::Dictionary& modifiers) {
  NamedRecords records;
  for (const auto& [name, fields] : modifiers.entries()) {
    if (!fields.is<gd::Dictionary>()) {
      refuse("modifier ", quote(name.text()), " is not a Dictionary");
    }
    records.emplace_back(name.text(), fields.as<gd::Dictionary>());
  }
  std::ranges::sort(records, {}, [](const NamedRecords::value_type& one) {
    return std::tuple(one.second.is_baked(), one.second.integer("order"), one.first);
  });
  return records;
}

}  // namespace tactus::godot
