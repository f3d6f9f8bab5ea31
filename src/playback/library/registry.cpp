#include "playback/library/registry.hpp"

#include "tactus/math/limits.hpp"

namespace tactus::detail {

Result<std::uint32_t> ControllerNames::index_of(std::string_view name) {
  if (!indices_) {
    indices_ = std::make_shared<Storage>();
  }
  if (const auto known = indices_->find(name); known != indices_->end()) {
    return known->second;
  }
  if (name.empty() || name.size() > limits::name_bytes || !is_utf8(name)) {
    return fail("a controller's name must be from 1 to " + std::to_string(limits::name_bytes) +
                " bytes of UTF-8");
  }
  if (names_.size() == limits::controller_names) {
    return fail("the world has met " + std::to_string(limits::controller_names) +
                " controller names, which is the limit");
  }
  const auto added = indices_->emplace(name, static_cast<std::uint32_t>(names_.size())).first;
  names_.emplace_back(added->first);
  return added->second;
}

void ControllerNames::shrink_to(std::size_t count) {
  for (; names_.size() > count; names_.pop_back()) {
    indices_->erase(indices_->find(names_.back()));
  }
}

std::optional<std::uint32_t> Registry::find(std::uint64_t id) const {
  for (std::uint32_t index = 0; index < libraries.size(); ++index) {
    if (library(index).id == id) {
      return index;
    }
  }
  return std::nullopt;
}

Result<std::uint32_t> Registry::index_of(const Library& library) {
  if (const std::optional<std::uint32_t> known = find(library.data().id)) {
    if (&libraries[*known].data() != &library.data()) {
      return fail("the world already has another library named " + quote(library.name()));
    }
    return *known;
  }
  if (library.tick_rate() != tick_rate) {
    return fail("the library was baked for " + std::to_string(library.tick_rate()) +
                " ticks a second, but the world runs at " + std::to_string(tick_rate));
  }
  libraries.push_back(library);
  return static_cast<std::uint32_t>(libraries.size() - 1);
}

}  // namespace tactus::detail
