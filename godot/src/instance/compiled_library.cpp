#include "instance/compiled_library.hpp"

#include <algorithm>

#include "errors.hpp"
#include "project_settings.hpp"
#include "resources/parameter_definition.hpp"
#include "tactus/math/hash.hpp"
#include "tree/tree_names.hpp"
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
  std::string key =
      words(tick_rate(), gd::Variant(definitions.masks).text(),
            gd::Variant(definitions.loop_modes).text(), gd::Variant(definitions.modifiers).text());
  for (const auto& [name, record] : definitions.parameters.entries()) {
    const std::string text = name.text();
    within("parameter " + quote(text), [&, &given = record] {
      key += words('\n', text.size(), ' ', text, ' ', godot::hash_of(parameter_of(text, given)));
    });
  }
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
  std::map<std::size_t, Fixed> branches;
  for (const auto& [bone, weight] : weights.entries()) {
    const std::optional<std::size_t> joint = find_bone_joint(rig, bone.text());
    if (!joint) {
      refuse("the baked skeleton has no bone named ", quote(bone.text()));
    }
    if (!weight.is<std::int64_t>()) {
      refuse("the weight of ", quote(bone.text()), " must be an integer; 65536 is 1.0");
    }
    branches[*joint] = Fixed::from_raw(weight.as<std::int64_t>());
  }
  // Parents first, since a scene that is saved as text does not keep a dictionary's order.
  JointMask mask(rig);
  for (const auto& [joint, weight] : branches) {
    mask.set_branch(joint, weight);
  }
  return mask;
}

std::uint64_t hash_of(const JointMask& mask) {
  std::uint64_t hash = 0;
  for (std::size_t joint = 0; joint < mask.rig().joint_count(); ++joint) {
    hash = hash_combine(hash, static_cast<std::uint64_t>(mask.weight(joint).raw()));
  }
  return hash;
}

/// The joint that the engine's import of a file hangs its Skeleton3D from, if every shape is below
/// that. It is the parent of the highest joint in a skin.
std::string_view skeleton_parent(const Pack& pack, std::span<const HitShape> shapes) {
  const Rig& rig = pack.rig();
  if (shapes.empty() || pack.molang() != nullptr || rig.joint_count() == 0 ||
      !skeleton_of(rig, 0).empty()) {
    return "";
  }
  std::vector<bool> is_in_skin(rig.joint_count());
  for (const Skin& skin : pack.skins()) {
    for (const auto& binding : skin.bindings) {
      is_in_skin[binding.joint] = true;
    }
  }
  const auto parent_for = [&](const HitShape& shape) {
    std::optional<std::size_t> parent;
    for (auto joint = rig.find_joint(shape.joint); joint; joint = rig.parent(*joint)) {
      parent = is_in_skin[*joint] ? rig.parent(*joint) : parent;
    }
    return parent;
  };
  const std::optional<std::size_t> parent = parent_for(shapes.front());
  const bool is_shared = std::ranges::count(shapes, parent, parent_for) == std::ssize(shapes);
  return parent && is_shared ? rig.joint_name(*parent) : "";
}

}  // namespace

LibrarySet Definitions::library_set() const {
  return instances_in<BakedLibrary>(libraries, "library");
}

std::shared_ptr<const CompiledLibrary> CompiledLibrary::of(const Definitions& definitions,
                                                           std::span<const JointFit> fits) {
  const LibrarySet libraries = definitions.library_set();
  if (libraries.empty()) {
    return nullptr;
  }
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const CompiledLibrary>> known;
  const std::string key =
      words(key_of(definitions, libraries), '\n', hash_bytes(std::as_bytes(fits)));
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const CompiledLibrary> found = known[key].lock();
  if (!found) {
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    found = std::make_shared<const CompiledLibrary>(definitions, libraries, fits);
    known[key] = found;
  }
  return found;
}

CompiledLibrary::CompiledLibrary(const Definitions& definitions, const LibrarySet& libraries,
                                 std::span<const JointFit> fits)
    : library_(compile(definitions, libraries, fits)), animated_(library_, packs_) {
  for (const Parameter& input : library_.modifier_inputs()) {
    note_declared(input);
  }
}

