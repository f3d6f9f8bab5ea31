#include "playback/events/save_points.hpp"

#include <algorithm>

namespace tactus::detail {
namespace {

/// A game that saves again and again with its clock stopped must not grow for ever.
constexpr std::size_t max_in_a_row = 64;

bool is_same_save(const SavePoint& a, const SavePoint& b) {
  return a.tick == b.tick && a.state == b.state;
}

}  // namespace

void SavePoints::add(const SavePoint& point) {
  std::erase_if(newest_, [&](const SavePoint& other) {
    return other.tick != point.tick || other.state == point.state;
  });
  if (newest_.size() == max_in_a_row) {
    newest_.erase(newest_.begin());
  }
  newest_.push_back(point);
}

std::optional<SavePoint> SavePoints::find(Tick tick, std::uint64_t state) const {
  const auto found = std::ranges::find_if(kept_, [&](const SavePoint& point) {
    return is_same_save(point, {tick, state});
  });
  return found == kept_.end() ? std::nullopt : std::optional(*found);
}

void SavePoints::keep_newest(Tick tick) {
  for (const SavePoint& point : newest_) {
    if (point.tick == tick) {
      std::erase_if(kept_, [&](const SavePoint& other) { return is_same_save(point, other); });
      kept_.push_back(point);
    }
  }
  newest_.clear();
}

}  // namespace tactus::detail
