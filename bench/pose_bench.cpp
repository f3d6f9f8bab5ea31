// Poses crowds of each model given, beside ozz-animation if it was found. See docs/performance.md.

#include <chrono>
#include <iostream>

#include "math/text.hpp"
#include "posing/character_bench.hpp"
#include "posing/clip_sizes.hpp"
#include "posing/game_scene.hpp"
#include "posing/graph_bench.hpp"
#include "posing/peer.hpp"
#include "report.hpp"
#include "sample/mannequin.hpp"
#include "stopwatch.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::bench {
namespace {

using Worst = Report::Worst;

constexpr std::size_t crowd_size = 1000;

struct Scene {
  std::size_t characters = crowd_size;
  std::size_t clips_each = 2;
  bool random_times = false;
};

constexpr Scene single_forward{.clips_each = 1};
constexpr Scene blend_forward{};
constexpr Scene blend_large{.characters = 10 * crowd_size};
constexpr Scene blend_random{.random_times = true};

class RigBench {
 public:
  RigBench(std::string name, const source::Model& model, Report& report)
      : name_(std::move(name)), model_(model), report_(report), baked_(timed_bake()) {}

  void run() {
    const SimdPath best = best_simd_path();
    add_game("single", single_forward, GameScene::Second::controller);
    add_game("blend", blend_forward, GameScene::Second::cross_fade);
    add_game("layers", blend_forward, GameScene::Second::controller);

    add_ours("single_scalar", single_forward, SimdPath::scalar);
    add_ours("single_forward", single_forward, best);
    add_ozz("ozz_single_forward", single_forward, Peer::Setup::forward);

    const Peer* seeking = add_ozz("ozz_blend_random", blend_random, Peer::Setup::seeking);
    add_ours("blend_random", blend_random, best);
    add_ozz("ozz_blend_random_shared", blend_random, Peer::Setup::seeking_shared);

    Peer* forward = add_ozz("ozz_blend_forward", blend_forward, Peer::Setup::forward);
    add_ours("blend_forward", blend_forward, best);
    add_ours("blend_10000", blend_large, best);
    for (const SimdPath path : supported_simd_paths()) {
      if (path != best || path == SimdPath::scalar) {
        add_ours("blend_" + std::string(to_string(path)), blend_forward, path);
      }
    }
    add_skinning("skinning");
    if (forward == nullptr) {
      std::cerr << name_ << ": OZZ_ROOT is not set, so the peer is the scalar path\n";
    }

    const Stopwatch times(workloads_);
    if (forward != nullptr) {
      report_ozz(times, *forward, *seeking);
    }
    report_ours(times);
  }

  void run_graphs() const {
    measure_graphs(name_, model_, baked_, report_);
    measure_characters(name_, model_, baked_, report_);
  }

 private:
  Baked timed_bake() {
    const auto start = std::chrono::steady_clock::now();
    Baked baked = or_refuse(bake(model_));
    bake_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return baked;
  }

  /// Each workload has a crowd of its own, so that each sees its clock advance a tick at a time.
  std::shared_ptr<apps::RandomCharacters> make_crowd(const std::string& name, const Scene& scene) {
    joints_per_frame_[name] = scene.characters * model_.joints.size();
    return std::make_shared<apps::RandomCharacters>(baked_.pack, scene.characters,
                                                    scene.clips_each);
  }

  static std::function<void()> stepper(const std::shared_ptr<apps::RandomCharacters>& crowd,
                                       const Scene& scene) {
    if (scene.random_times) {
      return [crowd] { crowd->scatter(); };
    }
    return [crowd, now = std::make_shared<Tick>()] { crowd->go_to(++*now); };
  }

  void add_ours(const std::string& name, const Scene& scene, SimdPath path) {
    const auto crowd = make_crowd(name, scene);
    const auto poser = std::make_shared<Poser>(baked_.pack.rig(), path);
    workloads_.push_back(
        {name, stepper(crowd, scene), [=] { or_refuse(poser->pose(crowd->characters())); }});
  }

  /// From a World's entities to float matrices, as a batch and one by one, with ozz in between.
  void add_game(const std::string& kind, const Scene& scene, GameScene::Second second) {
    const std::string name = "game_" + kind;
    const auto crowd = make_crowd(name, scene);
    const auto game = std::make_shared<GameScene>(*crowd, second);
    workloads_.push_back({name, [] {}, [game] { game->run_batch(); }});

    if (const std::shared_ptr<Peer> peer =
            make_ozz_peer(model_, baked_, *crowd, Peer::Setup::forward)) {
      const float fade_step =
          second == GameScene::Second::cross_fade ? 1.0F / GameScene::fade_length : 0;
      peer->follow();
      for (int tick = 0; tick < 10; ++tick) {
        game->run_batch();
        peer->run_tick(fade_step);
      }
      check_agreement(name, *peer, game->matrices(), baked_.rig_size);
      workloads_.push_back({"ozz_" + name, [crowd] {}, [=] { peer->run_tick(fade_step); }});
      joints_per_frame_["ozz_" + name] = joints_per_frame_[name];
    }
    const auto singly =
        std::make_shared<GameScene>(*make_crowd(name + "_one_by_one", scene), second);
    workloads_.push_back({name + "_one_by_one", [] {}, [singly] { singly->run_one_by_one(); }});
  }

