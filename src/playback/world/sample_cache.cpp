#include "playback/world/sample_cache.hpp"

#include "playback/sample/sample_data.hpp"
#include "playback/step/step.hpp"
#include "playback/world/world_data.hpp"

namespace tactus {

SampleCache::SampleCache(const detail::StateRecord& version, const detail::Registry& registry,
                         const Sample& sample)
    : start_(floor(sample.data().time)), version_(&version), registry_(&registry) {
  const detail::SampleData& data = sample.data();
  const detail::Due due = next_due(data.library->data(), data.state, start_);
  end_ = std::min(due.change, due.event);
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

void add_world_prefetches(const World& world, Entity entity, PrefetchList& prefetches) {
  const detail::WorldData& data = world.data();
  prefetches.add(&data, sizeof(data));
  data.registry.add_prefetches(prefetches);
  data.history.add_prefetches(entity.index, prefetches);
  data.schedule.add_prefetches(prefetches);
  const detail::ByteSpan saved = data.saved_slots.body.bytes();
  prefetches.add(saved.data(), saved.size());
}

}  // namespace tactus
