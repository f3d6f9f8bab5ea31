#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/source/geometry.hpp"

// The parts of validate(). Each throws an InputError.
namespace tactus::source {

inline void check_count(std::uint64_t count, std::string_view what, std::uint64_t limit) {
  if (count > limit) {
    refuse(detail::over_limit(count, what, limit));
  }
}

inline void check_index(std::size_t index, std::size_t count, std::string_view what) {
  if (index >= count) {
    refuse("it refers to ", what, ' ', index, ", but there are only ", count);
  }
}

inline void check_name(const std::string& name) {
  check_count(name.size(), "bytes of name", limits::name_bytes);
  if (!is_utf8(name)) {
    refuse("its name is not UTF-8");
  }
}

inline void check_numbers(std::span<const double> numbers) {
  for (const double number : numbers) {
    if (!(std::abs(number) <= limits::largest_number)) {
      refuse("it holds ", number, ", which is not a usable number");
    }
  }
}

inline void check_rotation(const Rotation& rotation) {
  if (length(rotation) < 1e-6) {
    refuse("it holds a rotation of zero length");
  }
}

/// Four numbers for each.
inline void check_rotations(const std::vector<double>& values) {
  for (auto key = values.begin(); key != values.end(); key += 4) {
    check_rotation({key[0], key[1], key[2], key[3]});
  }
}

inline void check_order(const std::vector<double>& times) {
  if (const auto late = std::ranges::is_sorted_until(times); late != times.end()) {
    refuse("its key times go backwards, from ", *(late - 1), " s to ", *late, " s");
  }
}

/// Calls check(item) for each, after checking its name, and says which item a fault is in.
template <typename Item, typename Check>
void check_each(const std::vector<Item>& items, const std::string& what, Check check) {
  for (const Item& item : items) {
    within(what + ' ' + quote(item.name), [&] {
      check_name(item.name);
      check(item);
    });
  }
}

template <typename Key>
void check_unique(std::set<Key>& seen, const Key& key) {
  if (!seen.insert(key).second) {
    refuse("it appears twice");
  }
}

/// All that a clip has besides joint tracks. Nested clips are checked as they are baked.
void check_other_tracks(const Clip& clip, const Model& model);

/// How controllers nest is checked as they are baked.
void check_bedrock(const Model& model);

}  // namespace tactus::source
