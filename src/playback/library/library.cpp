#include "tactus/playback/library.hpp"

#include "playback/library/library_data.hpp"
#include "playback/library/parameters.hpp"
#include "playback/modifiers/modifier_compiler.hpp"

namespace tactus {

std::string_view Library::name() const {
  return data_->name;
}

int Library::tick_rate() const {
  return data_->packs.front().tick_rate();
}

const Rig& Library::rig() const {
  return *data_->rig;
}

const Clip* Library::find_clip(std::string_view name) const {
  const std::optional<std::uint32_t> index = data_->clips.find(name);
  return index ? data_->clips[*index].clip : nullptr;
}

std::vector<std::string_view> Library::clip_names() const {
  std::vector<std::string_view> names;
  for (const detail::LibraryClip& clip : data_->clips) {
    if (!clip.graph) {
      names.emplace_back(clip.name);
    }
  }
  return names;
}

std::vector<std::string_view> Library::graph_names() const {
  std::vector<std::string_view> names;
  for (const detail::LibraryClip& clip : data_->clips) {
    if (clip.graph) {
      names.emplace_back(clip.name);
    }
  }
  return names;
}

std::span<const std::string> Library::choices_of(std::string_view parameter) const {
  const std::optional<std::uint32_t> index = data_->parameters.find(parameter);
  return index ? data_->parameters[*index].choices : std::span<const std::string>();
}

std::vector<Parameter> Library::modifier_inputs() const {
  std::vector<Parameter> inputs;
  for (std::uint32_t index = data_->first_modifier_input; index < data_->first_placement_input;) {
    const std::uint32_t size = declared_span_of(*data_, index).size;
    const ParameterType of_vector = size == 3 ? ParameterType::vector3 : ParameterType::rotation;
    inputs.push_back({.name = std::string(declared_name_of(*data_, index)),
                      .type = size == 1 ? ParameterType::number : of_vector});
    index += size;
  }
  return inputs;
}

JointChannels Library::modified_channels(std::size_t joint) const {
  return detail::modified_channels(*data_, static_cast<detail::Joint>(joint));
}

std::uint64_t Library::simulation_hash() const {
  return data_->simulation_hash;
}

}  // namespace tactus
