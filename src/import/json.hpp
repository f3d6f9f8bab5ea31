#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/source/tracks.hpp"

namespace tactus::detail {

/// A JSON value that keeps the order of its members, and is read as leniently as the game reads it.
/// What cannot be read throws a Refusal.
class Json {
 public:
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };

  /// Comments are allowed.
  static Json parse(std::string_view text);

  [[nodiscard]] Type type() const { return type_; }
  explicit operator bool() const { return type_ != Type::null; }

  /// Its name in the object that holds it.
  [[nodiscard]] const std::string& key() const { return key_; }

  /// The last member of that name. Null if there is none, or this is not an object.
  const Json& operator[](std::string_view name) const;

  /// None for null.
  [[nodiscard]] std::span<const Json> members() const;

  /// A lone value counts as a list of one, and null as none.
  [[nodiscard]] std::span<const Json> items() const;

  // Each gives `otherwise` for null, and takes a string that spells what it wants.

  [[nodiscard]] double number(double otherwise = 0) const;
  [[nodiscard]] bool flag(bool otherwise = false) const;
  [[nodiscard]] source::Vector vector(const source::Vector& otherwise = {}) const;

  /// A number or a flag is spelled out. Blanks at either end are dropped.
  [[nodiscard]] std::string text() const;

  /// The first numbers of a list.
  [[nodiscard]] std::vector<double> numbers(std::size_t count) const;

  [[noreturn]] void refuse_as_not(std::string_view wanted) const;

 private:
  class Builder;

  Type type_ = Type::null;
  double number_ = 0;
  std::string key_;
  std::string text_;
  std::vector<Json> children_;
};

/// Refuses text that is too deep or too large to parse, before that takes any memory.
void check_json_limits(std::string_view text);

/// Nothing unless all of the text, but for blanks around it, is a finite number.
std::optional<double> number_in(std::string_view text);

}  // namespace tactus::detail
