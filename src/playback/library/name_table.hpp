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

  /// What saved state has for the id, unless another name in the table has the same.
  [[nodiscard]] std::uint32_t short_id() const { return static_cast<std::uint32_t>(id); }
};

/// Names, numbered in the order that they are added.
class NameList {
 public:
  /// `noun` is for errors, such as "clip".
  explicit NameList(std::string_view noun) : noun_(noun) {}

  [[nodiscard]] std::optional<std::uint32_t> find_id(std::uint64_t id) const {
    const Bucket& bucket = by_id_[bucket_for(id)];
    return bucket.is_used ? std::optional(bucket.index) : std::nullopt;
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
    return find_id(hash_text(name));
  }

  /// The first that has it. Check collision_with() before trusting that.
  [[nodiscard]] std::optional<std::uint32_t> find_short_id(std::uint32_t short_id) const;

  /// Another name with the same short id, if there is one.
  [[nodiscard]] std::optional<std::uint32_t> collision_with(std::uint32_t index) const {
    return entries_[index].collision;
  }

  [[nodiscard]] Result<std::uint32_t> require(std::string_view name) const;

  [[nodiscard]] const Named& name_of(std::uint32_t index) const { return entries_[index]; }
  [[nodiscard]] std::string_view noun() const { return noun_; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 protected:
  Result<Named> add_name(std::string_view name);

 private:
  struct Entry : Named {
    std::optional<std::uint32_t> collision;
  };

  struct Bucket {
    std::uint64_t id = 0;
    std::uint32_t index = 0;
    bool is_used = false;
  };

  /// The one that has an id, or else the free one where it would go.
  [[nodiscard]] std::size_t bucket_for(std::uint64_t id) const {
    const std::size_t mask = by_id_.size() - 1;
    auto place = static_cast<std::size_t>(id) & mask;
    while (by_id_[place].is_used && by_id_[place].id != id) {
      place = (place + 1) & mask;
    }
    return place;
  }

  std::string_view noun_;
  std::vector<Entry> entries_;

  // Every input is set by name, and a standard map would divide to find it. The size is a power of
  // two.
  std::vector<Bucket> by_id_ = std::vector<Bucket>(1);

  // Only ever looked up, so its order reaches nothing.
  std::unordered_map<std::uint64_t, std::uint32_t> by_short_id_;
};

/// A NameList with an item, which derives from Named, for each name.
template <typename Item>
class NameTable : public NameList {
 public:
  using NameList::NameList;

  /// The pointer lasts until the next is added.
  Result<Item*> add(std::string_view name) {
    const Result<Named> named = add_name(name);
    if (!named) {
      return fail(named.error());
    }
    static_cast<Named&>(items_.emplace_back()) = *named;
    return &items_.back();
  }

  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::vector<Item> items_;
};

}  // namespace tactus::detail
