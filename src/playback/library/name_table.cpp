#include "playback/library/name_table.hpp"

namespace tactus::detail {

std::optional<std::uint32_t> NameList::find_short_id(std::uint32_t short_id) const {
  const auto entry = by_short_id_.find(short_id);
  return entry == by_short_id_.end() ? std::nullopt : std::optional(entry->second);
}

Result<std::uint32_t> NameList::require(std::string_view name) const {
  if (const std::optional<std::uint32_t> index = find(name)) {
    return *index;
  }
  return fail("there is no " + std::string(noun_) + " named " + quote(name));
}

Result<Named> NameList::add_name(std::string_view name) {
  Named named{std::string(name), hash_text(name)};
  const auto index = static_cast<std::uint32_t>(entries_.size());
  if (find_id(named.id)) {
    return fail("two " + std::string(noun_) + "s are named " + quote(name));
  }
  entries_.push_back({named});
  const bool must_grow = 2 * entries_.size() > by_id_.size();
  if (must_grow) {
    by_id_.assign(2 * by_id_.size(), {});
  }
  for (std::uint32_t added = must_grow ? 0 : index; added <= index; ++added) {
    by_id_[bucket_for(entries_[added].id)] = {entries_[added].id, added, true};
  }
  if (const auto [first, is_new] = by_short_id_.try_emplace(named.short_id(), index); !is_new) {
    entries_[first->second].collision = index;
    entries_[index].collision = first->second;
  }
  return named;
}

}  // namespace tactus::detail
