#pragma once

#include <span>

#include "playback/world/prefetch_list.hpp"
#include "tactus/playback/world.hpp"

namespace tactus {
namespace detail {
struct Registry;
struct StateRecord;
}  // namespace detail

/// A run of ticks in which an entity fires nothing and its state stays the same, which is most of
/// them. It samples those ticks without advancing the World.
///
/// It must not be used once the World has passed its end, or has been told to do anything but
/// advance.
class SampleCache {
 public:
  /// It covers no tick.
  SampleCache() = default;

  /// Samples the entity, and covers the ticks from now in which it only goes on as it is.
  static Result<SampleCache> begin(const World& world, Entity entity, Sample& out);

  [[nodiscard]] bool covers(Tick tick) const { return tick >= start_ && tick < end_; }

  /// The tick must be one that it covers.
  void sample(Tick tick, Sample& out) const;

  /// Adds what sample() reads.
  void add_prefetches(PrefetchList& prefetches) const;

 private:
  /// The sample is of the version, now.
  SampleCache(const detail::StateRecord& version, const detail::Registry& registry,
              const Sample& sample);

  Tick start_ = 0;
  Tick end_ = 0;
  const detail::StateRecord* version_ = nullptr;
  const detail::Registry* registry_ = nullptr;
};

/// Adds the memory that advancing, sampling or loading an entity reads. With a World for each of
/// many entities, a host can fetch it while it works on another.
void add_world_prefetches(const World& world, Entity entity, PrefetchList& prefetches);

}  // namespace tactus
