// Filling a Sample from a World, now or in its history.

#include "playback/sample/sample_data.hpp"
#include "playback/world/world_data.hpp"
#include "tactus/playback/world.hpp"

namespace tactus {
namespace detail {
namespace {

Result<void> sample_past(const WorldData& world, Entity entity, const ClientView& view,
                         SampleData& out) {
  return world.find_at(entity, view).map([&](const StateRecord* record) {
    const HistoryTime when = history_time_in(view, floor(view.time));
    out.fill(world.history.as_of(record, when, out.past_record), world.registry, view.time);
    world.read_next_inputs(entity, out.state, view, out.past_record, out.next);
  });
}

}  // namespace
}  // namespace detail

Result<void> World::sample(Entity entity, Sample& out) const {
  return data_->find(entity).map([&](const detail::StateRecord* record) {
    out.data().fill(*record, data_->registry, data_->now);
  });
}

Result<void> World::sample_at(Entity entity, Fixed time, Sample& out) const {
  return detail::sample_past(*data_, entity, {time}, out.data());
}

Result<void> World::sample_at(Entity entity, const ClientView& view, Sample& out) const {
  const Tick tick = floor(view.time);
  if (view.confirmed > tick || tick > data_->now) {
    return detail::sample_past(*data_, entity, view, out.data());
  }
  // The client had run the entity on from there, and had none of the commands that came later.
  return detail::sample_past(*data_, entity, {view.confirmed, view.confirmed}, out.data())
      .and_then([&] {
        detail::SampleData& sample = out.data();
        const std::uint32_t library = sample.state.library;
        sample.state.deferred.clear();
        detail::Step step{{data_->registry.library(library), library, entity, view.confirmed,
                           sample.dropped_events},
                          sample.state};
        return catch_up(step, tick).map([&] { sample.derive(data_->registry, view.time); });
      });
}

}  // namespace tactus