Library CompiledLibrary::compile(const Definitions& definitions, const LibrarySet& libraries,
                                 std::span<const JointFit> fits) {
  LibraryDefinition definition;
  for (const LibrarySet::value_type& library : libraries) {
    within(words("library ", quote(library.first), " (", library.second->describe(), ')'),
           [&] { add_library(library.first, *library.second, fits, definition); });
  }
  for (const auto& [name, mode] : definitions.loop_modes.entries()) {
    set_loop_mode(name.text(), to_loop_mode(mode.as<gd::Animation::LoopMode>()));
  }
  const Rig rig = or_refuse(Library::create(definition)).rig();
  for (const std::pair<gd::Variant, gd::Variant>& mask : definitions.masks.entries()) {
    within("mask " + quote(mask.first.text()), [&] {
      definition.masks.push_back(
          {mask.first.text(), to_mask(mask.second.as<gd::Dictionary>(), rig)});
    });
  }
  std::ranges::sort(definition.masks, {}, &LibraryDefinition::Mask::name);
  for (const auto& [name, joints, tracks] : definition.masks) {
    share(SharedSetting::Group::masks, "mask", name, hash_of(joints));
  }
  const auto make_cue = [&](const std::string& animation) { return cue_of(animation); };
  for (const auto& machine :
       instances_in<MachineDefinition>(definitions.state_machines, "state machine")) {
    within("state machine " + quote(machine.first),
           [&] { machine.second->add_to(definition, machine.first, make_cue); });
    share(SharedSetting::Group::state_machines, "state machine", machine.first,
          machine.second->hash());
  }
  add_parameters(definitions.parameters, definition);
  other_parameters_.insert(other_parameters_.end(), definition.parameters.begin(),
                           definition.parameters.end());
  add_modifiers(definitions.modifiers, rig, definition);
  return or_refuse(Library::create(definition));
}

void CompiledLibrary::note_declared(const Parameter& parameter) {
  const std::size_t size = size_of(parameter.type);
  declared_[parameter.name] = size;
  for (std::size_t axis = 0; size != 1 && axis < size; ++axis) {
    declared_[words(parameter.name, '.', "xyzw"[axis])] = 1;
  }
}

void CompiledLibrary::add_parameters(const gd::Dictionary& records, LibraryDefinition& definition) {
  // In order of name, so that peers agree however they added them.
  std::map<std::string, Parameter> parameters;
  for (const auto& [name, record] : records.entries()) {
    parameters.emplace(name.text(), parameter_of(name.text(), record));
  }
  for (const auto& [name, parameter] : parameters) {
    share(SharedSetting::Group::state_machines, "parameter", name, godot::hash_of(parameter));
    note_declared(parameter);
  }
  // The player's declaration takes the place of a machine's.
  std::erase_if(definition.parameters,
                [&](const Parameter& own) { return is_declared(own.name) && !own.is_trigger; });
  for (const auto& [name, parameter] : parameters) {
    definition.parameters.push_back(parameter);
  }
}

void CompiledLibrary::add_modifiers(const gd::Dictionary& records, const Rig& rig,
                                    LibraryDefinition& definition) {
  for (const NamedRecords::value_type& named : records_in(records)) {
    const auto& [name, record] = named;
    definition.modifiers.push_back(within(
        "modifier " + quote(name), [&] { return modifier_of(named.first, named.second, rig); }));
    share(SharedSetting::Group::libraries, "modifier", name, record.hash());
    if (record.is_baked()) {
      baked_modifiers_.emplace_back(name, record);
    }
  }
}

std::size_t CompiledLibrary::size_of_parameter(std::string_view name) const {
  const auto found = declared_.find(name);
  return found != declared_.end() ? found->second : 1;
}

void CompiledLibrary::add_library(const std::string& name, const BakedLibrary& library,
                                  std::span<const JointFit> fits, LibraryDefinition& definition) {
  const Pack& baked = library.require_pack();
  const bool is_fitted = !fits.empty() && baked.rig().joint_count() != 0;
  const Pack& pack = packs_.emplace_back(is_fitted ? or_refuse(retarget(baked, fits)) : baked);
  if (pack.tick_rate() != tick_rate()) {
    refuse("it was baked for ", pack.tick_rate(), " ticks a second, and physics runs at ",
           tick_rate(), "; bake it again");
  }
  const std::string prefix = AnimationName{name, ""}.text();
  definition.packs.push_back({pack, prefix});
  for (const std::string& animation : library.animations()) {
    const Clip* clip = pack.find_clip(animation);
    animations_[prefix + animation] = {clip, std::max(clip->loop_mode(), LoopMode::hold)};
    const AnimationDetails details = library.details_of(animation);
    constants_.add(details.constants);
    for (const auto& [skeleton, scale] : details.motion_scales.entries()) {
      motion_scales_.set(skeleton, scale);
    }
  }
  for (const Clip& clip : pack.clips()) {
    share(SharedSetting::Group::libraries, "the bake of animation",
          prefix + std::string(BakedLibrary::owner_of(clip.name())), clip.simulation_hash());
  }
  add_character(pack, prefix);
}

