#include "playback/sample/sample_data.hpp"

#include "playback/nodes/nesting.hpp"

namespace tactus::detail {

void SampleData::fill(const StateRecord& record, const Registry& registry, Fixed at) {
  record.unpack(state);
  derive(registry, at);
}

void SampleData::derive(const Registry& registry, Fixed at) {
  // Each is compared first, so that threads which sample one World do not contend for its count.
  const LibraryData& data = registry.library(state.library);
  if (!library || &library->data() != &data) {
    library = registry.libraries[state.library];
  }
  if (name_storage != registry.controllers.storage()) {
    name_storage = registry.controllers.storage();
  }
  time = at;
  next.is_known = false;
  given_placement.reset();
  given_parent.reset();
  has_properties = false;
  state.variables.resize(data.variables.size());
  names.clear();
  for (const Controller& controller : state.controllers) {
    names.push_back(registry.controllers[controller.name]);
  }
}

bool SampleData::is_dormant(const Controller& controller) const {
  return detail::is_dormant(library->data(), state, controller, floor(time));
}

const Controller* SampleData::find(std::string_view name) const {
  const Controller* found =
      state.controllers.begin() + (std::ranges::find(names, name) - names.begin());
  return found == state.controllers.end() || is_dormant(*found) ? nullptr : found;
}

}  // namespace tactus::detail
