#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "import/json.hpp"

namespace tactus::detail {

/// A place in a file's JSON, which may be absent. Reading it as another type throws an InputError
/// that gives its path, such as "nodes[2].scale".
class Field {
 public:
  Field() = default;
  explicit Field(Json json, std::string path = {});

  explicit operator bool() const { return static_cast<bool>(json_); }
  [[nodiscard]] const std::string& path() const { return path_; }

  /// For what need not follow the specification, such as extras.
  [[nodiscard]] const Json& json() const { return json_; }

  /// The members of an absent object are absent.
  Field operator[](std::string_view name) const;
  [[nodiscard]] Field required(std::string_view name) const;

  /// Itself, if it is an object or absent.
  [[nodiscard]] const Field& as_object() const;

  /// Absent, too, if this or its "extensions" is no object.
  [[nodiscard]] Field extension(std::string_view name) const;
  [[nodiscard]] std::vector<std::string_view> extension_names() const;

  /// Of an array. An absent one is empty.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Field item(std::size_t index) const;

  /// An index, a count or a code: from 0 to 2^31 - 1.
  [[nodiscard]] std::size_t whole() const;

  /// Within the range of a float.
  [[nodiscard]] double number() const;

  /// It lasts as long as the document.
  [[nodiscard]] std::string_view text() const;

  [[nodiscard]] std::size_t whole_or(std::size_t absent) const { return *this ? whole() : absent; }
  [[nodiscard]] double number_or(double absent) const { return *this ? number() : absent; }
  [[nodiscard]] std::string_view text_or(std::string_view absent) const;
  [[nodiscard]] bool flag_or(bool absent) const;

  [[nodiscard]] std::vector<double> numbers() const;

  template <std::size_t Size>
  [[nodiscard]] std::array<double, Size> numbers_or(std::array<double, Size> values) const {
    if (*this) {
      expect_size(Size);
      for (std::size_t index = 0; index < Size; ++index) {
        values[index] = item(index).number();
      }
    }
    return values;
  }

  [[noreturn]] void refuse_as_not(std::string_view wanted) const;

 private:
  void expect(Json::Type type, std::string_view wanted) const;
  [[nodiscard]] Field extensions() const;
  void expect_size(std::size_t count) const;

  Json json_;
  std::string path_;
};

}  // namespace tactus::detail
