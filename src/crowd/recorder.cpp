#include "crowd/recorder.hpp"

#include "crowd/floats.hpp"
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

/// Frames hold whole poses, so they cannot show a part of one or a difference. On a Bedrock rig
/// every controller adds, and replacing is the nearest thing.
bool frames_can_show(const Settings& settings, const LibraryData& library) {
  return settings.mask == none && settings.weight > 0 &&
         (settings.mixing == Mixing::replace || library.bedrock != nullptr);
}

}  // namespace

Recorder::Fades Recorder::find_fades(const SampleData& sample) {
  Fades fades{sample.time};
  int under_way = 0;
  bool is_curved = false;
  for (const EvaluatedLayer& stack : sample.stacks) {
    const Controller& controller = *stack.controller;
    const Fixed pace = pace_of(controller);
    if (controller.is_waiting(sample.time)) {
      fades.life = std::min(fades.life, controller.play.start - floor(sample.time));
      is_curved = true;
    }
    for (const EvaluatedEntry& showing : sample.showings_of(stack)) {
      const Fade& fade = controller.entries[showing.entry].fade;
      const Fixed faded = faded_at(controller, showing.entry, sample.time);
      if (pace != 0 && faded < fade.longest()) {
        fades.life = std::min(fades.life, ticks_to_cover(fade.longest() - faded, pace));
      }
      if (pace != 0 && faded < fade.length) {
        fades.end = sample.time + (fade.length - faded) / pace;
        is_curved |= fade.curve != Easing::linear;
        ++under_way;
      }
    }
  }
  // Then the weights are no straight line, and are followed a tick at a time.
  if (under_way > 1 || (under_way == 1 && is_curved)) {
    return {sample.time + 1 - Fixed::from_raw(1), 1};
  }
  return fades;
}

void Recorder::match_clips(const Library& library) {
  for (const auto& [known, clips] : libraries_) {
    if (&known.data() == &library.data()) {
      clips_ = clips;
      return;
    }
  }
  std::vector<const CrowdClip*> clips;
  for (const LibraryClip& played : library.data().clips) {
    const Clip* own = pack_.find_clip(played.clip->name());
    const bool is_baked = own != nullptr && own->length() == played.length &&
                          own->data().index < pack_.clips().size();
    clips.push_back(is_baked ? &model_.clips[own->data().index] : nullptr);
  }
  clips_ = libraries_.emplace_back(library, std::move(clips)).second;
}

const CrowdClip* Recorder::frames_of(const EvaluatedEntry& showing) const {
  return showing.playhead.clip == none ? nullptr : clips_[showing.playhead.clip];
}

void Recorder::add_stack(const SampleData& sample, const EvaluatedLayer& stack, Fixed end,
                         Recording& recording) {
  const LibraryData& library = sample.library->data();
  const Controller& controller = *stack.controller;
  const Settings& settings = controller.settings;
  const std::array shares_after = shares_at(controller, end);
  const std::size_t below = mixture_.size();
  float left_before = 1;
  float left_after = 1;
  for (const EvaluatedEntry& showing : sample.showings_of(stack)) {
    const CrowdClip* frames = frames_of(showing);
    const bool is_shown = frames != nullptr && frames_can_show(settings, library);
    if (showing.playhead.clip != none && (!is_shown || frames->is_live)) {
      recording.is_unbounded |= frames == nullptr || frames->is_live;
      recording.wants_exact = true;
    }
    if (is_shown) {
      Fixed velocity = controller.entries[showing.entry].is_paced
                           ? 0
                           : velocity_of(controller, showing.playhead.rate);
      if (frames->extra_frame_count != 0) {
        velocity = velocity_to_land(showing.playhead, velocity, recording.life);
      }
      const Fixed length = library.clips[showing.playhead.clip].length;
      ClipSlot slot = slot_of(showing.playhead, velocity, *frames, length);
      if (showing.playhead.loop == LoopMode::loop && velocity != 0 && showing.playhead.span != 0 &&
          showing.playhead.phase == showing.playhead.span) {
        // A phase cannot hold the very end of a lap, so this one is a hair short until it moves.
        recording.life = 1;
      }
      slot.weight_before = to_weight(showing.share * settings.weight);
      slot.weight_after = to_weight(shares_after[showing.entry] * settings.weight);
      left_before -= slot.weight_before;
      left_after -= slot.weight_after;
      mixture_.push_back({frames, slot});
    }
    const bool is_whole = showing.progress == 1 && showing.release == 1 && settings.weight == 1;
    const bool adds = settings.mixing != Mixing::replace;
    recording.wants_exact |= !is_whole || settings.mixing == Mixing::add_motion;
    recording.is_unbounded |= adds;
  }
  for (WeightedClip& under : std::span(mixture_).first(below)) {
    under.slot.weight_before *= left_before;
    under.slot.weight_after *= left_after;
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
  const Fades fades = find_fades(sample);
  Recording recording{.life = fades.life, .wants_exact = sample.showings.size() > 1};
  const CrowdClip& rest = model_.clips.back();
  mixture_.assign(1, {&rest, {.begin = Word30(std::uint64_t{rest.first_frame} << frame_bits)}});
  for (const EvaluatedLayer& stack : sample.stacks) {
    add_stack(sample, stack, fades.end, recording);
  }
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
