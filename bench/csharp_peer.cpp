// The C++ side of csharp/Bench, which loads it so that the two can take turns on one thread. It has
// its own copy of the runtime, and does not use the C interface.

#include <ctime>

#include "tactus/io/input_error.hpp"
#include "tactus/math/compiler.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

#define TACTUS_PEER_API extern "C" TACTUS_EXPORT

namespace tactus::bench {

class PeerScene {
 public:
  /// It throws if either is refused.
  PeerScene(std::span<const std::byte> pack, std::span<const std::byte> saved_world)
      : library_(or_refuse(Library::create({.packs = {{or_refuse(Pack::from_bytes(pack))}}}))),
        poser_(library_.rig()) {
    or_refuse(world_.on_event([this](const Event& /*event*/) { ++event_count_; }));
    or_refuse(world_.add_library(library_));
    or_refuse(world_.load(saved_world));
    entities_ = world_.entities();
    matrices_.resize(entities_.size() * library_.rig().joint_count());
  }

  void run_frame() {
    or_refuse(world_.advance(world_.now() + 1));
    or_refuse(world_.end_tick());
    or_refuse(poser_.pose(world_, {.entities = entities_, .matrices = matrices_}));
  }

  [[nodiscard]] const void* matrices() const { return matrices_.data(); }
  [[nodiscard]] std::int64_t event_count() const { return event_count_; }

 private:
  Library library_;
  Poser poser_;
  World world_ = or_refuse(World::create());
  std::vector<Entity> entities_;
  std::vector<Matrix3x4<float>> matrices_;
  std::int64_t event_count_ = 0;
};

}  // namespace tactus::bench

using tactus::bench::PeerScene;

TACTUS_PEER_API double peer_thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

TACTUS_PEER_API PeerScene* peer_create(const std::byte* pack, int pack_size, const std::byte* saved,
                                       int saved_size) {
  return new PeerScene({pack, pack + pack_size}, {saved, saved + saved_size});
}

TACTUS_PEER_API void peer_free(PeerScene* scene) {
  delete scene;
}

/// Returns the seconds that they took, so that the call from C# is not counted.
TACTUS_PEER_API double peer_run(PeerScene* scene, int frames) {
  const double start = peer_thread_seconds();
  for (int frame = 0; frame < frames; ++frame) {
    scene->run_frame();
  }
  return peer_thread_seconds() - start;
}

TACTUS_PEER_API const void* peer_matrices(const PeerScene* scene) {
  return scene->matrices();
}

TACTUS_PEER_API std::int64_t peer_event_count(const PeerScene* scene) {
  return scene->event_count();
}
