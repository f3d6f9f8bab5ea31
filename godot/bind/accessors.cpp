#include "bind/accessors.hpp"

#include <algorithm>

namespace tactus::gd {
namespace {

struct Row {
  const char* owner;
  const char* property;
  Type type;
  const char* setter;
  std::uint32_t setter_hash;
  const char* getter;
  std::uint32_t getter_hash;
};

/// In order of owner.
constexpr Row rows[] = {
#include <engine_properties.inl>
};

}  // namespace

std::optional<Accessors> find_accessors(const Object& object, std::string_view property) {
  const auto owner_of = [](const Row& row) { return std::string_view(row.owner); };
  const ClassDB classes = ClassDB::singleton();
  for (std::string owner = object.get_class().text(); !owner.empty();
       owner = classes.get_parent_class(owner).text()) {
    const Row* first = std::ranges::lower_bound(rows, std::string_view(owner), {}, owner_of);
    const Row* end = std::ranges::upper_bound(rows, std::string_view(owner), {}, owner_of);
    for (const Row& row : std::span(first, end)) {
      if (row.property == property) {
        return Accessors{row.type,
                         {row.owner, row.setter, row.setter_hash},
                         {row.owner, row.getter, row.getter_hash}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace tactus::gd
