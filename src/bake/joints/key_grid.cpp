#include "bake/joints/key_grid.hpp"

#include <cmath>
#include <numeric>
#include <optional>

namespace tactus::detail {
namespace {

/// A moment costs one bit, and a listed time 64.
constexpr std::int64_t max_steps_per_key = 64;

/// A spacing that all the keys might be whole multiples of, or zero if two share a time.
double likely_spacing(std::span<const std::int64_t> times) {
  std::int64_t divisor = 0;
  std::int64_t smallest = times.back() - times.front();
  for (std::size_t key = 1; key < times.size(); ++key) {
    divisor = std::gcd(divisor, times[key] - times[key - 1]);
    smallest = std::min(smallest, times[key] - times[key - 1]);
  }
  // A spacing that Fixed cannot hold, such as a seventh, leaves no useful divisor.
  return static_cast<double>(divisor * max_steps_per_key >= smallest && smallest != 0 ? divisor
                                                                                      : smallest);
}

bool is_whole_tick(std::int64_t time) {
  return time % Fixed::raw_one == 0;
}

/// `nudge` moves the ends that were rounded earlier, so that no key on a whole tick comes late.
std::optional<KeyTimes> fit_grid(std::span<const std::int64_t> times, double spacing, int nudge) {
  std::vector<std::int64_t> steps{0};
  std::int64_t stride = 0;
  for (std::size_t key = 1; key < times.size(); ++key) {
    const std::int64_t gap =
        std::llround(static_cast<double>(times[key] - times[key - 1]) / spacing);
    steps.push_back(steps.back() + gap);
    stride = std::gcd(stride, gap);
  }
  const auto nudged = [&](std::int64_t end) { return is_whole_tick(end) ? end : end - nudge; };
  const Grid grid{nudged(times.front()), nudged(times.back()), steps.back() / stride};
  if (!grid.is_usable() || grid.steps > max_steps_per_key * std::ssize(times)) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> keyed(static_cast<std::size_t>(grid.steps / 64 + 1));
  for (std::size_t key = 0; key < times.size(); ++key) {
    const std::int64_t step = steps[key] / stride;
    const std::int64_t lateness = grid.time_of(step) - times[key];
    if (std::abs(lateness) > 2 || (lateness > 0 && is_whole_tick(times[key]))) {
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
  for (int nudge = 0; nudge <= 1 && !on_grid && kept.size() > 1 && spacing != 0; ++nudge) {
    on_grid = fit_grid(kept_times, spacing, nudge);
  }
  return on_grid ? std::move(*on_grid) : KeyTimes(std::move(kept_times));
}

}  // namespace tactus::detail
