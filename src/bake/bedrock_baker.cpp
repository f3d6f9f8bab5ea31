#include "bake/bedrock_baker.hpp"

#include <set>

#include "bake/clock.hpp"
#include "bake/joints/rig_fit.hpp"
#include "bake/tracks_baker.hpp"
#include "math/text.hpp"
#include "pack/bedrock_data.hpp"
#include "pack/clip_data.hpp"
#include "pack/pack_data.hpp"

namespace tactus::detail {
namespace {

constexpr double pixels_in_block = 16;

/// The game measures a root bone's position from this height, in pixels.
constexpr double neck_height = 24;

EulerRest rest_of(const source::Joint& joint, const source::Vector& angles) {
  const auto [x, y, z] = source::scaled(joint.rest.translation, pixels_in_block);
  return {{to_fixed(angles[0]), to_fixed(angles[1]), to_fixed(angles[2])},
          {to_fixed(-x), to_fixed(joint.parent ? y : y - neck_height), to_fixed(z)}};
}

BezierHandles handles_of(source::Handle out, source::Handle in, double seconds) {
  const auto share = [&](double time) {
    return seconds > 0 ? std::llround(std::clamp(time / seconds, 0.0, 1.0) * whole_way) : 0;
  };
  return {share(out.seconds), share(seconds + in.seconds), to_fixed(out.value), to_fixed(in.value)};
}

void mark_animated(ClipData& clip, std::size_t joint, std::size_t first_row, std::size_t rows) {
  for (std::size_t row = first_row; row < first_row + rows; ++row) {
    const std::size_t slot = joint_slot(joint, row);
    clip.animated[slot / row_width] |= static_cast<std::uint8_t>(1U << slot % row_width);
  }
}

/// A clip group animates all that its members can, in any of their states.
void mark_animated(const BedrockRecord& record, const BedrockClip& own, ClipData& clip) {
  for (const EulerBone& bone : own.bones) {
    const auto has = [&](EulerChannel channel) {
      return own.overrides || !bone.keys[static_cast<std::size_t>(channel)].empty();
    };
    mark_animated(clip, bone.joint, rotation_row,
                  has(EulerChannel::rotation) || bone.is_detached ? 4 : 0);
    mark_animated(clip, bone.joint, translation_row, has(EulerChannel::position) ? 3 : 0);
    mark_animated(clip, bone.joint, scale_row, has(EulerChannel::scale) ? 3 : 0);
  }
  // A joint that does not inherit scale changes its own to cancel its parents'.
  const auto is_scaled = [](const EulerBone& bone) {
    return !bone.keys[static_cast<std::size_t>(EulerChannel::scale)].empty();
  };
  if (std::ranges::any_of(own.bones, is_scaled)) {
    for (const std::uint32_t joint : record.unscaled_joints) {
      mark_animated(clip, joint, scale_row, 3);
    }
  }
  for (const Member& member : own.members) {
    if (!member.is_machine) {
      mark_animated(record, record.clips[member.index], clip);
      continue;
    }
    for (const BedrockState& state : record.machines[member.index].states) {
      mark_animated(record, record.clips[state.clip], clip);
    }
  }
}

class BedrockBaker {
 public:
  BedrockBaker(const source::Model& model, const BakeOptions& options)
      : model_(model), options_(options), listed_{.joints = model.joints, .clips = model.clips} {}

  Bytes run(std::span<const Skin> skins) && {
    const source::Bedrock& bedrock = *model_.bedrock;
    for (std::size_t joint = 0; joint < model_.joints.size(); ++joint) {
      record_.rest.push_back(rest_of(model_.joints[joint], bedrock.rest_angles[joint]));
    }
    for (const source::Clip& clip : model_.clips) {
      within("clip " + quote(clip.name), [&] { add_clip(clip); });
    }
    record_.first_group = static_cast<std::uint32_t>(record_.clips.size());
    for (const source::AnimationController& controller : bedrock.controllers) {
      within("controller " + quote(controller.name), [&] { add_machine(controller); });
    }
    record_.initialize = add_expression(bedrock.initialize);
    record_.pre_animation = add_expression(bedrock.pre_animation);
    record_.animate = bedrock.animate ? add_group(*bedrock.animate) : none;
    add_exit_clips();
    record_.defaults = bedrock.defaults;
    for (const std::size_t joint :
         std::set(bedrock.unscaled_joints.begin(), bedrock.unscaled_joints.end())) {
      record_.unscaled_joints.push_back(static_cast<std::uint32_t>(joint));
    }

    // What follows walks the controllers, so they must be sound.
    or_refuse(decode_bedrock(encode_bedrock(record_), record_.rest.size(), options_.tick_rate));
    return encode_pack(options_.tick_rate, fit_bedrock_rig(model_), make_clips(), skins, &record_);
  }

 private:
  ExpressionIndex add_expression(const std::string& text) {
    if (text.empty()) {
      return none;
    }
    record_.expressions.push_back(text);
    return static_cast<ExpressionIndex>(record_.expressions.size() - 1);
  }

  Term bake_term(const source::Term& term) {
    const Fixed sign = term.is_negated ? -1 : 1;
    return {term.expression.empty() ? to_fixed(term.number) : sign,
            add_expression(term.expression)};
  }

  AxisTerms bake_terms(const std::array<source::Term, 3>& terms) {
    return {bake_term(terms[0]), bake_term(terms[1]), bake_term(terms[2])};
  }

