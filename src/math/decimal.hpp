#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tactus::detail {

/// The number 0.digits * 10^point.
struct Decimal {
  bool negative = false;
  std::string digits;
  std::int64_t point = 0;

  [[nodiscard]] int digit(std::int64_t index) const {
    const bool written = index >= 0 && index < std::ssize(digits);
    return written ? digits[static_cast<std::size_t>(index)] - '0' : 0;
  }
};

/// Takes all of a text such as "-12.5", ".5" or "1e-3".
std::optional<Decimal> read_decimal(std::string_view text);

}  // namespace tactus::detail
