#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/bedrock/molang/molang_text.hpp"
#include "import/json.hpp"
#include "import/warnings.hpp"
#include "tactus/source/model.hpp"

// What the clips of .animation.json and of .bbmodel have in common.
namespace tactus::detail::bedrock {

/// A clip whose bones have yet to be found in a model.
struct LooseClip {
  source::Clip clip;

  /// For each of `clip.bedrock.bones`.
  std::vector<std::string> bone_names;
};

/// A key as the files have it, where either end of a segment may give it its shape.
struct LooseKey {
  source::EulerKey key;

  /// Linear, step, smooth, Bezier or spherical.
  SegmentShape interpolation = SegmentShape::linear;

  /// The object with GeckoLib's `easing` for the segment that ends here, if any.
  Json easing;
};

/// Refuses a time that no clip can reach.
void check_time(double seconds);

SegmentShape interpolation_named(const std::string& name);

/// Sorts them, and settles each segment's shape.
std::vector<source::EulerKey> finish_keys(std::vector<LooseKey> keys, Warnings& warnings);

/// Null unless it is the name of a channel.
std::vector<source::EulerKey>* channel_named(source::Bone& bone, std::string_view name);

/// Reads the loop mode and the four fields of Molang.
void read_clip_fields(const Json& given, source::Clip& clip, Warnings& warnings);

/// Settles the length: unless it is given, that of the last key or event.
void finish_clip(source::Clip& clip, std::optional<double> length);

/// A slash command, or an entity event such as "@s minecraft:grow".
bool is_command(const std::string& line);

// Each adds nothing if it has no name, and refuses an event that is beyond a limit.

void add_sound(double time, const Json& effect, std::vector<source::Event>& events);
void add_particle(double time, const Json& effect, std::vector<source::Event>& events);
void add_command(double time, const std::string& text, std::vector<source::Event>& events);

/// If it is Molang, it also runs. A typo then costs only its statement, with a warning.
void add_timeline_text(double time, const std::string& text, source::Clip& clip,
                       Warnings& warnings);

/// One member of an .animation.json file's "animations", as the game or GeckoLib has it.
LooseClip read_animation(const Json& given, Warnings& warnings);

}  // namespace tactus::detail::bedrock
