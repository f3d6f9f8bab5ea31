// Checks a LibraryDefinition, hashes it and turns its names into indices.

#include "pack/pack_data.hpp"
#include "pack/pose_access.hpp"
#include "playback/bedrock/bedrock_driver.hpp"
#include "playback/blend/travel.hpp"
#include "playback/character/character.hpp"
#include "playback/graph/compile/graph_compiler.hpp"
#include "playback/library/commands.hpp"
#include "playback/library/machines.hpp"
#include "playback/library/parameters.hpp"
#include "playback/modifiers/modifier_compiler.hpp"
#include "playback/placement/placement_inputs.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/playback/library.hpp"

namespace tactus {
namespace detail {
namespace {

bool changes(const std::optional<PropertyCurve>& curve) {
  return curve && curve->keys.times.size() > 1;
}

class LibraryBuilder {
 public:
  Result<LibraryData> build(const LibraryDefinition& definition) && {
    if (definition.packs.empty()) {
      return fail("it has no packs");
    }
    library_.name = definition.name;
    library_.id = hash_text(definition.name);
    return add_each(definition.packs, &LibraryBuilder::add_pack)
        .and_then([&] { return add_each(definition.masks, &LibraryBuilder::add_mask); })
        .and_then([&] { return add_parameters(definition.parameters, library_); })
        .and_then([&] { return add_graphs(definition); })
        .and_then([&] { return add_each(definition.chains, &LibraryBuilder::add_chain); })
        .and_then([&] { return add_each(definition.next, &LibraryBuilder::add_next); })
        .and_then([&] { return add_each(definition.parameters, &LibraryBuilder::hash_parameter); })
        .and_then([&] { return add_each(definition.machines, &LibraryBuilder::add_machine); })
        .and_then([&] { return add_modifiers(definition); })
        .and_then([&] { return PlacementInputs::add_to(library_); })
        .map([&] {
          for (const LibraryMask& mask : library_.masks) {
            library_.joint_assets.masks.push_back(PoseAccess::values(*mask.joints));
          }
          library_.joint_assets.mask_groups = {library_.joint_assets.masks,
                                               library_.rig->data().layout.lanes()};
          return std::move(library_);
        });
  }

 private:
  template <typename Item>
  Result<void> add_each(const std::vector<Item>& items,
                        Result<void> (LibraryBuilder::*add)(const Item&)) {
    include(items.size());
    for (const Item& item : items) {
      if (Result<void> added = (this->*add)(item); !added) {
        return added;
      }
    }
    return {};
  }

  /// Adds to the simulation hash.
  template <typename... Values>
  void include(Values... values) {
    std::uint64_t& hash = library_.simulation_hash;
    ((hash = hash_combine(hash, static_cast<std::uint64_t>(values))), ...);
  }

  Result<StoredCue> add_cue(const Cue& cue) {
    return store_cue(cue, library_).map([&](const StoredCue& stored) {
      const auto& [clip, loop, begin, span, phase, rate] = stored.playhead;
      include(clip, loop, begin.raw(), span.raw(), phase.raw(), rate.raw(), stored.has_offset,
              stored.blend.raw(), stored.fade_in.raw(), stored.fade_out.raw());
      return stored;
    });
  }

  Result<void> add_pack(const LibraryDefinition::Source& source) {
    const Pack& pack = library_.packs.emplace_back(source.pack);
    const std::string label = "pack " + std::to_string(library_.packs.size());
    if (const int rate = library_.packs.front().tick_rate(); pack.tick_rate() != rate) {
      return fail(label + " was baked for " + std::to_string(pack.tick_rate()) +
                  " ticks a second, and the first for " + std::to_string(rate));
    }
    if (library_.rig == nullptr || library_.rig->joint_count() == 0) {
      library_.rig = &pack.rig();
    }
    if (pack.rig().joint_count() != 0 && !is_our_rig(pack.rig())) {
      return fail(label + " was baked for another rig than the packs before it");
    }
    include(pack.simulation_hash(), hash_text(source.prefix));
    const auto first = static_cast<std::uint32_t>(library_.clips.size());
    for (const Clip& clip : pack.data().clips) {
      if (const Result<void> added = add_clip(clip, source.prefix, first); !added) {
        return fail(label, added.error());
      }
    }
    const BedrockData* bedrock = pack.rig().data().bedrock.get();
    if (bedrock == nullptr) {
      return {};
    }
    return BedrockDriver::install(*bedrock, source.prefix, first, library_)
        .map_error([&](const Error& error) { return fail(label, error).value(); });
  }

  [[nodiscard]] bool is_our_rig(const Rig& rig) const {
    return rig.data().signature == library_.rig->data().signature;
  }