void CompiledLibrary::add_character(const Pack& pack, const std::string& prefix) {
  const CharacterDefinition character = or_refuse(character_of(pack));
  tree_properties_.add(character);
  expressions_.add(character);
  pack_shapes_.insert(pack_shapes_.end(), character.hit_shapes.begin(), character.hit_shapes.end());
  for (const Parameter& parameter : character.parameters) {
    note_declared(parameter);
    if (parameter.name.starts_with(expression_prefix)) {
      other_parameters_.push_back(parameter);
    }
  }
  for (const Graph& graph : character.graphs) {
    const std::string& name = graphs_.emplace_back(graph).name.insert(0, prefix);
    share(SharedSetting::Group::libraries, "the bake of graph", name, pack.simulation_hash());
  }
}

std::string_view CompiledLibrary::node_of_machine(std::string_view machine) const {
  const auto graph = std::ranges::find_if(
      graphs_, [&](const Graph& own) { return machine.starts_with(own.name + '/'); });
  return graph != graphs_.end() ? machine.substr(graph->name.size() + 1) : "";
}

void CompiledLibrary::set_loop_mode(const std::string& animation, LoopMode mode) {
  const auto found = animations_.find(animation);
  if (found != animations_.end() && std::exchange(found->second.loop, mode) != mode) {
    share(SharedSetting::Group::loop_modes, "the loop mode of", animation,
          static_cast<std::uint64_t>(mode));
  }
}

void CompiledLibrary::share(SharedSetting::Group group, std::string_view noun,
                            std::string_view name, std::uint64_t hash) {
  shared_settings_.push_back({group, words(noun, ' ', quote(name)), hash});
}

const Clip* CompiledLibrary::find(std::string_view animation) const {
  const auto found = animations_.find(animation);
  return found != animations_.end() ? found->second.clip : nullptr;
}

const Clip& CompiledLibrary::require(std::string_view animation) const {
  const Clip* clip = find(animation);
  if (clip == nullptr) {
    refuse("there is no baked animation named ", quote(animation));
  }
  return *clip;
}

std::span<const molang::Name> CompiledLibrary::molang_names() const {
  const auto pack = std::ranges::find_if(packs_, &Pack::molang);
  return pack != packs_.end() ? pack->molang()->names() : std::span<const molang::Name>();
}

bool CompiledLibrary::is_from_bedrock(std::string_view clip) const {
  const auto pack = std::ranges::find_if(packs_, &Pack::molang);
  const Clip* found = pack != packs_.end() ? library_.find_clip(clip) : nullptr;
  return found != nullptr && pack->find_clip(found->name()) == found;
}

Cue CompiledLibrary::cue_of(std::string_view animation) const {
  static_cast<void>(require(animation));
  const auto& [name, found] = *animations_.find(animation);
  return {name, found.loop};
}

std::string CompiledLibrary::joint_name_for(const std::string& bone,
                                            std::span<const JointTarget> targets) const {
  const Rig& rig = library_.rig();
  const auto is_the_bone = [&](const JointTarget& found) {
    return found.bone >= 0 && gd::Skeleton3D(found.object).get_bone_name(found.bone).text() == bone;
  };
  std::optional<std::size_t> joint = find_bone_joint(rig, bone);
  const auto target = std::ranges::find_if(targets, is_the_bone);
  if (target != targets.end() && !(joint && is_the_bone(targets[*joint]))) {
    joint = static_cast<std::size_t>(target - targets.begin());
  }
  return joint ? std::string(rig.joint_name(*joint)) : bone;
}

HitShapes CompiledLibrary::hit_shapes(const std::vector<gd::Instance<ShapeDefinition>>& shapes,
                                      Space space, std::span<const JointTarget> targets) const {
  std::string key = space == Space::model ? "model " : "skeleton ";
  std::vector<HitShape> converted;
  for (const gd::Instance<ShapeDefinition>& shape : shapes) {
    std::string& joint = converted.emplace_back(shape->to_hit_shape()).joint;
    joint = joint_name_for(joint, targets);
    key += words(shape->revision(), ' ', joint, '\n');
  }
  const std::scoped_lock lock(mutex_);
  if (!hit_shapes_ || key != hit_shapes_key_) {
    const std::string_view origin =
        space == Space::skeleton ? skeleton_parent(animated_.rigged_pack, converted) : "";
    hit_shapes_ = or_refuse(HitShapes::create(library_, converted, origin));
    hit_shapes_key_ = key;
  }
  return *hit_shapes_;
}

}  // namespace tactus::godot
