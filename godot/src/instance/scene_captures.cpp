#include "instance/scene_captures.hpp"

#include <algorithm>

namespace tactus::godot {

void SceneCaptures::add(const ControllerStatus& played, std::span<const Capture> captures,
                        Tick oldest) {
  const auto is_same_clip = [&](const Record& record) {
    return record.controller == played.name && record.clip == played.clip;
  };
  // A later one was rolled back, and of those before the history only the last can show.
  Tick last_old = oldest;
  for (const Record& record : records_) {
    last_old = is_same_clip(record) && record.played_at <= oldest ? record.played_at : last_old;
  }
  std::erase_if(records_, [&](const Record& record) {
    return is_same_clip(record) &&
           (record.played_at >= played.played_at || record.played_at < last_old);
  });
  records_.push_back({std::string(played.name), std::string(played.clip), played.played_at});
  for (const Capture& capture : captures) {
    records_.back().values.emplace_back(capture.property, capture.value);
  }
}

void SceneCaptures::apply_to(Sample& sample) const {
  // Each overrides those before it.
  for (const Record& record : records_) {
    const std::optional<ControllerStatus> status = sample.controller(record.controller);
    if (!status) {
      continue;
    }
    const bool is_present_clip = status->clip == record.clip;
    if (is_present_clip ? record.played_at == status->played_at
                        : record.played_at <= status->played_at) {
      for (const auto& [property, value] : record.values) {
        sample.override_capture(record.controller, record.clip, {property, value});
      }
    }
  }
}

}  // namespace tactus::godot