  void add_skinning(const std::string& name) {
    if (baked_.pack.skins().empty()) {
      return;
    }
    const auto crowd = make_crowd(name, blend_forward);
    const auto poser = std::make_shared<Poser>(baked_.pack.rig());
    or_refuse(poser->pose(crowd->characters()));
    const Skin& skin = baked_.pack.skins().front();
    joints_per_frame_[name] = crowd_size * skin.bindings.size();
    const auto palette = std::make_shared<std::vector<Matrix3x4<float>>>(skin.bindings.size());
    workloads_.push_back({name, [] {},
                          [crowd, poser, palette, &skin] {
                            for (const Character& character : crowd->characters()) {
                              or_refuse(poser->skinning_matrices(*character.pose, skin, *palette));
                            }
                          }});
  }

  Peer* add_ozz(const std::string& name, const Scene& scene, Peer::Setup setup) {
    const auto crowd = make_crowd(name, scene);
    const std::shared_ptr<Peer> peer = make_ozz_peer(model_, baked_, *crowd, setup);
    if (!peer) {
      return nullptr;
    }
    or_refuse(Poser(baked_.pack.rig()).pose(crowd->characters()));
    peer->follow();
    peer->pose();
    const auto position = [&, joints = model_.joints.size()](std::size_t index) {
      return source::position(crowd->characters()[index / joints].pose->matrix(index % joints));
    };
    check_agreement(name, *peer, position, baked_.rig_size);
    const auto prepare = [peer, step = stepper(crowd, scene)] {
      step();
      peer->follow();
    };
    workloads_.push_back({name, prepare, [peer] { peer->pose(); }});
    return peer.get();
  }

  void add_speedup(const std::string& figure, double value) {
    report_.add(name_, figure, value, Worst::lowest);
  }

  void add_cost(const std::string& figure, double value) {
    report_.add(name_, figure, value, Worst::highest);
  }

  void report_ozz(const Stopwatch& times, Peer& forward, const Peer& seeking) {
    for (const std::string name : {"game_single", "game_blend", "game_layers"}) {
      add_speedup(name + "_vs_ozz", times.ratio("ozz_" + name, name));
      add_speedup(name + "_one_by_one_vs_ozz", times.ratio("ozz_" + name, name + "_one_by_one"));
    }
    add_speedup("blend_vs_ozz_forward", times.ratio("ozz_blend_forward", "blend_forward"));
    add_speedup("blend_vs_ozz_random",
                std::min(times.ratio("ozz_blend_random", "blend_random"),
                         times.ratio("ozz_blend_random_shared", "blend_random")));
    add_speedup("single_vs_ozz_forward", times.ratio("ozz_single_forward", "single_forward"));
    const ClipSizes sizes = sizes_at_equal_error(model_, baked_, forward);
    add_cost("bytes_per_clip_at_ozz_error", sizes.our_bytes);
    add_cost("error_mm_at_ozz_error", sizes.our_error);
    add_cost("ozz_error_mm", sizes.peer_error);
    add_cost("ozz_bytes_per_clip", sizes.peer_bytes);
    add_cost("ozz_bytes_per_clip_with_iframes", seeking.bytes_per_clip());
  }

  void report_ours(const Stopwatch& times) {
    double bytes = 0;
    for (const Clip& clip : baked_.pack.clips()) {
      bytes += static_cast<double>(clip.byte_size());
    }
    add_cost("bytes_per_clip", bytes / static_cast<double>(model_.clips.size()));
    add_speedup("blend_vs_scalar", times.ratio("blend_scalar", "blend_forward"));
    add_speedup("single_vs_scalar", times.ratio("single_scalar", "single_forward"));
    add_cost("time_per_character_10000_vs_1000", times.ratio("blend_10000", "blend_forward") / 10);
    add_cost("bake_seconds", bake_seconds_);
    for (const Workload& workload : workloads_) {
      const auto joints = static_cast<double>(joints_per_frame_.at(workload.name));
      add_cost(workload.name + "_ns_per_joint", times.seconds(workload.name) * 1e9 / joints);
    }
  }

  std::string name_;
  const source::Model& model_;
  Report& report_;
  double bake_seconds_ = 0;
  Baked baked_;
  std::vector<Workload> workloads_;
  std::map<std::string, std::size_t> joints_per_frame_;
};

void run(std::vector<std::string> arguments) {
  const bool json = std::erase(arguments, "--json") != 0;
  const bool only_graphs = std::erase(arguments, "--graphs") != 0;
  Report report;
  bool is_first = true;
  const auto measure = [&](const std::string& name, const source::Model& model) {
    RigBench bench(name, model, report);
    if (std::exchange(is_first, false)) {
      bench.run_graphs();
    }
    if (!only_graphs) {
      bench.run();
    }
  };
  if (arguments.empty()) {
    measure("mannequin", apps::make_mannequin());
  }
  for (const std::string& argument : arguments) {
    const std::filesystem::path file = argument;
    const source::Model model = or_refuse(import_model(file)).model;
    within(printable(argument), [&] {
      if (model.clips.empty()) {
        refuse("there are no animations to play");
      }
      measure(file.stem().string(), model);
    });
  }
  if (json) {
    report.print_json();
  } else {
    report.print_table();
  }
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  try {
    tactus::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "tactus-bench-pose: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
