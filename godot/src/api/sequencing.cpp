#include "api/api.hpp"
#include "errors.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::godot {
namespace {

using std::string;
using Settings = Player::Settings;

void check_animation(Player& player, const string& name) {
  static_cast<void>(player.instance()->compiled()->require(name));
}

void check_blend(Tick ticks) {
  if (ticks < 0 || ticks > limits::ticks_per_clip) {
    refuse("a blend time must be from 0 to ", limits::ticks_per_clip, " ticks");
  }
}

void queue(Player& player, const string& name) {
  player.queue(base_controller, name);
}

void clear_queue(Player& player) {
  if (player.find_instance()) {
    player.command(base_controller, [](PlaybackControls& controls) { controls.clear_queue(); });
  }
}

gd::PackedStringArray get_queue(Player& player) {
  std::vector<string> names;
  if (const std::shared_ptr<PlayerInstance> instance = player.find_instance()) {
    const Scratch scratch;
    const std::vector<std::string_view> queued = instance->sample(scratch).queue(base_controller);
    names.assign(queued.begin(), queued.end());
  }
  return gd::PackedStringArray(names);
}

void set_next(Player& player, const string& from, const string& to) {
  check_animation(player, from);
  player.sequencing.next[from] = to;
  player.on_settings_changed();
}

string get_next(Player& player, const string& from) {
  const auto found = player.sequencing.next.find(from);
  return found != player.sequencing.next.end() ? found->second : "";
}

void set_blend_time(Player& player, const string& from, const string& to, Tick ticks) {
  check_blend(ticks);
  for (const string& name : {from, to}) {
    if (name != "*") {
      check_animation(player, name);
    }
  }
  player.sequencing.blends.erase({from, to});
  if (ticks != 0) {
    player.sequencing.blends[{from, to}] = ticks;
  }
  player.on_settings_changed();
}

Tick get_blend_time(Player& player, const string& from, const string& to) {
  const auto found = player.sequencing.blends.find({from, to});
  return found != player.sequencing.blends.end() ? found->second : 0;
}

Tick get_default_blend(Player& player) {
  return player.sequencing.default_blend;
}

void set_default_blend(Player& player, Tick ticks) {
  check_blend(ticks);
  player.sequencing.default_blend = ticks;
  player.on_settings_changed();
}

gd::Array get_blend_times(Player& player) {
  std::vector<gd::Variant> items;
  for (const auto& [pair, ticks] : player.sequencing.blends) {
    items.insert(items.end(), {pair.first, pair.second, ticks});
  }
  return gd::Array(items);
}

void set_blend_times(Player& player, const gd::Array& array) {
  const std::vector<gd::Variant> items = array.items();
  if (items.size() % 3 != 0) {
    refuse("each blend time takes three items: from, to and ticks");
  }
  player.sequencing.blends.clear();
  for (std::size_t first = 0; first < items.size(); first += 3) {
    player.sequencing.blends[{items[first].text(), items[first + 1].text()}] =
        items[first + 2].as<std::int64_t>();
  }
  player.on_settings_changed();
}

gd::Dictionary get_next_animations(Player& player) {
  gd::Dictionary links;
  for (const auto& [from, to] : player.sequencing.next) {
    if (!to.empty()) {
      links.set(from, to);
    }
  }
  return links;
}

void set_next_animations(Player& player, const gd::Dictionary& links) {
  for (auto& [from, to] : player.sequencing.next) {
    to.clear();
  }
  for (const auto& [from, to] : links.entries()) {
    player.sequencing.next[from.text()] = to.text();
  }
  player.on_settings_changed();
}

void set_resets_missing_tracks(Player& player, bool resets) {
  if (player.settings.resets_missing_tracks == resets) {
    return;
  }
  set_setting<&Settings::resets_missing_tracks>(player, resets);
  if (player.has_instance() && player.find_instance()) {
    player.command(base_controller, [&](PlaybackControls& controls) {
      controls.apply(Configure{.keeps_properties = !resets});
    });
  }
}

}  // namespace

void bind_sequencing(gd::ClassBinder& binder) {
  binder.method<&queue>(
      "queue", {"name"},
      "Adds an animation to the queue, or plays it now if nothing is playing. An animation that "
      "loops never finishes, so whatever is queued after it never plays.");
  binder.method<&clear_queue>("clear_queue", {}, "Forgets the queued animations.");
  binder.method<&get_queue>("get_queue", {}, "Returns the queued animations, next first.");
  binder.method<&set_next>("animation_set_next", {"animation_from", "animation_to"},
                           "Sets what follows an animation, from the next time that it is played.");
  binder.method<&get_next>("animation_get_next", {"animation_from"},
                           "Returns what follows an animation, or an empty name.");
  binder.method<&set_blend_time>(
      "set_blend_time", {"animation_from", "animation_to", "ticks"},
      "Sets the cross-fade from one animation to another. Either may be [code]\"*\"[/code].");
  binder.method<&get_blend_time>("get_blend_time", {"animation_from", "animation_to"},
                                 "Returns the ticks that [method set_blend_time] set, or 0.");
  binder.property<&get_blend_times, &set_blend_times>(
      "blend_times", "For each [method set_blend_time], its three arguments.", hidden);
  binder.property<&get_next_animations, &set_next_animations>(
      "next_animations", "What [method animation_set_next] has set, by animation.", hidden);
  binder.property<&get_setting<&Settings::resets_missing_tracks>, &set_resets_missing_tracks>(
      "reset_missing_tracks",
      "Whether a property that the animation has no track for goes to its value in RESET, as with "
      "[member AnimationMixer.deterministic]. Otherwise it stays as it was left.");

  binder.group("Playback Options", "playback_");
  binder.property<&get_default_blend, &set_default_blend>(
      "playback_default_blend_time",
      "The length of a cross-fade, in ticks, when neither [method play] nor [method "
      "set_blend_time] gives one.",
      {.hint = gd::PropertyStyle::Hint::range,
       .hint_text = "0,120,1,or_greater,suffix:ticks",
       .getter = "get_default_blend_time",
       .setter = "set_default_blend_time"});
  bind_setting<&Settings::captures>(
      binder, "playback_auto_capture",
      "Whether a capture track starts from the value that its property has in the scene when "
      "[method play] is called. This changes only what is written to the scene. The saved state "
      "and [method get_property_fixed] start from the last animated value.",
      {.getter = "is_auto_capture", .setter = "set_auto_capture"});
}

}  // namespace tactus::godot
