#include "tactus/molang/number.hpp"

#include <algorithm>
#include <cmath>

#include "math/decimal.hpp"
#include "math/text.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::molang {

using detail::Wide;

Result<Number> Number::parse(std::string_view text) {
  const std::optional<detail::Decimal> decimal = detail::read_decimal(text);
  if (!decimal) {
    return fail(quote(text) + " is not a number");
  }
  Wide whole = 0;
  for (std::int64_t index = 0; index < decimal->point; ++index) {
    whole = std::min<Wide>(whole * 10 + decimal->digit(index), whole_limit);
  }
  constexpr int telling_decimals = 24;
  constexpr int guard_bits = 16;
  Wide fraction = 0;
  for (int place = telling_decimals - 1; place >= 0; --place) {
    const Wide digit = decimal->digit(decimal->point + place);
    fraction = (fraction + (digit << (fraction_bits + guard_bits))) / 10;
  }
  const Wide magnitude = (whole << fraction_bits) + detail::round_shift(fraction, guard_bits);
  return from_raw(decimal->negative ? -magnitude : magnitude);
}

Number Number::from_real(double value) {
  // Far enough out to saturate, and near enough to fit.
  const double bounded = std::isnan(value) ? 0 : std::clamp(value, -0x1p60, 0x1p60);
  return from_raw(static_cast<Wide>(std::ldexp(bounded, fraction_bits)));
}

Number Number::of_text(std::string_view text) {
  constexpr auto lowest = static_cast<std::uint64_t>(whole_limit / 2);
  return text.empty() ? 0 : lowest + hash_text(text) % lowest;
}

std::string Number::to_string() const {
  constexpr std::uint64_t billion = 1'000'000'000;
  const Wide magnitude = detail::wide_abs(raw());
  const Wide billionths =
      (magnitude >> fraction_bits) * billion +
      detail::round_shift(Wide{static_cast<std::uint64_t>(magnitude)} * billion, fraction_bits);

  // Adding a billion keeps the leading zeros, behind a 1 that the point then replaces.
  std::string decimals = std::to_string(billion + static_cast<std::uint64_t>(billionths % billion));
  decimals.front() = '.';
  decimals.erase(decimals.find_last_not_of(".0") + 1);
  const std::string sign = whole_ < 0 && billionths != 0 ? "-" : "";
  return sign + std::to_string(static_cast<std::uint64_t>(billionths / billion)) + decimals;
}

}  // namespace tactus::molang
