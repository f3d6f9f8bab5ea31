#include "playback/bookmarks.hpp"

#include <algorithm>

namespace tactus::detail {
namespace {

/// A game that saves again and again with its clock stopped must not grow for ever.
constexpr std::size_t max_in_a_row = 64;

bool is_same_save(const Bookmark& a, const Bookmark& b) {
  return a.tick == b.tick && a.state == b.state;
}

}  // namespace

void Bookmarks::add(const Bookmark& bookmark) {
  std::erase_if(newest_, [&](const Bookmark& other) {
    return other.tick != bookmark.tick || other.state == bookmark.state;
  });
  if (newest_.size() == max_in_a_row) {
    newest_.erase(newest_.begin());
  }
  newest_.push_back(bookmark);
}

std::optional<Bookmark> Bookmarks::find(Tick tick, std::uint64_t state) const {
  const auto found = std::ranges::find_if(kept_, [&](const Bookmark& bookmark) {
    return is_same_save(bookmark, {tick, state});
  });
  return found == kept_.end() ? std::nullopt : std::optional(*found);
}

void Bookmarks::keep_newest(Tick tick) {
  for (const Bookmark& bookmark : newest_) {
    if (bookmark.tick == tick) {
      std::erase_if(kept_, [&](const Bookmark& other) { return is_same_save(bookmark, other); });
      kept_.push_back(bookmark);
    }
  }
  newest_.clear();
}

}  // namespace tactus::detail