  Result<void> add_clip(const Clip& clip, const std::string& prefix, std::uint32_t first_of_pack) {
    if (clip.name() == "RESET") {
      library_.reset_clips.push_back(static_cast<std::uint32_t>(library_.clips.size()));
    }
    const Result<LibraryClip*> added = library_.clips.add(prefix + std::string(clip.name()));
    if (!added) {
      return fail(added.error().message + "; give the pack a prefix");
    }
    LibraryClip& entry = **added;
    const Tracks& tracks = clip.data().tracks;
    entry.clip = &clip;
    entry.tracks = &tracks;
    entry.events = tracks.events;
    entry.nested = tracks.nested;
    entry.key_times = EventTimes(tracks.events);
    entry.length = clip.length();
    entry.first_of_pack = first_of_pack;
    const bool has_joints =
        std::ranges::any_of(clip.data().animated, [](int row) { return row != 0; });
    library_.joint_assets.clips.push_back(has_joints ? &clip.data() : nullptr);
    entry.has_properties = !tracks.properties.empty() || !tracks.nested.empty();
    entry.has_sounds =
        std::ranges::count(tracks.events, EventKey::Kind::sound, &EventKey::kind) != 0;
    entry.has_undos_on_stop = std::ranges::any_of(tracks.events, &EventKey::undo_on_stop);
    library_.has_undos_on_stop |= entry.has_undos_on_stop;
    const MotionCurves& motion = tracks.motion;
    entry.has_motion = motion.exist();
    entry.travels = changes(motion.position) || changes(motion.rotation) || changes(motion.scale);
    entry.lap_translation =
        motion_at(motion, entry.length).position - motion_at(motion, 0).position;
    library_.has_motion |= entry.travels;
    return add_properties(entry);
  }

  Result<void> add_properties(LibraryClip& clip) {
    NameTable<LibraryProperty>& properties = library_.properties;
    for (const PropertyCurve& curve : clip.tracks->properties) {
      if (!properties.find(curve.name)) {
        (*properties.add(curve.name))->type = curve.type;
      }
      const std::uint32_t index = *properties.find(curve.name);
      if (properties[index].type != curve.type) {
        return fail("property " + quote(curve.name) + " is " + std::string(describe(curve.type)) +
                    " in clip " + quote(clip.name) + ", and " +
                    std::string(describe(properties[index].type)) + " in an earlier one");
      }
      clip.properties.push_back(index);
      clip.has_captures |= curve.update == Update::capture;
      if (curve.update != Update::continuous) {
        clip.fully_keyed_from = std::max(clip.fully_keyed_from, curve.keys.times.front());
      }
    }
    clip.sorted_properties = clip.properties;
    std::ranges::sort(clip.sorted_properties);
    return {};
  }

  Result<void> add_mask(const LibraryDefinition::Mask& mask) {
    if (!is_our_rig(mask.joints.rig())) {
      return fail("mask " + quote(mask.name) + " belongs to another rig");
    }
    include(hash_text(mask.name));
    for (std::size_t joint = 0; joint < library_.rig->joint_count(); ++joint) {
      include(mask.joints.weight(joint).raw());
    }
    if (mask.tracks) {
      include(mask.tracks->size());
      std::ranges::for_each(*mask.tracks, [&](const auto& track) { include(hash_text(track)); });
    }
    return detail::add_mask(mask, library_);
  }

  /// The packs' graphs come first. A pack's hash already covers them.
  Result<void> add_graphs(const LibraryDefinition& definition) {
    for (const auto& [pack, prefix] : definition.packs) {
      Result<void> added =
          character_of(pack).and_then([&, &own = prefix](const CharacterDefinition& character) {
            modifiers_.insert(modifiers_.end(), character.modifiers.begin(),
                              character.modifiers.end());
            locators_.insert(locators_.end(), character.locators.begin(), character.locators.end());
            return add_character(character, own, library_);
          });
      if (!added) {
        return added;
      }
    }
    for (const Graph& graph : definition.graphs) {
      if (Result<void> added = add_graph(graph, "", library_); !added) {
        return added;
      }
      include(hash_bytes(encode_character({.graphs = {graph}})));
    }
    return {};
  }

  /// The packs' modifiers and locators come first.
  Result<void> add_modifiers(const LibraryDefinition& definition) {
    if (!definition.modifiers.empty() || !definition.locators.empty()) {
      include(hash_bytes(
          encode_character({.modifiers = definition.modifiers, .locators = definition.locators})));
    }
    modifiers_.insert(modifiers_.end(), definition.modifiers.begin(), definition.modifiers.end());
    locators_.insert(locators_.end(), definition.locators.begin(), definition.locators.end());
    return detail::add_modifiers(modifiers_, locators_, library_);
  }

