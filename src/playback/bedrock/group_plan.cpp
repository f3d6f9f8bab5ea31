#include "playback/bedrock/group_plan.hpp"

#include "playback/bedrock/bedrock_driver.hpp"
#include "playback/blend/resolve.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/nodes/nesting.hpp"

namespace tactus::detail {
namespace {

/// Puts an ApplyWeight before the operations that `add` adds.
template <typename AddOps>
void add_with_weight(ExpressionIndex weight, Fixed time, BlendPlan& plan, AddOps add) {
  const std::size_t place = plan.ops.size();
  plan.ops.add(ApplyWeight{.expression = weight, .time = time});
  add();
  std::get<ApplyWeight>(plan.ops[place]).count =
      static_cast<std::uint32_t>(plan.ops.size() - place - 1);
}

/// `child` is null if the group has yet to start, and the member then follows the group's time.
void add_member(const BedrockData& bedrock, std::uint32_t clip, Fixed time,
                const ChildPlayhead* child, BlendPlan& plan) {
  Playhead playhead{.loop = bedrock.clips[clip].loop, .span = bedrock.clips[clip].length};
  if (child != nullptr) {
    playhead.phase = child->phase;
  } else {
    playhead.move(time.raw());
  }
  const bool is_over = playhead.loop == LoopMode::once && playhead.phase >= playhead.span;
  if (!is_over && (child == nullptr || !child->is_waiting_to_start())) {
    plan.add_sample({clip, playhead.position()}, Mixing::add);
  }
}

template <typename AddMachine>
void add_members(const BedrockData& bedrock, const BedrockClip& group, Fixed time,
                 std::span<const ChildPlayhead> children, BlendPlan& plan, AddMachine add_machine) {
  for (std::size_t place = 0; place < group.members.size(); ++place) {
    const Member& member = group.members[place];
    add_with_weight(member.weight, time, plan, [&] {
      if (member.is_machine) {
        add_machine(member.index);
      } else {
        add_member(bedrock, member.index, time, children.empty() ? nullptr : &children[1 + place],
                   plan);
      }
    });
  }
}

bool is_waiting_to_start(const BedrockClip& clip, std::span<const ChildPlayhead> children) {
  return children.empty() ? clip.start_delay != none : children[0].is_waiting_to_start();
}

void add_runner(Resolver& resolver, std::uint32_t machine) {
  if (const Controller* nested = find_runner(resolver.state().controllers, machine)) {
    resolver.add_controller(*nested);
  }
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

}  // namespace

void add_bedrock_clip(const BedrockData& bedrock, std::uint32_t clip, Fixed position, Mixing mixing,
                      BlendPlan& plan) {
  if (clip < bedrock.first_group) {
    plan.add_sample({clip, position}, mixing);
    return;
  }
  add_members(bedrock, bedrock.clips[clip], position, {}, plan, [&](std::uint32_t machine) {
    add_bedrock_clip(bedrock, bedrock.machines[machine].states.front().clip, position, mixing,
                     plan);
  });
}

void BedrockDriver::begin_plan(Resolver& resolver) const {
  resolver.plan().ops.add(BindVariables{resolver.state().variables, resolver.plan().time});
}

void BedrockDriver::resolve(Resolver& resolver, const Controller& controller, std::size_t entry,
                            const Playhead& playhead) const {
  const BedrockClip* clip = find_clip(playhead.clip);
  if (clip == nullptr || !can_play(resolver.library(), controller, playhead.clip)) {
    return;
  }
  const std::span<const ChildPlayhead> children = children_of(controller, entry, *clip);
  if (!is_waiting_to_start(*clip, children)) {
    add_operations(resolver, playhead, children, controller.settings.mixing);
  }
}

void BedrockDriver::resolve_node(Resolver& resolver, const Controller& controller,
                                 std::size_t entry, const GraphClip& shown) const {
  const ClipNode& played = shown.node->clip;
  if (played.machine != none) {
    add_runner(resolver, played.machine);
    return;
  }
  const GraphData& graph = *graph_of(resolver.library(), controller, entry);
  const BedrockClip& clip = *find_clip(played.playhead.clip);
  const std::span<const ChildPlayhead> children =
      children_of(controller, entry, clip, *graph.nodes.find_id(shown.node->id));

  // A copy that is fading out does not wait with a node that has started again.
  if (!is_waiting_to_start(clip, children) || shown.playhead.phase != played.playhead.phase) {
    add_operations(resolver, shown.playhead, children,
                   shown.is_added ? Mixing::add : controller.settings.mixing);
  }
}

void BedrockDriver::add_operations(Resolver& resolver, const Playhead& playhead,
                                   std::span<const ChildPlayhead> children, Mixing mixing) const {
  BlendPlan& plan = resolver.plan();
  const Fixed time = children.empty() ? playhead.position() : children[0].phase;
  if (is_group(playhead.clip)) {
    add_members(bedrock_, *find_clip(playhead.clip), time, children, plan,
                [&](std::uint32_t machine) { add_runner(resolver, machine); });
    return;
  }
  add_with_weight(none, time, plan, [&] {
    plan.add_sample({playhead.clip - first_clip_, playhead.position()}, mixing);
  });
}

void BedrockDriver::shape_fade(std::uint32_t outgoing, CrossFade& fade) const {
  if (const BedrockClip* clip = find_clip(outgoing)) {
    const Fixed progress = along_fade_curve(clip->fade_curve, fade.progress);
    fade = {progress, fade.release == fade.progress ? progress : fade.release,
            clip->fades_by_shortest_path};
  }
}

}  // namespace tactus::detail
