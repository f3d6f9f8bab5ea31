#pragma once

#include <span>
#include <string>
#include <vector>

namespace tactus::detail {

/// Keeps the first use of each name, and numbers later ones: "Arm", "Arm_2". An empty name becomes
/// `unnamed` and its index: "node_7". A name that was made up never displaces one that was given.
std::vector<std::string> unique_names(std::span<const std::string> given,
                                      const std::string& unnamed);

/// The same for anything with a `name`.
template <typename Item>
void make_names_unique(std::vector<Item>& items, const std::string& unnamed) {
  std::vector<std::string> given;
  given.reserve(items.size());
  for (const Item& item : items) {
    given.push_back(item.name);
  }
  std::vector<std::string> names = unique_names(given, unnamed);
  for (std::size_t index = 0; index < items.size(); ++index) {
    items[index].name = std::move(names[index]);
  }
}

}  // namespace tactus::detail
