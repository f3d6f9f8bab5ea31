#include "player/repertoire.hpp"

#include "errors.hpp"
#include "project_settings.hpp"
#include "values/loop_modes.hpp"

namespace tactus::godot {
namespace {

/// In order of name, so that peers agree however they added them.
template <typename Class>
std::map<std::string, gd::Instance<Class>> instances_in(const gd::Dictionary& dictionary,
                                                        std::string_view noun) {
  std::map<std::string, gd::Instance<Class>> instances;
  for (const auto& [name, value] : dictionary.entries()) {
    if (const auto instance = value.template as<gd::Instance<Class>>()) {
      instances.emplace(name.text(), instance);
    } else if (!value.is_nil() && value.type() != GDEXTENSION_VARIANT_TYPE_OBJECT) {
      refuse(noun, ' ', quote(name.text()), " is not a ", Class::class_name);
    } else if (const auto other = value.template as<gd::Object>()) {
      refuse(noun, ' ', quote(name.text()), " is a ", other.get_class().text(), ", not a ",
             Class::class_name);
    }
  }
  return instances;
}

/// Equal for definitions that compile to the same thing.
std::string key_of(const Definitions& definitions, const LibrarySet& libraries) {
  std::string key = words(tick_rate(), gd::Variant(definitions.masks).text(),
                          gd::Variant(definitions.loop_modes).text());
  const auto add = [&](const auto& instances) {
    for (const auto& [name, instance] : instances) {
      key += words('\n', name.size(), ' ', name, ' ', instance->revision());
    }
  };
  add(libraries);
  add(instances_in<MachineDefinition>(definitions.state_machines, "state machine"));
  return key;
}

JointMask to_mask(const gd::Dictionary& weights, const Rig& rig) {
  JointMask mask(rig);
  for (const auto& [bone, weight] : weights.entries()) {
    const std::optional<std::size_t> joint = rig.find_joint(bone.text());
    if (!joint) {
      refuse("the baked skeleton has no bone named ", quote(bone.text()));
    }
    if (!weight.is<std::int64_t>()) {
      refuse("the weight of ", quote(bone.text()), " must be an integer; 65536 is 1.0");
    }
    mask.set_branch(*joint, Fixed::from_raw(weight.as<std::int64_t>()));
  }
  return mask;
}

}  // namespace

LibrarySet Definitions::library_set() const {
  return instances_in<BakedLibrary>(libraries, "library");
}

std::shared_ptr<const Repertoire> Repertoire::of(const Definitions& definitions) {
  const LibrarySet libraries = definitions.library_set();
  if (libraries.empty()) {
    return nullptr;
  }
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const Repertoire>> known;
  const std::string key = key_of(definitions, libraries);
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Repertoire> found = known[key].lock();
  if (!found) {
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    found = std::make_shared<const Repertoire>(definitions, libraries);
    known[key] = found;
  }
  return found;
}

Repertoire::Repertoire(const Definitions& definitions, const LibrarySet& libraries)
    : library_(compile(definitions, libraries)), animated_(library_.rig(), packs_) {}

Library Repertoire::compile(const Definitions& definitions, const LibrarySet& libraries) {
  LibraryDefinition definition;
  for (const LibrarySet::value_type& library : libraries) {
    within(words("library ", quote(library.first), " (", library.second->describe(), ')'),
           [&] { add_library(library.first, *library.second, definition); });
  }
  for (const auto& [name, mode] : definitions.loop_modes.entries()) {
    if (const auto animation = animations_.find(name.text()); animation != animations_.end()) {
      animation->second.loop = to_loop_mode(mode.as<gd::Animation::LoopMode>());
    }
  }
  const Rig rig = or_refuse(Library::create(definition)).rig();
  for (const std::pair<gd::Variant, gd::Variant>& mask : definitions.masks.entries()) {
    within("mask " + quote(mask.first.text()), [&] {
      definition.masks.push_back(
          {mask.first.text(), to_mask(mask.second.as<gd::Dictionary>(), rig)});
    });
  }
  std::ranges::sort(definition.masks, {}, &LibraryDefinition::Mask::name);
  const auto make_cue = [&](const std::string& animation) { return cue_of(animation); };
  for (const auto& machine :
       instances_in<MachineDefinition>(definitions.state_machines, "state machine")) {
    within("state machine " + quote(machine.first),
           [&] { machine.second->add_to(definition, machine.first, make_cue); });
  }
  return or_refuse(Library::create(definition));
}

void Repertoire::add_library(const std::string& name, const BakedLibrary& library,
                             LibraryDefinition& definition) {
  const Pack& pack = packs_.emplace_back(library.require_pack());
  if (pack.tick_rate() != tick_rate()) {
    refuse("it was baked for ", pack.tick_rate(), " ticks a second, and physics runs at ",
           tick_rate(), "; bake it again");
  }
  const std::string prefix = AnimationName{name, ""}.text();
  definition.packs.push_back({pack, prefix});
  for (const std::string& animation : library.animations()) {
    const Clip* clip = pack.find_clip(animation);
    animations_[prefix + animation] = {clip, std::max(clip->loop_mode(), LoopMode::hold)};
    constants_.add(library.details_of(animation).constants);
  }
}

const Clip* Repertoire::find(std::string_view animation) const {
  const auto found = animations_.find(animation);
  return found != animations_.end() ? found->second.clip : nullptr;
}

const Clip& Repertoire::require(std::string_view animation) const {
  const Clip* clip = find(animation);
  if (clip == nullptr) {
    refuse("there is no baked animation named ", quote(animation));
  }
  return *clip;
}

std::span<const molang::Name> Repertoire::molang_names() const {
  const auto pack = std::ranges::find_if(packs_, &Pack::molang);
  return pack != packs_.end() ? pack->molang()->names() : std::span<const molang::Name>();
}

bool Repertoire::is_from_bedrock(std::string_view clip) const {
  const auto pack = std::ranges::find_if(packs_, &Pack::molang);
  const Clip* found = pack != packs_.end() ? library_.find_clip(clip) : nullptr;
  return found != nullptr && pack->find_clip(found->name()) == found;
}

Cue Repertoire::cue_of(std::string_view animation) const {
  static_cast<void>(require(animation));
  const auto& [name, found] = *animations_.find(animation);
  return {name, found.loop};
}

HitShapes Repertoire::hit_shapes(const std::vector<gd::Instance<ShapeDefinition>>& shapes) const {
  std::string key;
  std::vector<HitShape> converted;
  for (const gd::Instance<ShapeDefinition>& shape : shapes) {
    key += words(shape->revision(), ' ');
    converted.push_back(shape->to_hit_shape());
  }
  const std::scoped_lock lock(mutex_);
  if (!hit_shapes_ || key != hit_shapes_key_) {
    hit_shapes_ = or_refuse(HitShapes::create(library_, converted));
    hit_shapes_key_ = key;
  }
  return *hit_shapes_;
}

}  // namespace tactus::godot
