#include "crowd/recorder.hpp"

#include "crowd/floats.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/state/controller_clock.hpp"

namespace tactus::detail {
namespace {

constexpr std::int64_t clock_steps_per_tick = 1 << clock_bits;

/// Rounding up puts a phase that is exactly on a loop's seam after it, where the World has it.
Wide divide_up(Wide dividend, Wide divisor) {
  return dividend > 0 ? (dividend + divisor - 1) / divisor : dividend / divisor;
}

float to_weight(Fixed value) {
  return static_cast<float>(value.raw()) / Fixed::raw_one;
}

/// In ticks of the clip, for a playhead that ends.
Fixed room_to_end(const Playhead& playhead, Fixed velocity) {
  return velocity > 0 ? playhead.span - playhead.phase : playhead.phase;
}

/// It is odd, as for any lap that goes there and back.
std::uint64_t time_to_end(const Playhead& playhead, Fixed velocity) {
  if (playhead.repeats() || velocity == 0) {
    return Word30::mask;
  }
  const Fixed room = room_to_end(playhead, velocity);
  const Wide steps = Wide{room.raw()} * clock_steps_per_tick / abs(velocity).raw();
  return static_cast<std::uint64_t>(std::min<Wide>(steps, Word30::mask)) | 1U;
}

/// A shader stops up to a step of its clock away from a clip's end, and a jump there would never be
/// drawn. So the record is written again for the last tick, with a velocity that stops on the end.
Fixed velocity_to_land(const Playhead& playhead, Fixed velocity, Tick& life) {
  if (playhead.repeats() || velocity == 0 || is_at_end(playhead, velocity)) {
    return velocity;
  }
  const Fixed room = room_to_end(playhead, velocity);
  const Tick whole_ticks = room.raw() / abs(velocity).raw();
  life = std::min(life, std::max<Tick>(whole_ticks, 1));
  if (whole_ticks != 0) {
    return velocity;
  }
  // It can stop only after an odd number of steps, and must not be late.
  const std::int64_t scaled_room = room.raw() * clock_steps_per_tick;
  const std::int64_t steps = scaled_room / abs(velocity).raw();
  const Fixed speed =
      Fixed::from_raw(scaled_room / std::max<std::int64_t>(steps - 1 + steps % 2, 1));
  return velocity > 0 ? speed : -speed;
}

ClipSlot slot_of(const Playhead& playhead, Fixed velocity, const CrowdClip& frames, Fixed length) {
  const auto to_frames = [&](Fixed position) {
    const Wide spans = Wide{frames.frame_count - 1} << frame_bits;
    const Wide scaled = length == 0 ? 0 : spans * position.raw();
    const Wide divisor = std::max<std::int64_t>(length.raw(), 1);

    // Rounding down here as well as in the shader would draw a jump late.
    const Wide within =
        frames.extra_frame_count != 0 ? divide_up(scaled, divisor) : scaled / divisor;
    return (std::uint64_t{frames.first_frame} << frame_bits) + static_cast<std::uint64_t>(within);
  };
  ClipSlot slot{.begin = Word30(to_frames(playhead.begin))};
  if (playhead.span == 0) {
    return slot;
  }
  // A clip that ends is the first half of a lap that goes there and back.
  const bool wraps = playhead.loop == LoopMode::loop;
  const Wide lap = Wide{playhead.span.raw()} * (wraps ? 1 : 2);
  const Wide one = Wide{1} << Word30::bits;
  const Fixed moving = is_at_end(playhead, velocity) ? 0 : velocity;
  const auto speed =
      static_cast<std::uint64_t>(divide_up(moving.raw() * one * one, lap * clock_steps_per_tick));
  const Wide phase = std::min(divide_up(playhead.phase.raw() * one, lap), one - 1);
  slot.phase = Word30(static_cast<std::uint64_t>(phase));
  slot.speed_high = Word30(speed >> Word30::bits);
  slot.speed_low = Word30(speed);
  slot.stop = Word30(wraps ? Word30::mask - 1 : time_to_end(playhead, moving));
  slot.span = Word30(to_frames(playhead.begin + playhead.span) - slot.begin.value());
  return slot;
}

/// Frames hold whole poses, so they cannot show a part of one or a difference. Where every
/// controller adds, as on a Bedrock rig, replacing is the nearest thing.
template <typename Sampled>
bool frames_can_show(const Sampled& sample, const LibraryData& library) {
  return sample.layer.mask == nullptr && sample.layer.amount > 0 &&
         (sample.mixing == Mixing::replace || library.usual_mixing != Mixing::replace);
}

}  // namespace

void Recorder::match_clips(const Library& library) {
  for (const auto& [known, clips] : libraries_) {
    if (&known.data() == &library.data()) {
      clips_ = clips;
      return;
    }
  }
  std::vector<const CrowdClip*> clips;
  for (const LibraryClip& played : library.data().clips) {
    const Clip* own = played.graph ? nullptr : pack_.find_clip(played.clip->name());
    const bool is_baked = own != nullptr && own->length() == played.length &&
                          own->data().index < pack_.clips().size();
    clips.push_back(is_baked ? &model_.clips[own->data().index] : nullptr);
  }
  clips_ = libraries_.emplace_back(library, std::move(clips)).second;
}

void Recorder::add_clip(const SampleClip& sample, const LibraryData& library, Fixed fade_end,
                        Recording& recording) {
  const Playhead& playhead = sample.playhead;
  recording.wants_exact |= sample.layer.amount != 1 || sample.mixing == Mixing::add_motion;
  recording.is_unbounded |= sample.mixing != Mixing::replace;
  if (playhead.clip == none) {
    return;
  }
  const auto weight_at = [&](Fixed time) {
    return sample.source.share_at(time) * sample.layer.amount;
  };
  add_slot({playhead, sample.source.velocity(), weight_at(plan_.time), weight_at(fade_end),
            frames_can_show(sample, library)},
           library, recording);
}

void Recorder::add_graph(const BlendClips& blend, const LibraryData& library, Fixed fade_end,
                         Recording& recording) {
  const std::span<const GraphClip> clips = plan_.clips_of(blend);
  recording.wants_exact |= clips.size() != 1 || clips[0].weight != 1 || clips[0].factor != none ||
                           blend.layer.amount != 1;
  recording.is_unbounded |= blend.mixing != Mixing::replace;
  for (const GraphClip& clip : clips) {
    // Frames have no masks, so a masked clip is left out, and what it covers stays whole.
    const bool is_whole_pose = !clip.is_added && clip.weight > 0 && clip.node->clip.masks.empty();
    const auto weight_at = [&](Fixed time) {
      return clip.weight * blend.source.share_at(time) * blend.layer.amount;
    };
    recording.is_unbounded |= clip.is_added;
    add_slot({clip.playhead, std::clamp<Fixed>(clip.playhead.rate, -limits::rate, limits::rate),
              weight_at(plan_.time), weight_at(fade_end),
              is_whole_pose && frames_can_show(blend, library)},
             library, recording);
  }
}

void Recorder::add_slot(const PlayedClip& played, const LibraryData& library,
                        Recording& recording) {
  const Playhead& playhead = played.playhead;
  const CrowdClip* frames = clips_[playhead.clip];
  const bool is_live = frames == nullptr || frames->is_live;
  recording.is_unbounded |= is_live;
  recording.wants_exact |= is_live || !played.suits_frames;
  if (frames == nullptr || !played.suits_frames) {
    return;
  }
  Fixed velocity = played.velocity;
  if (frames->extra_frame_count != 0) {
    velocity = velocity_to_land(playhead, velocity, recording.life);
  }
  if (playhead.loop == LoopMode::loop && velocity != 0 && playhead.span != 0 &&
      playhead.phase == playhead.span) {
    // A phase cannot hold the very end of a lap, so this one is a hair short until it moves.
    recording.life = 1;
  }
  ClipSlot slot = slot_of(playhead, velocity, *frames, library.clips[playhead.clip].length);
  slot.weight_before = to_weight(played.weight_before);
  slot.weight_after = to_weight(played.weight_after);
  mixture_.push_back({frames, slot});
}

void Recorder::cover_below(std::size_t first) {
  for (const auto weight : {&ClipSlot::weight_before, &ClipSlot::weight_after}) {
    float left = 1;
    for (const WeightedClip& above : std::span(mixture_).subspan(first)) {
      left -= above.slot.*weight;
    }
    for (WeightedClip& under : std::span(mixture_).first(first)) {
      under.slot.*weight *= left;
    }
  }
}

void Recorder::keep_heaviest() {
  const auto weight_of = [](const WeightedClip& one) {
    return one.slot.weight_before + one.slot.weight_after;
  };
  std::erase_if(mixture_, [&](const WeightedClip& one) { return weight_of(one) <= 0; });
  if (mixture_.size() <= Record::max_slots) {
    return;
  }
  while (mixture_.size() > Record::max_slots) {
    mixture_.erase(std::ranges::min_element(mixture_, {}, weight_of));
  }
  for (const auto weight : {&ClipSlot::weight_before, &ClipSlot::weight_after}) {
    float total = 0;
    for (const WeightedClip& one : mixture_) {
      total += one.slot.*weight;
    }
    for (WeightedClip& one : mixture_) {
      one.slot.*weight = total > 0 ? one.slot.*weight / total : 0.25F;
    }
  }
}

Recording Recorder::record(const SampleData& sample) {
  match_clips(*sample.library);
  const LibraryData& library = sample.library->data();
  const FadeTrend fades = find_fade_trend(sample.state, floor(sample.time));
  Recording recording{.life = fades.life};
  const CrowdClip& rest = model_.clips.back();
  mixture_.assign(1, {&rest, {.begin = Word30(std::uint64_t{rest.first_frame} << frame_bits)}});
  resolve(library, sample.state, sample.time, PlanTarget::clips, plan_);
  std::size_t clip_count = 0;
  std::size_t layer_start = mixture_.size();
  const auto end_layer = [&] { cover_below(std::exchange(layer_start, mixture_.size())); };
  interpret(plan_, Overloaded{
                       [&](const SampleClip& clip) {
                         add_clip(clip, library, fades.end, recording);
                         recording.wants_exact |= ++clip_count > 1;
                       },
                       [&](const BlendClips& graph) {
                         add_graph(graph, library, fades.end, recording);
                         recording.wants_exact |= ++clip_count > 1;
                       },
                       [&](const CrossFade& /*fade*/) { recording.wants_exact = true; },
                       [&](const Replace& /*replace*/) { end_layer(); },
                       [&](const Mix& /*mix*/) { end_layer(); },
                       [&](const Add& /*add*/) { end_layer(); },
                   });
  keep_heaviest();

  Record& record = recording.record;
  record.anchor = to_clock(sample.time);
  record.slot_count = Word30(mixture_.size());
  if (fades.end != sample.time) {
    record.fade_speed = 1 / (to_weight(fades.end - sample.time) * clock_steps_per_tick);
  }
  recording.bounds = mixture_.front().clip->bounds;
  for (std::size_t index = 0; index < mixture_.size(); ++index) {
    record.slots[index] = mixture_[index].slot;
    recording.bounds = floats::joined(recording.bounds, mixture_[index].clip->bounds);
  }
  recording.wants_exact &= model_.mode == CrowdMode::bone;
  return recording;
}

}  // namespace tactus::detail
