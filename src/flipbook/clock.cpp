#include "tactus/flipbook/clock.hpp"

#include <algorithm>

#include "tactus/math/limits.hpp"

namespace tactus {
namespace {

constexpr float longest_luanti_step = 2.5F;
constexpr float luanti_wrap = 60;
constexpr std::uint64_t luanti_wrap_ms = 60'000;

/// Equal to fmodf below two minutes.
float wrapped_once(float seconds) {
  return seconds >= luanti_wrap ? seconds - luanti_wrap : seconds;
}

/// Luanti divides this product by the frame's length in floats. Dividing its whole part as an
/// integer gives the same frame.
TileTime luanti_time(float seconds) {
  const float ms = seconds * 1000;
  return {.ms = static_cast<std::uint32_t>(ms), .has_phases = false};
}

TileTime pinned_time(TileClock::Kind kind, double pinned_ms) {
  const double ms = pinned_ms > 0 ? std::min(pinned_ms, 0x1p62) : 0;
  const auto whole = static_cast<std::uint64_t>(ms);
  if (kind == TileClock::Kind::shared) {
    return {.ms = whole};
  }
  const double since_wrap = ms - static_cast<double>(whole - whole % luanti_wrap_ms);
  return luanti_time(wrapped_once(static_cast<float>(std::max(since_wrap, 0.0) / 1000)));
}

}  // namespace

void TileClock::set_tick(Tick tick, int tick_rate) {
  const Tick ms = std::clamp<Tick>(tick, 0, limits::tick) * 1000 / std::max(tick_rate, 1);
  shared_ms_ = static_cast<std::uint64_t>(ms);
}

void TileClock::step(float seconds) {
  if (seconds > 0) {
    luanti_seconds_ = wrapped_once(luanti_seconds_ + std::min(seconds, longest_luanti_step));
  }
}

TileTime TileClock::now() const {
  if (!is_enabled_) {
    return {.ms = 0, .has_phases = false};
  }
  if (pinned_ms_) {
    return pinned_time(kind_, *pinned_ms_);
  }
  return kind_ == Kind::luanti ? luanti_time(luanti_seconds_) : TileTime{.ms = shared_ms_};
}

}  // namespace tactus
