// What a crowd's members can be told to play.

#include "api/api.hpp"
#include "crowd/crowd_node.hpp"
#include "errors.hpp"
#include "tactus/math/limits.hpp"
#include "values/loop_modes.hpp"

namespace tactus::godot {
namespace {

constexpr const char* main_layer = "base";
constexpr const char* one_shot_layer = "one_shot";
constexpr std::int64_t own_loop_mode = -1;

// Higher ones apply later.
constexpr std::int32_t layer_order = 1;
constexpr std::int32_t one_shot_order = 2;

void check_ticks(Tick ticks) {
  if (ticks < 0 || ticks > limits::ticks_per_clip) {
    refuse("a fade must last from 0 to ", limits::ticks_per_clip, " ticks, not ", ticks);
  }
}

void check_rate(Fixed rate) {
  if (abs(rate) > limits::rate) {
    refuse("a rate must be within ", limits::rate * Fixed::raw_one, " of zero, not ", rate.raw());
  }
}

Cue make_cue(const CrowdState& state, const std::string& animation, Tick blend, std::int64_t loop) {
  check_ticks(blend);
  Cue cue = state.compiled->cue_of(animation);
  cue.blend = blend;
  if (loop != own_loop_mode) {
    cue.loop = to_loop_mode(static_cast<gd::Animation::LoopMode>(loop));
  }
  return cue;
}

/// With no phase, a clip that plays backwards starts from its end.
Play play_at(Cue cue, Fixed length, Fixed rate, Fixed phase) {
  cue.rate = rate;
  cue.offset = phase == 0 ? std::nullopt : std::optional(length * phase);
  return {cue};
}

void apply_command(CrowdNode& node, std::int64_t member, std::string_view layer,
                   const Command& command) {
  const std::shared_ptr<CrowdState> state = node.state();
  or_refuse(state->world.apply(state->require(member), layer, command));
}

void play_one(CrowdNode& node, std::int64_t member, const std::string& animation, Tick blend,
              Fixed rate, Fixed phase, std::int64_t loop) {
  const std::shared_ptr<CrowdState> state = node.state();
  const Fixed length = state->compiled->require(animation).length();
  apply_command(node, member, main_layer,
                play_at(make_cue(*state, animation, blend, loop), length, rate, phase));
}

/// One for each member.
std::vector<Fixed> fixed_for_each(const gd::PackedInt64Array& given, std::size_t count,
                                  Fixed otherwise, const char* what) {
  const std::span<const std::int64_t> raw = given.items();
  if (!raw.empty() && raw.size() != count) {
    refuse("it was given ", count, " members and ", raw.size(), ' ', what);
  }
  std::vector<Fixed> numbers(count, otherwise);
  std::ranges::transform(raw, numbers.begin(), Fixed::from_raw);
  return numbers;
}

void play_many(CrowdNode& node, const gd::PackedInt64Array& members, const std::string& animation,
               Tick blend, const gd::PackedInt64Array& given_rates,
               const gd::PackedInt64Array& given_phases, std::int64_t loop) {
  const std::shared_ptr<CrowdState> state = node.state();
  const Cue cue = make_cue(*state, animation, blend, loop);
  const Fixed length = state->compiled->require(animation).length();
  const std::vector<Entity> entities = state->require(members);
  const std::vector rates = fixed_for_each(given_rates, entities.size(), 1, "rates");
  const std::vector phases = fixed_for_each(given_phases, entities.size(), 0, "phases");
  std::ranges::for_each(rates, check_rate);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    const Play play = play_at(cue, length, rates[index], phases[index]);
    or_refuse(state->world.apply(entities[index], main_layer, play));
  }
}

void play_once_many(CrowdNode& node, const gd::PackedInt64Array& members,
                    const std::string& animation, Tick fade_in, Tick fade_out, Fixed rate) {
  const std::shared_ptr<CrowdState> state = node.state();
  check_ticks(fade_out);
  check_rate(rate);
  Cue cue = make_cue(*state, animation, fade_in, own_loop_mode);
  cue.loop = LoopMode::once;
  cue.rate = rate;
  cue.fade_in = fade_in;
  cue.fade_out = fade_out;
  const Configure on_top{.order = one_shot_order, .mixing = Mixing::replace};
  for (const Entity entity : state->require(members)) {
    or_refuse(state->world.apply(entity, one_shot_layer, on_top));
    or_refuse(state->world.apply(entity, one_shot_layer, Play{cue}));
  }
}

void play_once(CrowdNode& node, std::int64_t member, const std::string& animation, Tick fade_in,
               Tick fade_out, Fixed rate) {
  play_once_many(node, gd::PackedInt64Array(std::array{member}), animation, fade_in, fade_out,
                 rate);
}

void play_layer(CrowdNode& node, std::int64_t member, const std::string& layer,
                const std::string& animation, Tick blend, Fixed weight, const std::string& mask,
                bool is_additive) {
  Cue cue = make_cue(*node.state(), animation, blend, own_loop_mode);
  cue.fade_in = blend;
  const std::optional mixing = is_additive ? std::optional(Mixing::add) : std::nullopt;
  apply_command(node, member, layer,
                Configure{.order = layer_order, .weight = weight, .mask = mask, .mixing = mixing});
  apply_command(node, member, layer, Play{cue});
}

void stop_member(CrowdNode& node, std::int64_t member, Tick blend, const std::string& layer) {
  apply_command(node, member, layer, Stop{blend});
}

void set_member_rate(CrowdNode& node, std::int64_t member, Fixed rate, const std::string& layer) {
  apply_command(node, member, layer, SetRate{rate});
}

void seek_member_fixed(CrowdNode& node, std::int64_t member, Fixed position,
                       const std::string& layer) {
  apply_command(node, member, layer, Seek{position});
}

void seek_member(CrowdNode& node, std::int64_t member, Tick tick, const std::string& layer) {
  seek_member_fixed(node, member, tick, layer);
}

void set_member_variable(CrowdNode& node, std::int64_t member, const std::string& name,
                         const gd::Variant& value) {
  const std::shared_ptr<CrowdState> state = node.state();
  const Entity entity = state->require(member);
  for (const auto& [variable, number] : assignments_of(name, value)) {
    or_refuse(state->world.set_variable(entity, variable, number));
  }
}

void set_member_variable_fixed(CrowdNode& node, std::int64_t member, const std::string& name,
                               Fixed value) {
  or_refuse(node.state()->world.set_variable(node.state()->require(member), name, value));
}

}  // namespace

