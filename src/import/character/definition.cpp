#include "tactus/import/definition.hpp"

#include <algorithm>
#include <iterator>

#include "import/character/file_reader.hpp"
#include "playback/character/character.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus {
namespace {

template <typename Item>
void append_all(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// For a LibraryDefinition or a CharacterDefinition, which have these lists in common.
void add_common_lists(auto& definition, const CharacterDefinition& more) {
  append_all(definition.parameters, more.parameters);
  append_all(definition.modifiers, more.modifiers);
  append_all(definition.locators, more.locators);
  for (Graph graph : more.graphs) {
    detail::choose_root(graph);
    definition.graphs.push_back(std::move(graph));
  }
}

Cue cue_from(const detail::JsonCue& text) {
  Cue cue = text.settings;
  cue.clip = text.clip;
  return cue;
}

StateMachine machine_from(const detail::JsonMachine& text) {
  StateMachine machine{
      .name = text.name, .from_any_state = text.from_any_state, .blend = text.blend};
  for (const auto& [name, cue, transitions] : text.states) {
    machine.states.push_back(
        {name, cue ? std::optional(cue_from(*cue)) : std::nullopt, transitions});
  }
  return machine;
}

}  // namespace

Result<Pack> with_character_json(const Pack& pack, std::string_view json) {
  return catch_input_error([&] {
    const auto more = detail::read_character(detail::Json::parse(json), pack.tick_rate());
    CharacterDefinition character = or_refuse(character_of(pack));
    add_common_lists(character, more);
    append_all(character.masks, more.masks);
    append_all(character.hit_shapes, more.hit_shapes);
    return or_refuse(with_character(pack, character));
  });
}

Result<Library> library_with_json(LibraryDefinition definition, std::string_view json) {
  return catch_input_error([&] {
    // Which of the packs has the rig is the library's to say.
    const Library bare = or_refuse(Library::create({.packs = definition.packs}));
    const auto text = detail::read_library(detail::Json::parse(json), bare.tick_rate());
    add_common_lists(definition, text.character);
    for (const CharacterDefinition::Mask& mask : text.character.masks) {
      definition.masks.push_back(or_refuse(detail::resolve_mask(mask, bare.rig())));
    }
    std::ranges::transform(text.machines, std::back_inserter(definition.machines), machine_from);
    for (const auto& [name, cues] : text.chains) {
      definition.chains.push_back({name});
      std::ranges::transform(cues, std::back_inserter(definition.chains.back().cues), cue_from);
    }
    for (const auto& [clip, next] : text.next) {
      definition.next.push_back({clip, cue_from(next)});
    }
    return or_refuse(Library::create(definition));
  });
}

}  // namespace tactus