  Result<void> add_chain(const LibraryDefinition::Chain& chain) {
    const Result<LibraryChain*> added = library_.chains.add(chain.name);
    if (!added) {
      return fail(added.error());
    }
    if (chain.cues.empty() || chain.cues.size() > limits::list_in_state) {
      return fail("chain " + quote(chain.name) + " must have from 1 to " +
                  std::to_string(limits::list_in_state) + " cues");
    }
    include((*added)->id);
    for (const Cue& cue : chain.cues) {
      const Result<StoredCue> stored = add_cue(cue);
      if (!stored) {
        return fail("chain " + quote(chain.name), stored.error());
      }
      (*added)->cues.push_back(*stored);
    }
    return {};
  }

  Result<void> add_next(const LibraryDefinition::Next& link) {
    const Result<std::uint32_t> clip = library_.clips.require(link.clip);
    const Result<StoredCue> next = add_cue(link.next);
    if (!clip || !next) {
      return fail("what follows " + quote(link.clip), clip ? next.error() : clip.error());
    }
    include(*clip);
    library_.clips[*clip].next = *next;
    return {};
  }

  Result<void> hash_parameter(const Parameter& parameter) {
    include(hash_text(parameter.name), parameter.initial.raw(), parameter.is_trigger);

    // A plain number adds nothing more, since stored hashes depend on that.
    if (parameter.type != ParameterType::number || parameter.range || parameter.step != 0) {
      const auto [low, high] = parameter.range.value_or(ParameterRange());
      const auto [x, y, z] = parameter.initial_vector.value_or(Vec3());
      include(parameter.type, low.raw(), high.raw(), parameter.step.raw(),
              parameter.initial_vector.has_value(), x.raw(), y.raw(), z.raw());
    }
    return {};
  }

  Result<void> add_machine(const StateMachine& machine) {
    const Result<LibraryMachine*> added = library_.machines.add(machine.name);
    if (!added) {
      return fail(added.error());
    }
    include((*added)->id);
    if (const Result<void> filled = add_states(machine, **added); !filled) {
      return fail("state machine " + quote(machine.name), filled.error());
    }
    return {};
  }

  Result<void> add_states(const StateMachine& given, LibraryMachine& machine) {
    if (needs_graph(given)) {
      return fail("it uses what only a machine in a graph can do; add it to a Graph");
    }
    Result<void> added = check_ticks("the blend", given.blend.value_or(0)).and_then([&] {
      return name_states(given, machine);
    });
    for (std::size_t index = 0; added && index < given.states.size(); ++index) {
      if (const Result<void> filled = fill_state(given, index, machine); !filled) {
        return fail("state " + quote(given.states[index].name), filled.error());
      }
    }
    return added;
  }

  Result<void> fill_state(const StateMachine& given, std::size_t index, LibraryMachine& machine) {
    const StateMachine::State& own = given.states[index];
    MachineState& state = machine.states[index];
    include(state.id);
    const Result<StoredCue> cue = own.cue ? add_cue(*own.cue) : StoredCue();
    if (!cue) {
      return fail(cue.error());
    }
    state.cue = *cue;
    state.cue.playhead.loop = std::max(cue->playhead.loop, LoopMode::hold);
    for (const Transition* transition : transitions_from(given, own)) {
      Result<StoredTransition> stored = store_transition(*transition, machine, library_);
      if (!stored) {
        return fail(stored.error());
      }
      const std::optional<Cue>& next = given.states[stored->to].cue;
      if (!transition->blend && !(next && next->blend)) {
        stored->blend = given.blend.value_or(unset);
      }
      include(stored->to, stored->blend.raw(), stored->after, stored->when_played,
              stored->conditions.size());
      for (const auto& [parameter, test, value] : stored->conditions) {
        include(parameter, test, value.raw());
      }
      state.transitions.push_back(std::move(*stored));
    }
    return {};
  }

  LibraryData library_;
  std::vector<Modifier> modifiers_;
  std::vector<Locator> locators_;
};

}  // namespace

Result<void> check_library(const LibraryDefinition& definition) {
  return LibraryBuilder().build(definition).map([](const LibraryData& /*built*/) {});
}

}  // namespace detail

Result<Library> Library::create(const LibraryDefinition& definition) {
  Result<detail::LibraryData> data = detail::LibraryBuilder().build(definition);
  if (!data) {
    return fail(definition.name.empty() ? "the library" : "library " + quote(definition.name),
                data.error());
  }
  return Library(std::make_shared<const detail::LibraryData>(std::move(*data)));
}

}  // namespace tactus
