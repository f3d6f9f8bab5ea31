#pragma once

#include "playback/character/fields.hpp"

// What a character file has besides a CharacterDefinition.
namespace tactus::detail {

struct CharacterFile {
  struct Event {
    std::string name;
    Fixed time;
    bool is_cosmetic = false;

    /// Whether it is also a marker of the graph.
    bool is_marker = false;

    /// The event that takes it back, after a rollback or if the clip is left before that comes.
    std::string undo;
  };

  struct Clip {
    std::string name;
    std::optional<LoopMode> loop;
    std::vector<Event> events;
  };

  struct RootMotion {
    enum class Channels : std::uint8_t { all, ground, ground_yaw };

    std::string joint;
    Channels channels = Channels::all;
  };

  std::string schema;
  std::string model;
  std::vector<std::string> animations;
  std::optional<RootMotion> root_motion;
  std::vector<Clip> clips;
  std::optional<Graph> graph;
  CharacterDefinition character;
};

template <>
inline constexpr auto choice_names<CharacterFile::RootMotion::Channels> =
    std::array{"all", "ground", "ground-yaw"};

void walk_fields(auto& archive, CharacterFile::Event& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"time", is_required | is_time}, value.time);
  archive.field({"is_cosmetic"}, value.is_cosmetic);
  archive.field({"is_marker"}, value.is_marker);
  archive.field({"undo"}, value.undo);
}

void walk_fields(auto& archive, CharacterFile::Clip& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"loop"}, value.loop);
  archive.field({"events"}, value.events);
}

void walk_fields(auto& archive, CharacterFile::RootMotion& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.field({"channels"}, value.channels);
}

void walk_fields(auto& archive, CharacterFile& value) {
  archive.field({"$schema"}, value.schema);
  archive.field({"model", is_required}, value.model);
  archive.field({"animations"}, value.animations);
  archive.field({"root_motion"}, value.root_motion);
  archive.field({"clips"}, value.clips);
  archive.field({"masks"}, value.character.masks);
  archive.field({"parameters"}, value.character.parameters);
  archive.field({"graph"}, value.graph);
  archive.field({"hit_shapes"}, value.character.hit_shapes);
  archive.field({"modifiers"}, value.character.modifiers);
  archive.field({"locators"}, value.character.locators);
}

/// Whether a file may give only its name, as a string in place of the object.
template <typename Value>
inline constexpr bool has_short_form =
    std::same_as<Value, Condition> || std::same_as<Value, Parameter> ||
    std::same_as<Value, CharacterDefinition::Branch> ||
    std::same_as<Value, CharacterFile::RootMotion>;

}  // namespace tactus::detail
