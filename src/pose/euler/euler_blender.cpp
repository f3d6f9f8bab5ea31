#include "pose/euler/euler_blender.hpp"

#include "playback/graph/graph_data.hpp"

namespace tactus::detail {
namespace {

/// Each channel takes the progress if the new entry animates it, and otherwise the release.
void fade_joint(const EulerJoint& entry, const CrossFade& fade, EulerJoint& joint) {
  if (fade.by_shortest_path) {
    bring_near(entry, joint);
  }
  EulerJoint released = joint;
  add_difference(EulerJoint(joint), entry, fade.progress, joint);
  if (fade.release == fade.progress) {
    return;
  }
  add_difference(EulerJoint(released), entry, fade.release, released);
  for (std::size_t channel = 0; channel < euler_channels; ++channel) {
    if ((entry.animated >> channel & 1) == 0) {
      joint.channels[channel] = released.channels[channel];
    }
  }
}

}  // namespace

const std::int32_t* EulerBlender::run(const BlendPlan& plan) {
  plan_ = &plan;
  levels_[0].pose.assign(rig_.joints.size(), EulerJoint());
  run(std::span(plan.ops.begin(), plan.ops.end()));
  convert_pose(rig_, levels_[0].pose, scratch_, out_.data());
  return out_.data();
}

void EulerBlender::run(std::span<const BlendOp> ops) {
  for (std::size_t index = 0; index < ops.size(); ++index) {
    const auto* apply = std::get_if<ApplyWeight>(&ops[index]);
    if (apply == nullptr) {
      interpret(ops[index], *this);
      const auto* blend = std::get_if<BlendClips>(&ops[index]);
      index += blend != nullptr ? blend->op_count : 0;
      continue;
    }
    scope_->provide_ticks(Builtin::state_time, apply->time);
    scope_->provide_ticks(Builtin::anim_time, apply->time);
    const Fixed outer = levels_[top_].weight;
    levels_[top_].weight *= scope_->run_weight(apply->expression);
    if (levels_[top_].weight != 0) {
      run(ops.subspan(index + 1, apply->count));
    }
    levels_[top_].weight = outer;
    index += apply->count;
  }
}

void EulerBlender::operator()(const BindVariables& bind) {
  const BedrockData& bedrock = *rig_.bedrock;
  variables_.assign(bind.variables.begin(), bind.variables.end());
  scope_.emplace(bedrock, variables_, bind.now);
  if (!bind.runs_scripts) {
    return;
  }
  // They run as if the entity had just been spawned, but what the caller has set stands.
  scope_->provide_ticks(Builtin::state_time, bind.now);
  for (const ExpressionIndex script : {bedrock.initialize, bedrock.pre_animation}) {
    scope_->run(script);
    for (std::size_t slot = 0; slot < bind.variables.size() && script != none; ++slot) {
      variables_[slot] = bind.variables[slot].is_set ? bind.variables[slot] : variables_[slot];
    }
  }
}

// Clips add to what is below, so that is also the reference.
void EulerBlender::operator()(const Push& push) {
  const std::size_t start = push.start == Push::Start::sibling ? levels_[top_].start : top_;
  if (++top_ == levels_.size()) {
    levels_.emplace_back();
  }
  StackLevel& level = levels_[top_];
  level.start = start;
  level.pose = levels_[start].pose;
  for (EulerJoint& joint : level.pose) {
    joint.animated = 0;
  }
}

void EulerBlender::operator()(const SampleClip& sample) {
  const BedrockData& bedrock = *rig_.bedrock;
  const ClipPart& part = plan_->parts_of(sample).front();
  const auto add_at = [&](Fixed position) {
    add_clip(bedrock, bedrock.clips[part.clip], position, levels_[top_].weight,
             sample.mixing == Mixing::replace, *scope_, levels_[top_].pose);
  };
  if (sample.mixing != Mixing::add_motion) {
    add_at(part.position);
    return;
  }
  (*this)(Push());
  add_at(0);
  (*this)(Push{Push::Start::sibling});
  add_at(part.position);
  const EulerPose& present = levels_[top_--].pose;
  const EulerPose& first = levels_[top_--].pose;
  for (std::size_t joint = 0; joint < present.size(); ++joint) {
    add_difference(first[joint], present[joint], 1, levels_[top_].pose[joint]);
  }
}

// Each clip's difference from what is below is added, by its weight. Angles need no more than that.
void EulerBlender::operator()(const BlendClips& blend) {
  const BedrockData& bedrock = *rig_.bedrock;
  const std::size_t own = top_;
  (*this)(Push());
  for (const GraphClip& clip : plan_->clips_of(blend)) {
    const std::uint32_t index = clip.node->clip.index_in_pack;
    if (index == none) {
      continue;
    }
    (*this)(Push());
    if (clip.node->clip.is_scripted) {
      run({plan_->ops.begin() + clip.first_op, clip.op_count});
    } else {
      scope_->provide_ticks(Builtin::state_time, clip.playhead.position());
      add_clip(bedrock, bedrock.clips[index], clip.playhead.position(), 1,
               blend.mixing == Mixing::replace && !clip.is_added, *scope_, levels_[top_].pose);
    }
    const EulerPose& sampled = levels_[top_--].pose;
    for (std::size_t joint = 0; joint < sampled.size(); ++joint) {
      add_difference(levels_[top_].pose[joint], sampled[joint], plan_->weight_at_lane(clip, joint),
                     levels_[own].pose[joint]);
    }
  }
  top_ = own;
}

void EulerBlender::operator()(const Replace& /*replace*/) {
  join({});
}

void EulerBlender::operator()(const Mix& mix) {
  join(mix.weight);
}

void EulerBlender::operator()(const Add& add) {
  join(add.weight);
}

void EulerBlender::operator()(const CrossFade& fade) {
  const EulerPose& above = levels_[top_--].pose;
  for (std::size_t joint = 0; joint < above.size(); ++joint) {
    fade_joint(above[joint], fade, levels_[top_].pose[joint]);
  }
}

void EulerBlender::join(const Weight& weight) {
  EulerPose& above = levels_[top_--].pose;
  EulerPose& pose = levels_[top_].pose;
  const Fixed amount = levels_[top_].weight * weight.amount;
  if (amount == 1 && weight.mask == nullptr) {
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
      above[joint].animated |= pose[joint].animated;
    }
    pose.swap(above);
    return;
  }
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    add_difference(EulerJoint(pose[joint]), above[joint], amount * weight.mask_at(joint),
                   pose[joint]);
  }
}

}  // namespace tactus::detail
