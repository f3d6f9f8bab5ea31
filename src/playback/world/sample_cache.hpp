#pragma once

#include <span>

#include "playback/world/prefetch_list.hpp"
#include "tactus/playback/world.hpp"

namespace tactus {
namespace detail {
struct LibraryClip;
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

  /// Whether one clip is playing alone, so that solo_properties() can stand in for a sample.
  [[nodiscard]] bool is_solo() const { return clip_ != nullptr; }

  /// What Sample::properties() would give, less the properties that the clip has no value for,
  /// which stay as they were. It reads no state. The span is in `scratch`.
  std::span<const PropertyValue> solo_properties(Tick tick, Sample& scratch) const;

  /// Adds what sample() reads.
  void add_prefetches(PrefetchList& prefetches) const;

 private:
  /// The sample is of the version, now.
  SampleCache(const detail::StateRecord& version, const detail::Registry& registry,
              const Sample& sample);
  void find_solo(const detail::SampleData& data);

  Tick start_ = 0;
  Tick end_ = 0;
  const detail::StateRecord* version_ = nullptr;
  const detail::Registry* registry_ = nullptr;

  // The solo: its position at the start, and how far it moves in a tick.
  const detail::LibraryClip* clip_ = nullptr;
  Fixed position_;
  Fixed velocity_;
  std::uint32_t lap_stamp_ = 0;
  bool loops_ = false;
  bool has_lapped_ = false;
};

/// Adds the memory that advancing, sampling or loading an entity reads. With a World for each of
/// many entities, a host can fetch it while it works on another.
void add_world_prefetches(const World& world, Entity entity, PrefetchList& prefetches);

}  // namespace tactus
