#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pack/key_times.hpp"

namespace tactus::detail {

/// The times of the `kept` keys, which include the first: on a grid, if all the keys lie on one.
/// That moves no key by more than two steps of Fixed, and none past its whole tick.
KeyTimes fit_key_times(std::span<const std::int64_t> times, std::span<const std::size_t> kept);

}  // namespace tactus::detail
