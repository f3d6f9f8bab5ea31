#include "pose/euler/euler_blender.hpp"

#include "playback/bedrock/clip_groups.hpp"

namespace tactus::detail {
namespace {

Fixed weight_at(const JointMask* mask, std::size_t joint, Fixed weight) {
  return mask != nullptr ? weight * mask->weight(joint) : weight;
}

/// How far the next entry has come in, when the one before has a curve for going out.
Fixed along_fade_curve(std::span<const FadePoint> curve, Fixed share) {
  if (curve.empty() || share == 1) {
    return share;
  }
  const auto after =
      std::ranges::find_if(curve, [&](FadePoint point) { return point.share > share; });
  if (after == curve.begin() || after == curve.end()) {
    return 1 - (after == curve.begin() ? curve.front() : curve.back()).weight;
  }
  const FadePoint& before = after[-1];
  return 1 -
         lerp(before.weight, after->weight, (share - before.share) / (after->share - before.share));
}

/// Each channel takes `progress` if the new entry animates it, and otherwise `release`.
void fade_joint(const EulerJoint& entry, Fixed progress, Fixed release, EulerJoint& joint) {
  EulerJoint released = joint;
  add_difference(EulerJoint(joint), entry, progress, joint);
  if (release == progress) {
    return;
  }
  add_difference(EulerJoint(released), entry, release, released);
  for (std::size_t channel = 0; channel < euler_channels; ++channel) {
    if ((entry.animated >> channel & 1) == 0) {
      joint.channels[channel] = released.channels[channel];
    }
  }
}

}  // namespace

class EulerBlender::Spare {
 public:
  /// At rest.
  explicit Spare(EulerBlender& owner) : owner_(owner), pose_(take(owner)) {
    pose_.assign(owner.rig_.joints.size(), EulerJoint());
  }

  Spare(EulerBlender& owner, const EulerPose& original) : owner_(owner), pose_(take(owner)) {
    pose_ = original;
  }

  Spare(const Spare&) = delete;
  Spare& operator=(const Spare&) = delete;
  ~Spare() { --owner_.spares_in_use_; }

  EulerPose& operator*() const { return pose_; }
  EulerJoint& operator[](std::size_t joint) const { return pose_[joint]; }

 private:
  static EulerPose& take(EulerBlender& owner) {
    if (owner.spares_in_use_ == owner.spares_.size()) {
      owner.spares_.push_back(std::make_unique<EulerPose>());
    }
    return *owner.spares_[owner.spares_in_use_++];
  }

  EulerBlender& owner_;
  EulerPose& pose_;
};

void EulerBlender::begin(std::span<const molang::Cell> variables, Fixed now) {
  variables_.assign(variables.begin(), variables.end());
  scope_.emplace(*rig_.bedrock, variables_, now);
}

void EulerBlender::blend(std::span<const Layer> layers, std::int32_t* out) {
  sample_ = nullptr;
  const Spare pose(*this);
  const Spare below(*this);
  group_weights_.assign(rig_.joints.size(), 0);
  for (const Layer& layer : layers) {
    const bool adds = layer.mode == BlendMode::add;
    if (layer.mode != BlendMode::mix ||
        (&layer != layers.data() && (&layer)[-1].mode == BlendMode::add)) {
      *below = *pose;
      std::ranges::fill(group_weights_, 0);
    }
    const Spare alone(*this, *below);
    add_layer(layer, *alone);
    for (std::size_t joint = 0; joint < group_weights_.size(); ++joint) {
      // Up to a total of 1 a layer takes its weight from the pose below, and then from the group.
      const Fixed weight = weight_at(layer.mask, joint, layer.weight);
      const Fixed before = std::exchange(group_weights_[joint], group_weights_[joint] + weight);
      const Fixed from_below = adds ? weight : std::clamp<Fixed>(1 - before, 0, weight);
      add_difference(below[joint], alone[joint], from_below, pose[joint]);
      if (from_below != weight) {
        const Fixed share = (weight - from_below) / (before + weight);
        add_difference(EulerJoint(pose[joint]), alone[joint], share, pose[joint]);
      }
    }
  }
  convert_pose(rig_, *pose, scratch_, out);
}

void EulerBlender::add_layer(const Layer& layer, EulerPose& pose) {
  const BedrockData& bedrock = *rig_.bedrock;
  const std::span<const molang::Cell> given =
      layer.variables != nullptr ? layer.variables->cells() : std::span<const molang::Cell>();
  begin(given, layer.position);
  scope_->provide_ticks(Builtin::state_time, layer.position);

  // The entity's scripts run as if it had just been spawned, but what the caller has set stands.
  for (const ExpressionIndex script : {bedrock.initialize, bedrock.pre_animation}) {
    scope_->run(script);
    for (std::size_t slot = 0; slot < given.size() && script != none; ++slot) {
      variables_[slot] = given[slot].is_set ? given[slot] : variables_[slot];
    }
  }
  const std::uint32_t index = layer.clip->data().index;
  const Fixed length = layer.clip->length();
  const Fixed position =
      length == 0 ? layer.position : std::clamp<Fixed>(layer.position, 0, length);
  if (index >= bedrock.first_group) {
    add_group({bedrock.clips[index], position}, 1, pose);
  } else {
    add_clip(bedrock, bedrock.clips[index], position, 1, layer.mode != BlendMode::add, *scope_,
             pose);
  }
}

void EulerBlender::blend(const SampleData& sample, std::int32_t* out) {
  sample_ = &sample;
  begin(sample.state.variables, sample.time);
  const Spare pose(*this);
  for (const EvaluatedLayer& stack : sample.stacks) {
    if (!is_nested(sample.library->data(), *stack.controller)) {
      add_stack(stack, 1, *pose);
    }
  }
  convert_pose(rig_, *pose, scratch_, out);
}

void EulerBlender::add_stack(const EvaluatedLayer& stack, Fixed weight, EulerPose& pose) {
  const Settings& settings = stack.controller->settings;
  const std::span<const EvaluatedEntry> showings = sample_->showings_of(stack);
  weight *= settings.weight;
  if (weight == 0 || showings.empty()) {
    return;
  }
  if (weight == 1 && settings.mask == none) {
    fade_entries(stack, pose);
    return;
  }
  const Spare stacked(*this, pose);
  fade_entries(stack, *stacked);
  const JointAssets& assets = sample_->library->data().joint_assets;
  const JointMask* mask = settings.mask != none ? assets.masks[settings.mask] : nullptr;
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    add_difference(EulerJoint(pose[joint]), stacked[joint], weight_at(mask, joint, weight),
                   pose[joint]);
  }
}

