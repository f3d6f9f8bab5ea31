#include "common/format.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

/// In characters, not bytes.
std::size_t width_of(const std::string& text) {
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

}  // namespace

void Table::add_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) {
    cell = printable(cell);
  }
  rows_.push_back(std::move(cells));
}

std::ostream& operator<<(std::ostream& out, const Table& table) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : table.rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  for (const std::vector<std::string>& row : table.rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      line += column < table.left_columns_ ? row[column] + padding : padding + row[column];
      line += "  ";
    }
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  }
  return out;
}

std::string hex(std::uint64_t value) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << value;
  return text.str();
}

std::string decimal(double value, int places) {
  const bool shows_as_zero = std::abs(value) < std::pow(10, -places) / 2;
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << (shows_as_zero ? 0 : value);
  return text.str();
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace tactus::apps