void bind_crowd_commands(gd::ClassBinder& binder) {
  const gd::Parameter blend{"blend", 0};
  const gd::Parameter rate{"rate", Fixed::raw_one};
  const gd::Parameter loop{"loop_mode", own_loop_mode};
  const gd::Parameter layer{"controller", main_layer};
  const gd::Parameter fade_in{"fade_in", 8};
  const gd::Parameter fade_out{"fade_out", 8};
  binder.method<&play_one>(
      "play", {"member", "anim_name", blend, rate, {"phase", 0}, loop},
      "Plays an animation, with a crossfade of [param blend] ticks. [param phase] is where it "
      "starts, from 0 to 65536 for the whole of it. [param loop_mode] is an [enum "
      "Animation.LoopMode], or -1 for the animation's own.");
  binder.method<&play_many>(
      "play_many",
      {"members",
       "anim_name",
       blend,
       {"rates", gd::PackedInt64Array()},
       {"phases", gd::PackedInt64Array()},
       loop},
      "Does [method play] for many. Each array is empty, or has a number for every member.");
  binder.method<&play_once>(
      "play_once", {"member", "anim_name", fade_in, fade_out, rate},
      "Plays an animation once, on top of the member's other animations, which keep playing. It "
      "fades out after its end. Its controller is [code]one_shot[/code].");
  binder.method<&play_once_many>("play_once_many",
                                 {"members", "anim_name", fade_in, fade_out, rate},
                                 "Does [method play_once] for many.");
  binder.method<&play_layer>(
      "play_layer",
      {"member",
       "controller",
       "anim_name",
       blend,
       {"weight", Fixed::raw_one},
       {"mask", ""},
       {"additive", false}},
      "Plays an animation over the main one, until it is stopped. [param mask] is one of [member "
      "masks]. Masks and additive layers need bone mode.");
  binder.method<&stop_member>(
      "stop", {"member", blend, layer},
      "Fades a controller out. Stopping the main one leaves the rest pose.");
  binder.method<&set_member_rate>("set_rate", {"member", "rate", layer},
                                  "Changes the rate without a jump. 0 holds it still.");
  binder.method<&seek_member>("seek", {"member", "tick", layer},
                              "Jumps to a tick of its animation.");
  binder.method<&seek_member_fixed>("seek_fixed", {"member", "position", layer},
                                    "Like [method seek], in 65536ths of a tick.");
  binder.method<&set_member_variable>(
      "set_variable", {"member", "name", "value"},
      "The same as [method TactusPlayer.set_variable]. It needs bone mode to be seen.");
  binder.method<&set_member_variable_fixed>(
      "set_variable_fixed", {"member", "name", "value"},
      "Like [method set_variable], with a fixed-point number.");
}

}  // namespace tactus::godot