void EulerBlender::fade_entries(const EvaluatedLayer& stack, EulerPose& pose) {
  const std::span<const EvaluatedEntry> showings = sample_->showings_of(stack);
  if (showings.size() == 1 && showings[0].progress == 1) {
    add_entry(stack, showings[0], pose);
    return;
  }
  const Spare below(*this, pose);
  for (EulerJoint& joint : *below) {
    joint.animated = 0;
  }
  const BedrockClip* outgoing = nullptr;
  for (const EvaluatedEntry& showing : showings) {
    const Spare entry(*this, *below);
    add_entry(stack, showing, *entry);
    const std::span<const FadePoint> curve =
        outgoing != nullptr ? outgoing->fade_curve : std::span<const FadePoint>();
    const Fixed progress = along_fade_curve(curve, showing.progress);
    const Fixed release = showing.release == showing.progress ? progress : showing.release;
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
      if (outgoing != nullptr && outgoing->fades_by_shortest_path) {
        bring_near(entry[joint], pose[joint]);
      }
      fade_joint(entry[joint], progress, release, pose[joint]);
    }
    const std::uint32_t clip = showing.playhead.clip;
    outgoing = clip != none ? sample_->library->data().clips[clip].bedrock : nullptr;
  }
}

void EulerBlender::add_entry(const EvaluatedLayer& stack, const EvaluatedEntry& showing,
                             EulerPose& pose) {
  const std::uint32_t index = showing.playhead.clip;
  const LibraryData& library = sample_->library->data();
  const LibraryClip* clip =
      can_play(library, *stack.controller, index) ? &library.clips[index] : nullptr;
  if (clip == nullptr || clip->bedrock == nullptr) {
    return;
  }
  const std::span<const ChildPlayhead> children =
      children_of(*stack.controller, showing.entry, *clip);
  const Fixed position = showing.playhead.position();
  if (clip->is_group) {
    add_group({*clip->bedrock, position, children}, 1, pose);
    return;
  }
  if (children.empty() ? clip->bedrock->start_delay != none : children[0].is_waiting_to_start()) {
    return;
  }
  const Mixing mixing = stack.controller->settings.mixing;
  scope_->provide_ticks(Builtin::state_time, children.empty() ? position : children[0].phase);
  if (mixing != Mixing::add_motion) {
    add_clip(*rig_.bedrock, *clip->bedrock, position, 1, mixing == Mixing::replace, *scope_, pose);
    return;
  }
  const Spare first(*this, pose);
  const Spare present(*this, pose);
  add_clip(*rig_.bedrock, *clip->bedrock, 0, 1, false, *scope_, *first);
  add_clip(*rig_.bedrock, *clip->bedrock, position, 1, false, *scope_, *present);
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    add_difference(first[joint], present[joint], 1, pose[joint]);
  }
}

void EulerBlender::add_group(const Playing& group, Fixed weight, EulerPose& pose) {
  const BedrockData& bedrock = *rig_.bedrock;
  const bool has_started = !group.children.empty();
  const Fixed time = has_started ? group.children[0].phase : group.position;
  for (std::size_t place = 0; place < group.clip.members.size(); ++place) {
    const Member& member = group.clip.members[place];
    scope_->provide_ticks(Builtin::state_time, time);
    scope_->provide_ticks(Builtin::anim_time, time);
    const Fixed share = weight * scope_->run_weight(member.weight);
    if (member.is_machine) {
      add_machine(member.index, time, share, pose);
      continue;
    }
    const BedrockClip& clip = bedrock.clips[member.index];
    Playhead playhead{.loop = clip.loop, .span = clip.length};
    if (has_started) {
      playhead.phase = group.children[1 + place].phase;
    } else {
      playhead.move(time.raw());
    }
    const bool is_over = playhead.loop == LoopMode::once && playhead.phase >= playhead.span;
    const bool is_delayed = has_started && group.children[1 + place].is_waiting_to_start();
    if (share != 0 && !is_over && !is_delayed) {
      add_clip(bedrock, clip, playhead.position(), share, false, *scope_, pose);
    }
  }
}

void EulerBlender::add_machine(std::uint32_t machine, Fixed position, Fixed weight,
                               EulerPose& pose) {
  if (sample_ == nullptr) {
    const BedrockState& first = rig_.bedrock->machines[machine].states.front();
    add_group({rig_.bedrock->clips[first.clip], position}, weight, pose);
    return;
  }
  const auto machine_of = [](const EvaluatedLayer& stack) { return stack.controller->run.machine; };
  const auto stack = std::ranges::find(sample_->stacks, machine, machine_of);
  if (stack != sample_->stacks.end()) {
    add_stack(*stack, weight, pose);
  }
}

}  // namespace tactus::detail
