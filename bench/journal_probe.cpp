#include "journal_probe.hpp"

#include "playback/sample/sample_data.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::bench {

namespace {

constexpr std::size_t recorded_ticks = 256;

}  // namespace

JournalProbe::JournalProbe(RollbackScene& scene, Tick history)
    : scene_(scene), history_length_(history) {
  World& world = scene.world();
  std::vector<std::uint64_t> checksums(scene.entities().size());
  Sample sample;
  const auto find_changes = [&] {
    std::vector<Change> changes;
    for (const Entity entity : scene.entities()) {
      const std::uint64_t checksum = or_refuse(world.checksum(entity));
      if (std::exchange(checksums[entity.index], checksum) != checksum) {
        or_refuse(world.sample(entity, sample));
        changes.push_back({entity, sample.data().state});
      }
    }
    return changes;
  };
  write(find_changes());
  while (recording_.size() < recorded_ticks) {
    scene.run_tick();
    recording_.push_back(find_changes());
  }
  for (std::size_t tick = 0; tick < recorded_ticks; ++tick) {
    run_tick();
    save_tick();
  }
}

void JournalProbe::run_tick() {
  if (changes_ != nullptr) {
    write(*changes_);
  }
  scene_.run_tick();
  const Tick now = scene_.world().now();
  changes_ = &recording_[static_cast<std::size_t>(now) % recording_.size()];

  // A World has just read the records that it saves.
  slots_.clear();
  for (const Change& change : *changes_) {
    slots_.push_back(history_.at(change.entity.index, now)->entity.index);
  }
}

void JournalProbe::save_tick() {
  const Tick now = scene_.world().now();
  history_.forget_through(now - history_length_);
  for (const std::uint32_t slot : slots_) {
    history_.save(slot, now);
  }
}

void JournalProbe::write(const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    history_.write(change.entity, scene_.world().now(), &change.state, 0);
  }
}

double JournalProbe::changes_per_tick() const {
  std::size_t count = 0;
  for (const std::vector<Change>& changes : recording_) {
    count += changes.size();
  }
  return static_cast<double>(count) / static_cast<double>(recording_.size());
}

}  // namespace tactus::bench
