// For ThreadSanitizer: several threads sample one World, pose batches and test hits, as the headers
// say that they may. They go first, so that anything made on first use is made in a race.

#include <iostream>
#include <thread>

#include "support/random_game.hpp"
#include "support/stored.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::test {
namespace {

constexpr std::size_t thread_count = 4;
constexpr std::size_t batch_size = 32;

class PoseJob {
 public:
  explicit PoseJob(const Pack& pack)
      : library_(puppet_library(pack)),
        mask_(pack.rig(), Fixed::ratio(1, 2)),
        poses_(thread_count * batch_size, ModelPose(pack.rig())) {
    const std::span<const Clip> clips = pack.clips();
    for (std::size_t index = 0; index < poses_.size(); ++index) {
      const Layer under{&clips[index % clips.size()], index};
      const Layer over{&clips[index / 3 % clips.size()], index, 1, BlendMode::over, &mask_};
      layers_.push_back({under, over});
    }
    for (std::size_t index = 0; index < poses_.size(); ++index) {
      characters_.push_back({layers_[index], &poses_[index]});
    }
    const auto give_input = pack.molang() != nullptr ? give_molang_input : give_random_input;
    for (Tick tick = 1; tick <= 100; ++tick) {
      must(world_.advance(tick));
      give_input(world_, library_, tick);
    }
  }

  std::uint64_t do_share(std::size_t share) {
    const auto batch = std::span(characters_).subspan(share * batch_size, batch_size);
    must(Poser(library_.rig()).pose(batch));
    std::uint64_t hash = 0;
    for (const Character& character : batch) {
      hash = hash_combine(hash, character.pose->checksum());
    }
    Observer observer(library_);
    for (Tick back = 0; back < 20; ++back) {
      hash = hash_combine(hash, observer.observe(world_, world_.now() - back));
    }
    return hash;
  }

 private:
  Library library_;
  JointMask mask_;
  World world_ = must(World::create());
  std::vector<ModelPose> poses_;
  std::vector<std::array<Layer, 2>> layers_;
  std::vector<Character> characters_;
};

bool threads_agree_with_one(const std::string& file) {
  PoseJob parade(stored_pack(file));
  std::array<std::uint64_t, thread_count> together{};
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (std::size_t share = 0; share < thread_count; ++share) {
    threads.emplace_back([&, share] { together.at(share) = parade.do_share(share); });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  std::array<std::uint64_t, thread_count> alone{};
  for (std::size_t share = 0; share < thread_count; ++share) {
    alone.at(share) = parade.do_share(share);
  }
  std::cout << file << (together == alone ? ": same bits\n" : ": DIFFERENT\n");
  return together == alone;
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  using tactus::test::threads_agree_with_one;
  const std::string folder = argc == 2 ? argv[1] : ".";
  try {
    const bool passed = threads_agree_with_one(folder + "/puppet-v1.tactus") &&
                        threads_agree_with_one(folder + "/imp-v1.tactus");
    return passed ? 0 : 1;
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}
