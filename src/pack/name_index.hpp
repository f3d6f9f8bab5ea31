#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tactus::detail {

/// Numbers unique names in the order that they are added.
class NameIndex {
 public:
  /// False if the name is already there.
  [[nodiscard]] bool add(const std::string& name) {
    return numbers_.try_emplace(name, numbers_.size()).second;
  }

  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
    const auto entry = numbers_.find(name);
    return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
  }

 private:
  std::map<std::string, std::size_t, std::less<>> numbers_;
};

}  // namespace tactus::detail
