#include "tactus/pose/level_of_detail.hpp"

#include <algorithm>
#include <functional>

#include "tactus/math/limits.hpp"

namespace tactus {
namespace {

/// Multiples of the golden ratio spread out evenly, even for every second or fourth index.
std::uint64_t turn_of(Entity entity, std::uint32_t interval) {
  constexpr std::uint32_t golden_fraction = 0x9E3779B9;
  const std::uint32_t fraction = entity.index * golden_fraction;
  return std::uint64_t{fraction} * interval >> 32;
}

}  // namespace

LevelOfDetail::LevelOfDetail(std::vector<Band> bands) : bands_(std::move(bands)) {
  std::ranges::stable_sort(bands_, std::greater(), &Band::distance);
}

void LevelOfDetail::set_exempt(Entity entity, bool exempt) {
  std::uint32_t& generation = record_of(entity).exempt_generation;
  if (exempt || generation == entity.generation) {
    generation = exempt ? entity.generation : 0;
  }
}

bool LevelOfDetail::is_due(Entity entity, Fixed distance, std::uint64_t frame) {
  Record& record = record_of(entity);
  const auto band =
      std::ranges::find_if(bands_, [&](const Band& b) { return distance >= b.distance; });
  const std::uint32_t interval =
      band == bands_.end() || record.exempt_generation == entity.generation
          ? 1
          : std::max(band->interval, 1U);
  const bool is_overdue =
      record.posed_generation != entity.generation || frame - record.posed_at >= interval;
  if (!is_overdue && frame % interval != turn_of(entity, interval)) {
    return false;
  }
  record.posed_generation = entity.generation;
  record.posed_at = frame;
  return true;
}

LevelOfDetail::Record& LevelOfDetail::record_of(Entity entity) {
  // No World makes a larger index, so a wild one cannot ask for unbounded memory.
  const std::size_t index = entity.index % limits::entities;
  records_.resize(std::max(records_.size(), index + 1));
  return records_[index];
}

}  // namespace tactus
