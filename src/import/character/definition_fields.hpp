#pragma once

#include "import/character/file_fields.hpp"

// What a library's JSON has besides a CharacterDefinition. Unlike a Cue, these own their text.
namespace tactus::detail {

struct JsonCue {
  std::string clip;

  /// Its own `clip` is empty.
  Cue settings;
};

struct JsonMachine {
  struct State {
    std::string name;
    std::optional<JsonCue> cue;
    std::vector<Transition> transitions;
  };

  std::string name;
  std::vector<State> states;
  std::vector<Transition> from_any_state;
  std::optional<Fixed> blend;
};

struct JsonLibrary {
  struct Chain {
    std::string name;
    std::vector<JsonCue> cues;
  };

  struct Next {
    std::string clip;
    JsonCue next;
  };

  CharacterDefinition character;
  std::vector<JsonMachine> machines;
  std::vector<Chain> chains;
  std::vector<Next> next;
};

void walk_fields(auto& archive, JsonCue& value) {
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

void walk_fields(auto& archive, JsonMachine::State& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"cue"}, value.cue);
  archive.field({"transitions"}, value.transitions);
}

void walk_fields(auto& archive, JsonMachine& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"states", is_required}, value.states);
  archive.field({"from_any_state"}, value.from_any_state);
  archive.field({"blend", is_time}, value.blend);
}

void walk_fields(auto& archive, JsonLibrary::Chain& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"cues", is_required}, value.cues);
}

void walk_fields(auto& archive, JsonLibrary::Next& value) {
  archive.field({"clip", is_required}, value.clip);
  archive.field({"next", is_required}, value.next);
}

void walk_fields(auto& archive, JsonLibrary& value) {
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
inline constexpr bool has_short_form<JsonCue> = true;

}  // namespace tactus::detail