  std::vector<EulerKey> bake_keys(const std::vector<source::EulerKey>& keys) {
    const auto steps = [](const source::EulerKey& key) {
      return key.shape == SegmentShape::step || key.shape == SegmentShape::stairs;
    };
    std::vector<EulerKey> baked;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const source::EulerKey& key = keys[index];
      const source::EulerKey& next = keys[std::min(index + 1, keys.size() - 1)];
      const bool jumps = key.pre != key.post || steps(key) || (index > 0 && steps(keys[index - 1]));
      const Fixed time = to_fixed(ticks_of(key.time, jumps, options_));
      Term strength = bake_term(key.strength);
      strength.value =
          std::clamp<Fixed>(strength.value, -limits::ticks_per_clip, limits::ticks_per_clip);
      EulerKey made{baked.empty() ? time : std::max(time, baked.back().time),
                    bake_terms(key.post),
                    std::nullopt,
                    key.shape,
                    key.curve,
                    key.curve_end,
                    strength};
      if (key.pre != key.post) {
        made.pre = bake_terms(key.pre);
      }
      for (std::size_t axis = 0; axis < made.post.size() && key.shape == SegmentShape::bezier;
           ++axis) {
        made.handles.push_back(
            handles_of(key.out_handles[axis], next.in_handles[axis], next.time - key.time));
      }
      baked.push_back(std::move(made));
    }
    return baked;
  }

  void add_clip(const source::Clip& clip) {
    const source::BedrockClip& own = clip.bedrock;
    BedrockClip baked{.overrides = own.overrides,
                      .wraps = clip.loop == LoopMode::loop,
                      .time_update = add_expression(own.time_update),
                      .blend_weight = add_expression(own.blend_weight),
                      .start_delay = add_expression(own.start_delay),
                      .loop_delay = add_expression(own.loop_delay)};
    for (const source::Bone& bone : own.bones) {
      baked.bones.push_back(
          {static_cast<std::uint32_t>(bone.joint),
           bone.is_detached,
           {bake_keys(bone.rotation), bake_keys(bone.position), bake_keys(bone.scale)}});
    }
    for (const std::string& script : own.timeline) {
      baked.timeline.push_back(add_expression(script));
    }
    record_.clips.push_back(std::move(baked));
  }

  std::uint32_t add_group(const source::ClipGroup& group) {
    BedrockClip baked{.each_tick = add_expression(group.each_tick),
                      .fades_by_shortest_path = group.fades_by_shortest_path};
    for (const auto& [index, is_controller, weight] : group.members) {
      baked.members.push_back(
          {static_cast<std::uint32_t>(index), is_controller, add_expression(weight)});
    }
    for (const auto& [share, weight] : group.fade_curve) {
      baked.fade_curve.push_back(
          {std::clamp<Fixed>(to_fixed(share), 0, 1), std::clamp<Fixed>(to_fixed(weight), 0, 1)});
    }
    record_.clips.push_back(std::move(baked));
    listed_.clips.push_back(
        {.name = group.name, .events = group.events, .length = 0, .loop = LoopMode::hold});
    return static_cast<std::uint32_t>(record_.clips.size() - 1);
  }

  void add_machine(const source::AnimationController& controller) {
    BedrockMachine machine{controller.name};
    for (const source::AnimationController::State& state : controller.states) {
      BedrockState baked{.name = state.name,
                         .clip = add_group(state.group),
                         .fade_out = snapped_ticks(std::max(state.fade_out, 0.0), options_),
                         .on_entry = add_expression(state.on_entry),
                         .on_exit = add_expression(state.on_exit)};
      for (const auto& [to, condition] : state.transitions) {
        baked.transitions.push_back({static_cast<std::uint32_t>(to), add_expression(condition)});
      }
      machine.states.push_back(std::move(baked));
    }
    record_.machines.push_back(std::move(machine));
  }

  /// Events belong to clips, so each state's exit events get a clip of their own.
  void add_exit_clips() {
    std::set<std::string> names;
    for (const source::Clip& clip : listed_.clips) {
      names.insert(clip.name);
    }
    for (std::size_t machine = 0; machine < record_.machines.size(); ++machine) {
      const auto& states = model_.bedrock->controllers[machine].states;
      for (std::size_t state = 0; state < states.size(); ++state) {
        if (states[state].exit_events.empty()) {
          continue;
        }
        std::string name = states[state].group.name + "/exit";
        while (!names.insert(name).second) {
          name += '_';
        }
        record_.machines[machine].states[state].exit_clip =
            add_group({.name = name, .events = states[state].exit_events});
      }
    }
  }

  [[nodiscard]] std::vector<Clip> make_clips() const {
    std::vector<Tracks> tracks = bake_tracks(listed_, options_);
    std::vector<Clip> clips;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
      ClipData data;
      data.name = listed_.clips[index].name;
      data.length = snapped_ticks(seconds_of(listed_.clips[index]), options_);
      data.frames = FrameTable({0});
      data.tracks = std::move(tracks[index]);
      data.animated.resize(rows_for(model_.joints.size()) * block_rows);
      mark_animated(record_, record_.clips[index], data);
      clips.emplace_back(std::make_shared<const ClipData>(std::move(data)));
    }
    return clips;
  }

  const source::Model& model_;
  const BakeOptions& options_;

  /// The model's clips, and then one for each clip group.
  source::Model listed_;
  BedrockRecord record_;
};

}  // namespace

Bytes bake_bedrock(const source::Model& model, std::span<const Skin> skins,
                   const BakeOptions& options) {
  return BedrockBaker(model, options).run(skins);
}

}  // namespace tactus::detail
