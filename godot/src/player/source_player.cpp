#include "player/source_player.hpp"

#include <cmath>

#include "player/player.hpp"
#include "project_settings.hpp"
#include "tactus/math/hash.hpp"
#include "tree/tree_reader.hpp"

namespace tactus::godot {
namespace {

Tick to_ticks(double seconds) {
  return std::llround(seconds * tick_rate());
}

}  // namespace

gd::AnimationMixer source_of(const Player& player) {
  return player.self().get_node_or_null(player.settings.source).as<gd::AnimationMixer>();
}

ReadOptions options_for(const Player& player, const gd::AnimationMixer& source) {
  const std::string track = source.get_root_motion_track().text();
  if (track.empty()) {
    return {tick_rate(), player.settings.root_motion_track.text(),
            player.settings.is_root_motion_local};
  }
  return {tick_rate(), track, source.get("root_motion_local").as<bool>()};
}

ReadSource read_any_source(const gd::AnimationMixer& source, const ReadOptions& options) {
  const auto tree = source.as<gd::AnimationTree>();
  return tree ? read_tree(tree, options) : read_source(source, options);
}

Sequencing sequencing_of(const gd::AnimationMixer& mixer) {
  const auto source = mixer.as<gd::AnimationPlayer>();
  if (!source) {
    return {};
  }
  Sequencing sequencing{to_ticks(source.get_default_blend_time())};
  const std::vector blends = source.get("blend_times").as<gd::Array>().items();
  for (std::size_t first = 0; first + 2 < blends.size(); first += 3) {
    // The engine loads these as floats, which may take half a tick the other way.
    const auto seconds = static_cast<float>(blends[first + 2].as<double>());
    sequencing.blends[{blends[first].text(), blends[first + 1].text()}] =
        to_ticks(static_cast<double>(seconds));
  }
  for (const std::string& animation : source.get_animation_list().items()) {
    if (const std::string next = source.call("animation_get_next", animation).text();
        !next.empty()) {
      sequencing.next[animation] = next;
    }
  }
  return sequencing;
}

std::int64_t hash_links(const Sequencing& sequencing) {
  std::uint64_t hash = 1 + static_cast<std::uint64_t>(sequencing.default_blend);
  for (const auto& [pair, ticks] : sequencing.blends) {
    hash = hash_text(pair.second, hash_text(pair.first, hash));
    hash = hash_combine(hash, static_cast<std::uint64_t>(ticks));
  }
  for (const auto& [from, to] : sequencing.next) {
    hash = to.empty() ? hash : hash_text(to, hash_text(from, hash));
  }
  return static_cast<std::int64_t>(hash);
}

bool have_links_changed(const Player& player, const gd::AnimationMixer& source) {
  const std::int64_t baked = player.settings.source_links;
  return baked != 0 && baked != hash_links(sequencing_of(source));
}

}  // namespace tactus::godot
