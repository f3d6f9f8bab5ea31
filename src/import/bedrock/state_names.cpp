#include "import/bedrock/state_names.hpp"

#include <algorithm>

#include "import/unique_names.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::bedrock {

std::string usable_name(const std::string& name, Warnings& warnings) {
  if (name.size() > limits::name_bytes / 4) {
    warnings.add("its name is too long, so it is given a number");
    return "";
  }
  return name;
}

void name_groups(source::Model& model) {
  std::vector<std::string*> names;
  names.reserve(model.clips.size());
  for (source::Clip& clip : model.clips) {
    names.push_back(&clip.name);
  }
  if (model.bedrock->animate) {
    names.push_back(&model.bedrock->animate->name);
  }
  for (source::AnimationController& controller : model.bedrock->controllers) {
    for (source::AnimationController::State& state : controller.states) {
      names.push_back(&(state.group.name = controller.name + '/' + state.name));
    }
  }
  std::vector<std::string> given(names.size());
  std::ranges::transform(names, given.begin(), [](const std::string* name) { return *name; });
  given = unique_names(given, "clip");
  for (std::size_t index = 0; index < names.size(); ++index) {
    *names[index] = given[index];
  }
}

}  // namespace tactus::detail::bedrock
