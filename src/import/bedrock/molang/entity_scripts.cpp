#include "import/bedrock/molang/entity_scripts.hpp"

#include <map>

#include "import/bedrock/molang/molang_text.hpp"
#include "import/bedrock/state_fields.hpp"
#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

/// Such as " * {q.size}". Empty for a factor of 1.
std::string read_scale_factor(const Json& scripts, const std::string& name, Warnings& warnings) {
  const Json given = scripts[name] ? scripts[name] : scripts[lower_case(name)];
  std::string factor;
  warnings.attempt(name, [&] {
    if (!given.text().empty() && number_in(given.text()) != 1) {
      factor = " * " + read_operand(given, warnings);
    }
  });
  return factor;
}

/// By the kind of effect, and its short name in lower case.
using EffectNames = std::map<std::pair<std::string, std::string>, std::string>;

EffectNames read_effect_names(const Json& description) {
  EffectNames names;
  for (const std::string kind : {"sound", "particle"}) {
    const Json list = description[kind + "_effects"];
    for (const Json& alias :
         list.type() == Json::Type::object ? list.members() : std::vector<Json>()) {
      const Json full_name = alias["effect"] ? alias["effect"] : alias;
      if (full_name.type() == Json::Type::string) {
        names[{kind, lower_case(alias.key())}] = full_name.text();
      }
    }
  }
  return names;
}

void add_full_names(const EffectNames& names, std::vector<source::Event>& events) {
  for (source::Event& event : events) {
    const std::string* kind =
        event.arguments.empty() ? nullptr : std::get_if<std::string>(&event.arguments.front());
    const auto found = kind != nullptr ? names.find({*kind, lower_case(event.name)}) : names.end();
    if (found != names.end()) {
      event.arguments.emplace_back(found->second);
    }
  }
}

}  // namespace

void read_entity_scripts(const Json& scripts, source::Bedrock& bedrock, Warnings& warnings) {
  const auto script = [&](const char* name) {
    return warnings.within(
        name, [&] { return read_script(read_lines(scripts[name], warnings), warnings); });
  };
  bedrock.initialize = script("initialize");
  bedrock.pre_animation = script("pre_animation");
}

std::optional<source::Clip> read_entity_scale(const Json& scripts, const source::Model& model,
                                              Warnings& warnings) {
  const std::string whole = read_scale_factor(scripts, "scale", warnings);
  source::EulerKey scale;
  source::EulerKey position;
  bool is_needed = false;
  for (std::size_t axis = 0; axis < scale.post.size(); ++axis) {
    const std::string factors =
        whole + read_scale_factor(scripts, words("scale", "XYZ"[axis]), warnings);
    is_needed |= !factors.empty();
    scale.pre[axis].expression = "1" + factors;

    // A root's `this` counts from a height of 24, and the model grows from the ground.
    position.pre[axis].expression =
        words("(this + ", axis == 1 ? 24 : 0, ") * (1", factors, " - 1)");
  }
  scale.post = scale.pre;
  position.post = position.pre;
  source::Clip clip{.name = "scale", .length = 0};
  for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
    if (!model.joints[joint].parent) {
      clip.bedrock.bones.push_back({.joint = joint, .position = {position}, .scale = {scale}});
    }
  }
  return is_needed ? std::optional(std::move(clip)) : std::nullopt;
}

void add_full_effect_names(const Json& description, source::Model& model) {
  const EffectNames names = read_effect_names(description);
  for (source::Clip& clip : model.clips) {
    add_full_names(names, clip.events);
  }
  for (source::AnimationController& controller : model.bedrock->controllers) {
    for (source::AnimationController::State& state : controller.states) {
      add_full_names(names, state.group.events);
    }
  }
}

}  // namespace tactus::detail::bedrock
