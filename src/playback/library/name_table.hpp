#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "math/text.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/result.hpp"

namespace tactus::detail {

struct Named {
  std::string name;

  /// The hash of the name, which stands for it outside the process.
  std::uint64_t id = 0;
};

/// Items that derive from Named, numbered in the order that they are added.
template <typename Item>
class NameTable {
 public:
  /// `noun` is for errors, such as "clip".
  explicit NameTable(std::string_view noun) : noun_(noun) {}

  /// The pointer lasts until the next is added.
  Result<Item*> add(std::string_view name) {
    const std::uint64_t id = hash_text(name);
    if (!indices_.try_emplace(id, static_cast<std::uint32_t>(items_.size())).second) {
      return fail("two " + std::string(noun_) + "s are named " + quote(name));
    }
    Item& item = items_.emplace_back();
    item.name = name;
    item.id = id;
    return &item;
  }

  [[nodiscard]] std::optional<std::uint32_t> find_id(std::uint64_t id) const {
    const auto entry = indices_.find(id);
    return entry == indices_.end() ? std::nullopt : std::optional(entry->second);
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
    return find_id(hash_text(name));
  }

  [[nodiscard]] Result<std::uint32_t> require(std::string_view name) const {
    if (const std::optional<std::uint32_t> index = find(name)) {
      return *index;
    }
    return fail("there is no " + std::string(noun_) + " named " + quote(name));
  }

  [[nodiscard]] std::string_view noun() const { return noun_; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::string_view noun_;
  std::vector<Item> items_;

  /// Only ever looked up, so its order reaches nothing.
  std::unordered_map<std::uint64_t, std::uint32_t> indices_;
};

}  // namespace tactus::detail
