#include "playback/world/sample_cache.hpp"

#include "playback/sample/sample_data.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/step.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {
namespace {

/// The only stack that shows anything, if that is one moving clip at full weight.
const EvaluatedLayer* find_soloist(const SampleData& sample) {
  if (sample.showings.size() != 1 || sample.showings[0].progress != 1) {
    return nullptr;
  }
  const EvaluatedLayer& stack =
      *std::ranges::find(sample.stacks, std::size_t{1}, &EvaluatedLayer::count);
  const Controller& controller = *stack.controller;
  const bool is_moving = controller.is_playing() && !controller.is_waiting(sample.time) &&
                         !controller.paused && !controller.play.finished;
  const Settings& settings = controller.settings;
  return is_moving && settings.weight == 1 && settings.mixing == Mixing::replace ? &stack : nullptr;
}

}  // namespace
}  // namespace detail

SampleCache::SampleCache(const detail::StateRecord& version, const detail::Registry& registry,
                         const Sample& sample)
    : start_(floor(sample.data().time)), version_(&version), registry_(&registry) {
  const detail::SampleData& data = sample.data();
  const detail::Due due = next_due(data.library->data(), data.state, start_);
  end_ = std::min(due.change, due.event);
  find_solo(data);
}

Result<SampleCache> SampleCache::begin(const World& world, Entity entity, Sample& out) {
  const detail::WorldData& data = world.data();
  return data.find(entity).map([&](const detail::StateRecord* version) {
    out.data().fill(*version, data.registry, data.now);
    return SampleCache(*version, data.registry, out);
  });
}

void SampleCache::sample(Tick tick, Sample& out) const {
  out.data().fill(*version_, *registry_, tick);
}

void SampleCache::add_prefetches(PrefetchList& prefetches) const {
  if (version_ != nullptr) {
    prefetches.add(version_, version_->size());
    prefetches.add(registry_, sizeof(*registry_));
    registry_->add_prefetches(prefetches);
  }
}

void SampleCache::find_solo(const detail::SampleData& data) {
  const detail::EvaluatedLayer* stack = detail::find_soloist(data);
  if (stack == nullptr) {
    return;
  }
  const detail::Controller& controller = *stack->controller;
  const detail::EvaluatedEntry& showing = data.showings[0];
  const detail::Playhead& playhead = showing.playhead;
  const detail::LibraryClip& clip = data.library->data().clips[playhead.clip];
  const Fixed velocity = velocity_of(controller, playhead.rate);
  const bool descends = stretch_ahead(playhead, velocity < 0).descends;

  // Before its first key a capture blends, and a discrete track would uncover what is beneath it.
  const bool needs_blending = clip.fully_keyed_from > 0 && (descends || clip.has_captures);
  if (needs_blending || playhead.span == 0 || !clip.tracks->nested.empty()) {
    return;
  }
  clip_ = &clip;
  position_ = playhead.position();
  velocity_ = descends ? -abs(velocity) : abs(velocity);
  loops_ = playhead.loop == LoopMode::loop;
  has_lapped_ = showing.has_lapped;
  lap_stamp_ = showing.lap_stamp;
}

std::span<const PropertyValue> SampleCache::solo_properties(Tick tick, Sample& scratch) const {
  using Origin = PropertyValue::Origin;
  std::vector<PropertyValue>& values = scratch.data().property_values;
  values.clear();
  if (!is_solo() || !covers(tick)) {
    return values;
  }
  const Fixed position = position_ + Fixed(tick - start_) * velocity_;
  const Fixed lap = loops_ ? clip_->length : 0;
  const std::span<const detail::PropertyCurve> curves = clip_->tracks->properties;

  // All the curves first, so that the processor can work on several at once.
  std::vector<detail::Cell>& cells = scratch.data().spare_cells[0];
  cells.resize(curves.size());
  for (std::size_t index = 0; index < curves.size(); ++index) {
    curves[index].read(position, lap, cells[index].numbers);
  }
  for (std::size_t index = 0; index < curves.size(); ++index) {
    const detail::PropertyCurve& curve = curves[index];
    const bool is_discrete = curve.update == detail::Update::discrete;
    if (is_discrete && curve.is_waiting(position, has_lapped_ ? lap : 0)) {
      continue;
    }
    detail::Cell& cell = cells[index];
    cell.curve = &curve;
    cell.tracks = clip_->tracks;
    cell.origin = is_discrete ? Origin::discrete_track : Origin::continuous_track;
    cell.stamp = is_discrete ? stamp_of(curve, position, lap_stamp_) : 0;
    add_property_value(clip_->properties[index], cell, values);
  }
  return values;
}

void add_world_prefetches(const World& world, Entity entity, PrefetchList& prefetches) {
  const detail::WorldData& data = world.data();
  prefetches.add(&data, sizeof(data));
  data.registry.add_prefetches(prefetches);
  data.history.add_prefetches(entity.index, prefetches);
  data.schedule.add_prefetches(prefetches);
  prefetches.add(data.saved_slots.bytes);
  prefetches.add(data.bytes);
}

}  // namespace tactus
