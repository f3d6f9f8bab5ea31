#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

// Text for people.
namespace tactus::apps {

/// Columns that fit their contents. The first few are aligned left and the others right.
class Table {
 public:
  explicit Table(std::size_t left_columns = 1) : left_columns_(left_columns) {}

  void add_row(std::vector<std::string> cells);

  friend std::ostream& operator<<(std::ostream& out, const Table& table);

 private:
  std::size_t left_columns_;
  std::vector<std::vector<std::string>> rows_;
};

/// Sixteen digits.
std::string hex(std::uint64_t value);

std::string decimal(double value, int places);

/// "1 clip", "76 clips"
std::string counted(std::size_t count, const std::string& noun);

}  // namespace tactus::apps
