#include <algorithm>
#include <iterator>
#include <set>

#include "bake/clock.hpp"
#include "import/character/file_reader.hpp"
#include "tactus/bake/root_motion.hpp"
#include "tactus/import/character.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
using detail::CharacterFile;

constexpr std::string_view character_suffix = ".character.json";

Imported import_models_of(const CharacterFile& given, const fs::path& folder,
                          const ImportOptions& options) {
  // A file that was written on Windows works everywhere.
  const auto path_to = [&](std::string name) {
    std::ranges::replace(name, '\\', '/');
    return folder / path_of(name);
  };
  std::vector<fs::path> inputs{path_to(given.model)};
  std::ranges::transform(given.animations, std::back_inserter(inputs), path_to);
  return or_refuse(import_models(inputs, options));
}

void add_event(const CharacterFile::Event& given, int tick_rate, source::Clip& clip) {
  const double seconds = to_double(given.time) / tick_rate;
  const double length = detail::seconds_of(clip);
  if (seconds > length + 0.5 / tick_rate) {
    refuse("it is at ", seconds, " s, and the clip ends at ", length);
  }
  clip.events.push_back({std::min(seconds, length),
                         given.name,
                         {},
                         given.is_cosmetic,
                         given.undo,
                         !given.undo.empty() && !given.is_cosmetic});
}

void set_up_clip(const CharacterFile::Clip& given, int tick_rate, source::Model& model,
                 Graph& graph) {
  const auto clip = std::ranges::find(model.clips, given.name, &source::Clip::name);
  if (clip == model.clips.end()) {
    refuse("the model has no clip named ", quote(given.name));
  }
  clip->loop = given.loop.value_or(clip->loop);
  for (const CharacterFile::Event& event : given.events) {
    within("event " + quote(event.name), [&] { add_event(event, tick_rate, *clip); });
    if (event.is_marker) {
      graph.markers.push_back(
          {given.name, event.name, or_refuse(event_tick(clip->events.back().time, tick_rate))});
    }
  }
}

RootChannels channels_of(const CharacterFile::RootMotion& given) {
  using Channels = CharacterFile::RootMotion::Channels;
  RootChannels channels = given.channels == Channels::all ? RootChannels() : RootChannels::ground();
  if (given.channels == Channels::ground_yaw) {
    channels.turning = RootChannels::Turning::yaw;
  }
  return channels;
}

ImportedCharacter import_from(const fs::path& file, const std::string& text, int tick_rate,
                              const ImportOptions& options) {
  CharacterFile given = detail::read_character_file(detail::Json::parse(text), tick_rate);
  ImportedCharacter result{import_models_of(given, file.parent_path(), options), given.character};
  source::Model& model = result.imported.model;
  result.imported.files.push_back(file);

  Graph graph = given.graph.value_or(Graph());
  std::set<std::string> listed_clips;
  for (std::size_t index = 0; index < given.clips.size(); ++index) {
    const CharacterFile::Clip& clip = given.clips[index];
    within(words("clips[", index, ']'), [&] {
      if (!listed_clips.insert(clip.name).second) {
        refuse(quote(clip.name), " is listed twice");
      }
      set_up_clip(clip, tick_rate, model, graph);
    });
  }
  if (given.root_motion) {
    or_refuse("root_motion", extract_root_motion(model, given.root_motion->joint,
                                                 channels_of(*given.root_motion)));
  }
  if (graph.name.empty()) {
    const std::string name = utf8_of(file.filename());
    graph.name.assign(name.begin(),
                      name.end() - (has_character_suffix(file) ? std::ssize(character_suffix) : 0));
  }
  detail::choose_root(graph);
  if (given.graph) {
    result.character.graphs.push_back(std::move(graph));
  }
  return result;
}

}  // namespace

Result<ImportedCharacter> import_character(const fs::path& file, int tick_rate,
                                           const ImportOptions& options) {
  return catch_input_error([&] {
    const std::vector<std::byte> bytes = or_refuse(read_file(file));
    return within(path_text(file), [&] {
      return import_from(file, or_refuse(decode_text(bytes)), tick_rate, options);
    });
  });
}

bool has_character_suffix(const fs::path& file) {
  return lower_case(path_text(file.filename())).ends_with(character_suffix);
}

}  // namespace tactus
