#pragma once

#include <set>
#include <string>
#include <string_view>

#include "import/tiles/read_context.hpp"

namespace tactus::detail::tiles {

/// Finds known names inside other text, where they are not part of a longer word.
class NameFinder {
 public:
  void add(const std::string& name);
  [[nodiscard]] bool contains(std::string_view name) const { return names_.contains(name); }
  [[nodiscard]] std::size_t size() const { return names_.size(); }

  /// The longest, as a part of `text`, or nothing.
  [[nodiscard]] std::string_view find_in(std::string_view text, ReadContext& context) const;

 private:
  std::set<std::string, std::less<>> names_;
  std::set<std::size_t, std::greater<>> lengths_;
};

}  // namespace tactus::detail::tiles
