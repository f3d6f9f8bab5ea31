#include "import/json_field.hpp"

#include <cmath>
#include <cstdint>
#include <limits>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {

Field::Field(Json json, std::string path) : json_(std::move(json)), path_(std::move(path)) {}

Field Field::operator[](std::string_view name) const {
  return Field(as_object().json_[name], (path_.empty() ? "" : path_ + '.') + std::string(name));
}

Field Field::required(std::string_view name) const {
  Field member = (*this)[name];
  if (!member) {
    member.refuse_as_not("given");
  }
  return member;
}

const Field& Field::as_object() const {
  // Some exporters write an empty object as [].
  if (*this && !(json_.type() == Json::Type::array && json_.size() == 0)) {
    expect(Json::Type::object, "an object");
  }
  // A look-up searches them all, and a file can refer to one object again and again.
  constexpr std::size_t most_members = 1024;
  if (json_.size() > most_members) {
    refuse_as_not(words("an object of at most ", most_members, " members"));
  }
  return *this;
}

Field Field::extension(std::string_view name) const {
  return extensions()[name];
}

std::vector<std::string_view> Field::extension_names() const {
  std::vector<std::string_view> names;
  for (const Json& member : extensions().json_.members()) {
    names.emplace_back(member.key());
  }
  return names;
}

std::size_t Field::size() const {
  if (*this) {
    expect(Json::Type::array, "an array");
  }
  return json_.size();
}

Field Field::item(std::size_t index) const {
  return Field(json_.item(index), path_ + '[' + std::to_string(index) + ']');
}

std::size_t Field::whole() const {
  const double value = json_.type() == Json::Type::number ? json_.number() : -1;
  if (value < 0 || value > std::numeric_limits<std::int32_t>::max() || value != std::floor(value)) {
    refuse_as_not("a whole number from 0 to 2147483647");
  }
  return static_cast<std::size_t>(value);
}

double Field::number() const {
  expect(Json::Type::number, "a number");
  if (std::abs(json_.number()) > limits::largest_number) {
    refuse_as_not("within the range of a float");
  }
  return json_.number();
}

std::string_view Field::text() const {
  expect(Json::Type::string, "a string");
  return json_.verbatim();
}

std::string_view Field::text_or(std::string_view absent) const {
  return *this ? text() : absent;
}

bool Field::flag_or(bool absent) const {
  if (*this) {
    expect(Json::Type::boolean, "true or false");
  }
  return json_.flag(absent);
}

std::vector<double> Field::numbers() const {
  std::vector<double> values(size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = item(index).number();
  }
  return values;
}

void Field::refuse_as_not(std::string_view wanted) const {
  const std::string place = path_.empty() ? "its JSON" : printable(path_);
  if (!*this) {
    refuse(place, " is missing");
  }
  refuse(place, " must be ", wanted);
}

void Field::expect(Json::Type type, std::string_view wanted) const {
  if (json_.type() != type) {
    refuse_as_not(wanted);
  }
}

Field Field::extensions() const {
  const Field listed = json_.type() == Json::Type::object ? (*this)["extensions"] : Field();
  return listed.json_.type() == Json::Type::object ? listed : Field();
}

void Field::expect_size(std::size_t count) const {
  if (size() != count) {
    refuse(printable(path_), " must have ", count, " numbers, not ", size());
  }
}

}  // namespace tactus::detail
