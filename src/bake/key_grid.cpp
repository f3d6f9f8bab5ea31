#include "bake/key_grid.hpp"

#include <cmath>
#include <numeric>
#include <optional>

namespace tactus::detail {
namespace {

/// A moment costs one bit, and a listed time 64.
constexpr std::int64_t most_steps_per_key = 64;

/// A spacing that all the keys might be whole multiples of, or zero if two share a time.
double likely_spacing(std::span<const std::int64_t> times) {
  std::int64_t divisor = 0;
  std::int64_t smallest = times.back() - times.front();
  for (std::size_t key = 1; key < times.size(); ++key) {
    divisor = std::gcd(divisor, times[key] - times[key - 1]);
    smallest = std::min(smallest, times[key] - times[key - 1]);
  }
  // A spacing that Fixed cannot hold, such as a seventh, leaves no useful divisor.
  return static_cast<double>(divisor * most_steps_per_key >= smallest && smallest != 0 ? divisor
                                                                                       : smallest);
}

std::optional<KeyTimes> fit_grid(std::span<const std::int64_t> times, double spacing) {
  std::vector<std::int64_t> steps{0};
  std::int64_t stride = 0;
  for (std::size_t key = 1; key < times.size(); ++key) {
    const std::int64_t gap =
        std::llround(static_cast<double>(times[key] - times[key - 1]) / spacing);
    steps.push_back(steps.back() + gap);
    stride = std::gcd(stride, gap);
  }
  const Grid grid{times.front(), times.back(), steps.back() / stride};
  if (!grid.is_usable() || grid.steps > most_steps_per_key * std::ssize(times)) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> keyed(static_cast<std::size_t>(grid.steps / 64 + 1));
  for (std::size_t key = 0; key < times.size(); ++key) {
    const std::int64_t step = steps[key] / stride;
    const std::int64_t slack = times[key] % Fixed::raw_one == 0 ? 0 : 1;
    if (std::abs(grid.time_of(step) - times[key]) > slack) {
      return std::nullopt;
    }
    keyed[static_cast<std::size_t>(step / 64)] |= std::uint64_t{1} << step % 64;
  }
  return KeyTimes(grid, std::move(keyed));
}

}  // namespace

KeyTimes fit_key_times(std::span<const std::int64_t> times, std::span<const std::size_t> kept) {
  std::vector<std::int64_t> kept_times;
  for (const std::size_t key : kept) {
    kept_times.push_back(times[key]);
  }
  const double spacing = likely_spacing(times);
  std::optional<KeyTimes> on_grid;
  if (kept.size() > 1 && spacing != 0) {
    on_grid = fit_grid(kept_times, spacing);
  }
  return on_grid ? std::move(*on_grid) : KeyTimes(std::move(kept_times));
}

}  // namespace tactus::detail
