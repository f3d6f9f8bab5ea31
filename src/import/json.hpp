#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/source/tracks.hpp"

namespace tactus::detail {

/// A view of a parsed JSON value, which is read as leniently as the game reads it. It is cheap to
/// copy, and keeps its document alive. What cannot be read throws an InputError.
class Json {
 public:
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };

  /// Null.
  Json() = default;

  /// Comments are allowed.
  static Json parse(std::string_view text);

  [[nodiscard]] Type type() const;
  explicit operator bool() const { return type() != Type::null; }

  /// Its name in the object that holds it.
  [[nodiscard]] const std::string& key() const;

  /// The last member of that name. Null if there is none, or this is not an object.
  Json operator[](std::string_view name) const;

  /// Whether it has such a member, even a null one.
  [[nodiscard]] bool has(std::string_view name) const { return (*this)[name].value_ != nullptr; }

  /// In the file's order. None for null.
  [[nodiscard]] std::vector<Json> members() const;

  /// A lone value counts as a list of one, and null as none.
  [[nodiscard]] std::vector<Json> items() const;

  /// Of a list or an object. Anything else has none.
  [[nodiscard]] std::size_t size() const;

  /// Null unless this is a list that has such an item.
  [[nodiscard]] Json item(std::size_t index) const;

  /// A string, with its blanks. Empty for anything else. It lasts as long as the document.
  [[nodiscard]] std::string_view verbatim() const;

  // Each gives `otherwise` for null, and takes a string that spells what it wants.

  [[nodiscard]] double number(double otherwise = 0) const;
  [[nodiscard]] bool flag(bool otherwise = false) const;
  [[nodiscard]] source::Vector vector(const source::Vector& otherwise = {}) const;

  /// A number or a flag is spelled out. Blanks at either end are dropped.
  [[nodiscard]] std::string text() const;

  /// The first numbers of a list.
  [[nodiscard]] std::vector<double> numbers(std::size_t count) const;

  [[noreturn]] void refuse_as_not(std::string_view wanted) const;

  /// Whether both view the same place in the same document.
  friend bool operator==(const Json&, const Json&) = default;

 private:
  [[nodiscard]] Json child(const void* value, const std::string* key = nullptr) const;

  /// A value in the library's tree, whose header is too slow to include everywhere.
  std::shared_ptr<const void> value_;
  const std::string* key_ = nullptr;
};

/// Nothing unless all of the text, but for blanks around it, is a finite number.
std::optional<double> number_in(std::string_view text);

/// The same, but it refuses other text as not being `wanted`.
double require_number(std::string_view text, std::string_view wanted = "a number");

}  // namespace tactus::detail
