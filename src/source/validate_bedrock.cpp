#include "molang/parser.hpp"
#include "source/checks.hpp"

namespace tactus::source {
namespace {

void check_molang(const std::string& expression, const char* what) {
  if (const Result<molang::Tree> tree = molang::parse(expression); !tree) {
    refuse(what, ": ", tree.error().message);
  }
}

void check_euler_keys(const std::vector<EulerKey>& keys, const char* channel) {
  check_count(keys.size(), "keys", limits::keys_per_track);
  for (const EulerKey& key : keys) {
    check_numbers(std::array{key.time, key.strength.number});
    check_molang(key.strength.expression, channel);
    for (std::size_t axis = 0; axis < key.post.size(); ++axis) {
      const auto [in, out] = std::pair(key.in_handles[axis], key.out_handles[axis]);
      check_numbers(std::array{key.pre[axis].number, key.post[axis].number, in.seconds, in.value,
                               out.seconds, out.value});
      check_molang(key.pre[axis].expression, channel);
      check_molang(key.post[axis].expression, channel);
    }
  }
  if (!std::ranges::is_sorted(keys, {}, &EulerKey::time)) {
    refuse(channel, ": its keys are out of order");
  }
}

void check_bedrock_clip(const Clip& clip, const Model& model) {
  const std::array motion{&clip.root_motion.position, &clip.root_motion.rotation,
                          &clip.root_motion.scale};
  const auto has_keys = [](const PropertyTrack* track) { return !track->keys.empty(); };
  if (!clip.tracks.empty() || !clip.nested.empty() || std::ranges::any_of(motion, has_keys) ||
      std::ranges::any_of(clip.events, &Event::undo_on_stop)) {
    refuse("a Bedrock clip cannot have joint tracks, nested clips, root motion or resets");
  }
  const BedrockClip& own = clip.bedrock;
  for (const Bone& bone : own.bones) {
    check_index(bone.joint, model.joints.size(), "joint");
    within("bone " + quote(model.joints[bone.joint].name), [&] {
      check_euler_keys(bone.rotation, "rotation");
      check_euler_keys(bone.position, "position");
      check_euler_keys(bone.scale, "scale");
    });
  }
  check_molang(own.time_update, "anim_time_update");
  check_molang(own.blend_weight, "blend_weight");
  check_molang(own.start_delay, "start_delay");
  check_molang(own.loop_delay, "loop_delay");
}

void check_group(const ClipGroup& group, const Model& model) {
  check_name(group.name);
  for (const ClipGroup::Member& member : group.members) {
    check_index(member.index,
                member.is_controller ? model.bedrock->controllers.size() : model.clips.size(),
                member.is_controller ? "controller" : "clip");
  }
  std::ranges::for_each(group.fade_curve, check_numbers);
  check_other_tracks({.events = group.events}, model);
}

}  // namespace

void check_bedrock(const Model& model) {
  if (!model.bedrock) {
    const auto has_bones = [](const Clip& clip) { return !clip.bedrock.bones.empty(); };
    if (std::ranges::any_of(model.clips, has_bones)) {
      refuse("it has Bedrock clips, but is not a Bedrock model");
    }
    return;
  }
  const Bedrock& bedrock = *model.bedrock;
  if (model.joints.empty() || bedrock.rest_angles.size() != model.joints.size() ||
      !model.morphs.empty()) {
    refuse("a Bedrock model needs joints, with rest angles for each, and has no morphs");
  }
  std::ranges::for_each(bedrock.rest_angles, check_numbers);
  for (const std::size_t joint : bedrock.unscaled_joints) {
    check_index(joint, model.joints.size(), "joint");
  }
  check_each(model.clips, "clip", [&](const Clip& clip) { check_bedrock_clip(clip, model); });
  std::set<std::string> names;
  check_each(bedrock.controllers, "controller", [&](const AnimationController& controller) {
    check_unique(names, controller.name);
    std::set<std::string> states;
    check_each(controller.states, "state", [&](const AnimationController::State& state) {
      check_unique(states, state.name);
      check_numbers({&state.fade_out, 1});
      check_group(state.group, model);
      check_other_tracks({.events = state.exit_events}, model);
    });
  });
  if (bedrock.animate) {
    check_group(*bedrock.animate, model);
  }
}

}  // namespace tactus::source
