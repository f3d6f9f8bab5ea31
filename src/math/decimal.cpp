// Fixed to and from text, without floats or locales.

#include "math/decimal.hpp"

#include <algorithm>
#include <charconv>

#include "math/text.hpp"
#include "tactus/math/fixed.hpp"

namespace tactus {
namespace {

using detail::Decimal;
using detail::Wide;

bool take_any(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text.front()) == std::string_view::npos) {
    return false;
  }
  text.remove_prefix(1);
  return true;
}

/// Returns whether the sign was a minus.
bool take_sign(std::string_view& text) {
  return !take_any(text, "+") && take_any(text, "-");
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::optional<Decimal> detail::read_decimal(std::string_view text) {
  Decimal decimal;
  decimal.negative = take_sign(text);
  decimal.digits = take_digits(text);
  decimal.point = std::ssize(decimal.digits);
  if (take_any(text, ".")) {
    decimal.digits += take_digits(text);
  }
  if (take_any(text, "eE")) {
    const bool negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    std::int16_t exponent = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), exponent).ec != std::errc()) {
      return std::nullopt;
    }
    decimal.point += negative ? -exponent : exponent;
  }
  if (decimal.digits.empty() || !text.empty()) {
    return std::nullopt;
  }
  return decimal;
}

Result<Fixed> Fixed::parse(std::string_view text) {
  const std::optional<Decimal> decimal = detail::read_decimal(text);
  if (!decimal) {
    return fail(quote(text) + " is not a number");
  }
  // Halfway between two steps has 17 decimals, so later digits cannot change the rounding.
  constexpr int decimals = 17;
  constexpr Wide scale = 100'000'000'000'000'000;
  constexpr Wide out_of_range = scale << 48;
  Wide scaled = 0;
  for (std::int64_t index = 0; index < decimal->point + decimals; ++index) {
    scaled = std::min(scaled * 10 + decimal->digit(index), out_of_range);
  }
  const Wide raw = detail::wide_divide((decimal->negative ? -scaled : scaled) * raw_one, scale);
  if (raw != detail::saturate(raw)) {
    return fail(std::string(text) + " is out of range: the limit is about 1.4e14");
  }
  return saturated(raw);
}

std::string Fixed::to_string() const {
  const Wide magnitude = detail::wide_abs(raw_);
  const auto whole = static_cast<std::uint64_t>(magnitude / raw_one);
  const Wide fraction = magnitude % raw_one;
  std::string text = (raw_ < 0 ? "-" : "") + std::to_string(whole);
  if (fraction == 0) {
    return text;
  }
  // Five decimals always tell steps apart, so this ends.
  for (Wide scale = 10;; scale *= 10) {
    const Wide decimals = detail::wide_divide(fraction * scale, raw_one);
    if (detail::wide_divide(decimals * raw_one, scale) == fraction) {
      // Adding the scale keeps the leading zeros, behind a 1 that is then dropped.
      return text + '.' + std::to_string(static_cast<int>(scale + decimals)).substr(1);
    }
  }
}

}  // namespace tactus
