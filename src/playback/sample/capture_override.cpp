
#include "playback/sample/sample_data.hpp"

namespace tactus::detail {
namespace {

void add_to_entries(Controller& controller, std::uint32_t clip, CapturedValue value) {
  for (value.entry = 0; value.entry < controller.entries.size(); ++value.entry) {
    if (controller.entries[value.entry].playhead.clip == clip) {
      // The first that matches is the one that counts.
      controller.captures.insert(controller.captures.begin(), value);
    }
  }
}

/// As hold_properties() would have: a capture that was cut short goes on from the value beneath it.
void add_to_held(std::vector<HeldProperties>& held_properties, std::uint32_t clip,
                 const CapturedValue& value) {
  for (auto held = held_properties.begin(); held != held_properties.end(); ++held) {
    if (held->clip == clip && held->captured_property == none) {
      HeldProperties beneath = *held;
      beneath.captured_property = value.property;
      beneath.captured = value.numbers;
      held = held_properties.insert(held, beneath) + 1;
    }
  }
}

}  // namespace

void override_capture(SampleData& sample, std::string_view controller, std::string_view clip,
                      const Capture& capture) {
  const LibraryData& library = sample.library->data();
  const std::optional<std::uint32_t> clip_index = library.clips.find(clip);
  const Controller* found = sample.find(controller);
  const std::optional<std::uint32_t> property = library.properties.find(capture.property);
  if (!clip_index || found == nullptr || !property ||
      library.properties[*property].type != static_cast<ValueType>(capture.value.index())) {
    return;
  }
  ControllerList& controllers = sample.state.controllers;
  const CapturedValue value{.property = *property, .numbers = to_numbers(capture.value)};
  add_to_entries(controllers.begin()[found - controllers.begin()], *clip_index, value);
  add_to_held(sample.state.held_properties, *clip_index, value);
  sample.has_properties = false;
}

}  // namespace tactus::detail
