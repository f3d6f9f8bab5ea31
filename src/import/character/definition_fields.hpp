#pragma once

#include "import/character/file_fields.hpp"

// What a library's JSON has besides a CharacterDefinition. Unlike a Cue, these own their text.
namespace tactus::detail {

struct CueText {
  std::string clip;

  /// Its own `clip` is empty.
  Cue settings;
};

struct MachineText {
  struct State {
    std::string name;
    std::optional<CueText> cue;
    std::vector<Transition> transitions;
  };

  std::string name;
  std::vector<State> states;
  std::vector<Transition> from_any_state;
  std::optional<Fixed> blend;
};

struct LibraryText {
  struct Chain {
    std::string name;
    std::vector<CueText> cues;
  };

  struct Next {
    std::string clip;
    CueText next;
  };

  CharacterDefinition character;
  std::vector<MachineText> machines;
  std::vector<Chain> chains;
  std::vector<Next> next;
};

void walk_fields(auto& archive, CueText& value) {
  archive.field({"clip", is_required}, value.clip);
  archive.field({"loop"}, value.settings.loop);
  archive.field({"rate"}, value.settings.rate);
  archive.field({"offset", is_time}, value.settings.offset);
  archive.field({"begin", is_time}, value.settings.begin);
  archive.field({"end", is_time}, value.settings.end);
  archive.field({"blend", is_time}, value.settings.blend);
  archive.field({"fade_in", is_time}, value.settings.fade_in);
  archive.field({"fade_out", is_time}, value.settings.fade_out);
}

void walk_fields(auto& archive, MachineText::State& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"cue"}, value.cue);
  archive.field({"transitions"}, value.transitions);
}

void walk_fields(auto& archive, MachineText& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"states", is_required}, value.states);
  archive.field({"from_any_state"}, value.from_any_state);
  archive.field({"blend", is_time}, value.blend);
}

void walk_fields(auto& archive, LibraryText::Chain& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"cues", is_required}, value.cues);
}

void walk_fields(auto& archive, LibraryText::Next& value) {
  archive.field({"clip", is_required}, value.clip);
  archive.field({"next", is_required}, value.next);
}

void walk_fields(auto& archive, LibraryText& value) {
  archive.field({"masks"}, value.character.masks);
  archive.field({"parameters"}, value.character.parameters);
  archive.field({"graphs"}, value.character.graphs);
  archive.field({"modifiers"}, value.character.modifiers);
  archive.field({"locators"}, value.character.locators);
  archive.field({"machines"}, value.machines);
  archive.field({"chains"}, value.chains);
  archive.field({"next"}, value.next);
}

template <>
inline constexpr bool has_short_form<CueText> = true;

}  // namespace tactus::detail
