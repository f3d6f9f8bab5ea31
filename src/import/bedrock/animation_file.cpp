
#include "import/bedrock/clips.hpp"
#include "math/text.hpp"
#include "source/checks.hpp"

namespace tactus::detail::bedrock {
namespace {

using Terms = std::array<source::Term, 3>;

bool is_object(const Json& value) {
  return value.type() == Json::Type::object;
}

/// A list such as [{"y": a}, {"x": b}, {"y": c}], outermost first. No sum of angles gives that, so
/// it becomes Molang that multiplies the turns, and takes the product apart again.
Terms read_ordered_turns(std::span<const Json> turns, Warnings& warnings) {
  std::string product = "t.w = 1; ";
  for (const Json& turn : turns) {
    for (const Json& angle : turn.members()) {
      const std::size_t axis = std::string_view("xyz").find(angle.key());
      if (angle.key().size() != 1 || axis == std::string_view::npos) {
        refuse(quote(angle.key()), " is not x, y or z");
      }
      const auto part = [&](std::size_t ahead) { return words("t.", "xyz"[(axis + ahead) % 3]); };
      const auto rotate = [](const std::string& a, const std::string& b) {
        return words("t.old = ", a, "; ", a, " = t.old * t.cos + ", b, " * t.sin; ", b, " = ", b,
                     " * t.cos - t.old * t.sin; ");
      };
      product += words("t.half = ", read_operand(angle, warnings),
                       " / 2; t.cos = math.cos(t.half); t.sin = math.sin(t.half); ",
                       rotate(part(0), "t.w"), rotate(part(1), part(2)));
    }
  }
  const auto term = [&](const char* angle) {
    const std::string script = product + angle;
    return source::Term{.expression = read_script({&script, 1}, warnings)};
  };
  // At a right angle about y, all of the rest goes to x.
  product += "t.tilt = 2 * (t.w * t.y - t.z * t.x); t.locked = math.abs(t.tilt) == 1; ";
  return {term("t.locked ? 2 * math.atan2(t.x, t.w) : "
               "math.atan2(2 * (t.w * t.x + t.y * t.z), 1 - 2 * (t.x * t.x + t.y * t.y))"),
          term("math.asin(t.tilt)"),
          term("t.locked ? 0 : math.atan2(2 * (t.w * t.z + t.x * t.y), 1 - 2 * (t.y * t.y + t.z * "
               "t.z))")};
}

Terms read_value(const Json& value, Warnings& warnings) {
  if (is_object(value) && value["vector"]) {
    return read_value(value["vector"], warnings);
  }
  const std::vector<Json> items = value.items();
  if (value.type() == Json::Type::array && !items.empty() && is_object(items.front())) {
    return read_ordered_turns(items, warnings);
  }
  if (is_object(value) || (items.size() != 1 && items.size() < 3)) {
    value.refuse_as_not("a number, an expression, or a list of one or three");
  }
  const auto term = [&](std::size_t axis) { return read_term(items[axis], warnings); };
  const source::Term x = term(0);
  return items.size() == 1 ? Terms{x, x, x} : Terms{x, term(1), term(2)};
}

bool is_key(const Json& value) {
  return !is_object(value) || value["vector"] || value["pre"] || value["post"];
}

LooseKey read_animation_key(double time, const Json& given, Warnings& warnings) {
  const auto first_of = [&](const char* one, const char* other) {
    const Json fallback = given[other] && !given["vector"] ? given[other] : given;
    return given[one] ? given[one] : fallback;
  };
  const Json pre = first_of("pre", "post");
  const Json post = first_of("post", "pre");
  const Terms arriving = read_value(pre, warnings);
  return {
      {.time = time, .pre = arriving, .post = post == pre ? arriving : read_value(post, warnings)},
      interpolation_named(given["lerp_mode"].text()),
      given["easing"] || !pre["easing"] ? given : pre};
}

double time_of(const Json& member) {
  return require_number(member.key(), "a time");
}

std::vector<source::EulerKey> read_channel(const Json& given, Warnings& warnings) {
  if (is_key(given)) {
    return finish_keys({read_animation_key(0, given, warnings)}, warnings);
  }
  std::vector<LooseKey> keys;
  for (const Json& member : given.members()) {
    // GeckoLib's exporter leaves these among the times.
    if (member.key() != "easing" && member.key() != "easingArgs" && member.key() != "lerp_mode") {
      warnings.attempt("at " + printable(member.key()), [&] {
        keys.push_back(read_animation_key(time_of(member), member, warnings));
      });
    }
  }
  source::check_count(keys.size(), "keys", limits::keys_per_track);
  return finish_keys(std::move(keys), warnings);
}

bool is_relative_to_entity(const Json& given, Warnings& warnings) {
  bool is_relative = false;
  for (const Json& channel : given.members()) {
    if (channel.key() == "rotation" && lower_case(channel.text()) == "entity") {
      is_relative = true;
    } else {
      warnings.add(quote(channel.key()),
                   " is left out, since only a rotation can be relative, and only to the entity");
    }
  }
  return is_relative;
}

source::Bone read_animation_bone(const Json& given, Warnings& warnings) {
  source::Bone bone;
  for (const Json& member : given.members()) {
    if (member.key() == "relative_to") {
      warnings.attempt(member.key(),
                       [&] { bone.is_detached = is_relative_to_entity(member, warnings); });
    } else if (auto* keys = channel_named(bone, member.key()); keys != nullptr && member) {
      warnings.attempt(member.key(), [&] { *keys = read_channel(member, warnings); });
    }
  }
  return bone;
}

void read_bones(const Json& bones, LooseClip& loose, Warnings& warnings) {
  std::vector<Json> members;
  warnings.attempt("bones", [&] { members = bones.members(); });
  source::check_count(members.size(), "bones", limits::joints);
  for (const Json& bone : members) {
    warnings.attempt("bone " + quote(bone.key()), [&] {
      loose.clip.bedrock.bones.push_back(read_animation_bone(bone, warnings));
      loose.bone_names.push_back(bone.key());
    });
  }
}

template <typename Add>
void read_effects(const Json& clip, const char* field, Warnings& warnings, Add add) {
  warnings.attempt(field, [&] {
    for (const Json& moment : clip[field].members()) {
      for (const Json& effect : moment.items()) {
        warnings.attempt("at " + printable(moment.key()), [&] { add(time_of(moment), effect); });
      }
    }
  });
}

}  // namespace

LooseClip read_animation(const Json& given, Warnings& warnings) {
  if (!is_object(given)) {
    given.refuse_as_not("an object");
  }
  source::check_name(given.key());
  LooseClip loose{{.name = given.key()}};
  source::Clip& clip = loose.clip;
  read_clip_fields(given, clip, warnings);
  warnings.attempt("override_previous_animation",
                   [&] { clip.bedrock.overrides = given["override_previous_animation"].flag(); });
  read_bones(given["bones"], loose, warnings);
  read_effects(given, "sound_effects", warnings,
               [&](double time, const Json& effect) { add_sound(time, effect, clip.events); });
  read_effects(given, "particle_effects", warnings,
               [&](double time, const Json& effect) { add_particle(time, effect, clip.events); });
  read_effects(given, "timeline", warnings, [&](double time, const Json& text) {
    add_timeline_text(time, text.text(), clip, warnings);
  });
  std::optional<double> length;
  if (const Json field = given["animation_length"]) {
    warnings.attempt(field.key(), [&] {
      check_time(field.number());
      length = field.number();
    });
  }
  finish_clip(clip, length);
  return loose;
}

}  // namespace tactus::detail::bedrock
