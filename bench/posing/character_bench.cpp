#include "character_bench.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

#include "character_scene.hpp"
#include "stopwatch.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/pose/hit_scene.hpp"

namespace tactus::bench {
namespace {

constexpr std::size_t character_count = 1000;
constexpr Tick warm_up_ticks = 300;

/// Characters that move about, one to every 25 square metres, and shoot at one another.
class ShootingScene : public CharacterScene {
 public:
  static constexpr std::size_t shots_per_tick = 100;

  /// A shooter aims at any of its nearest `choices`.
  ShootingScene(const Fighter& fighter, const Peer::Limbs& limbs, std::size_t count,
                std::size_t choices)
      : CharacterScene(fighter, limbs, count), hit_scene(world), choices_(choices), places_(count) {
    const auto side = static_cast<std::size_t>(500 * std::sqrt(static_cast<double>(count)));
    for (Vec3& place : places_) {
      place = {centimetres(side), 0, centimetres(side)};
    }
    for (Tick tick = 0; tick < warm_up_ticks; ++tick) {
      play(1);
      hit_scene.update();
    }
  }

  /// Each is an endless ray, into the world as it was 3 to 13 ticks ago.
  void choose_shots() {
    shots_.clear();
    while (shots_.size() < shots_per_tick) {
      const std::size_t shooter = below(entities.size());

      const Vec3 eye = places_[shooter] + Vec3{0, Fixed::ratio(3, 2), 0};
      const Vec3 aim = choose_target(places_[shooter]) + Vec3{0, centimetres(180), 0};
      const ClientView view{world.now() - 3 - centimetres(1000)};
      shots_.push_back({{eye, aim - eye}, {view, entities[shooter]}});
    }
  }

  void shoot() {
    for (const auto& [ray, query] : shots_) {
      hit_count += hit_scene.raycast(ray, query) ? 1U : 0U;
    }
    shot_count += shots_.size();
  }

  [[nodiscard]] double per_shot(std::uint64_t count) const {
    return static_cast<double>(count) / static_cast<double>(shot_count);
  }

  HitScene hit_scene;
  std::uint64_t shot_count = 0;
  std::uint64_t hit_count = 0;

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  Fixed centimetres(std::size_t most) { return Fixed(below(most)) / 100; }

  Vec3 choose_target(const Vec3& shooter) {
    std::vector<Vec3> others = places_;
    const auto chosen = others.begin() + 1 + static_cast<std::ptrdiff_t>(below(choices_));
    std::ranges::nth_element(others, chosen, {}, [&](const Vec3& place) {
      return dot(place - shooter, place - shooter);
    });
    return *chosen;
  }

  void give_inputs() override {
    CharacterScene::give_inputs();
    for (std::size_t index = 0; index < entities.size(); ++index) {
      const bool goes_back = (index + static_cast<std::size_t>(world.now())) / 60 % 2 == 0;
      places_[index].z += Fixed::ratio(goes_back ? -1 : 1, 50);
      or_refuse(world.place(entities[index], {places_[index]}));
    }
  }

  std::size_t choices_;
  std::mt19937_64 random_;
  std::vector<Vec3> places_;
  std::vector<std::pair<Ray, HitQuery>> shots_;
};

void measure_rays(const std::string& rig, const Fighter& fighter, const Peer::Limbs& limbs,
                  Report& report) {
  ShootingScene small(fighter, limbs, 10, 9);
  ShootingScene large(fighter, limbs, character_count, 9);
  ShootingScene far(fighter, limbs, character_count, character_count - 1);
  const auto shots_of = [](const char* name, ShootingScene& shooting) {
    const auto prepare = [&shooting] {
      shooting.play(1);
      shooting.hit_scene.update();
      shooting.choose_shots();
    };
    return Workload{name, prepare, [&shooting] { shooting.shoot(); }};
  };
  const Stopwatch times({shots_of("small", small),
                         shots_of("large", large),
                         shots_of("far", far),
                         {"update", [&] { large.play(1); }, [&] { large.hit_scene.update(); }}});

  const auto add = [&](const std::string& figure, double value) {
    report.add(rig, figure, value, Report::Worst::highest);
  };
  add("past_ray_1000_vs_10", times.ratio("large", "small"));
  add("past_ray_far_vs_10", times.ratio("far", "small"));
  for (const auto& [name, count, shooting] :
       {std::tuple("small", "10", &small), {"large", "1000", &large}, {"far", "far", &far}}) {
    const std::string figure = std::string("past_ray_") + count;
    add(figure + "_us", times.seconds(name) * 1e6 / ShootingScene::shots_per_tick);
    add(figure + "_poses", shooting->per_shot(shooting->hit_scene.pose_count()));
    add(figure + "_hits", shooting->per_shot(shooting->hit_count));
  }
  add("hit_scene_update_1000_us", times.seconds("update") * 1e6);
}

}  // namespace

void measure_characters(const std::string& rig, const source::Model& model, const Baked& baked,
                        Report& report) {
  const std::optional<Peer::Limbs> limbs = find_limbs(baked.pack.rig());
  if (!limbs) {
    std::cerr << rig << ": it lacks Knight's head and legs, so IK and rays are not measured\n";
    return;
  }
  const Fighter fighter = aiming_fighter(baked.pack, *limbs);
  CharacterScene game(fighter, *limbs, character_count);
  CharacterScene twin(fighter, *limbs, character_count);
  Poser poser(fighter.library.rig());
  std::vector<Matrix3x4<float>> matrices(character_count * model.joints.size());
  const auto run_frame = [&] {
    game.run_tick();
    or_refuse(poser.pose(game.world, {.entities = game.entities, .matrices = matrices}));
  };
  game.play(warm_up_ticks);
  twin.play(warm_up_ticks);
  std::vector<Workload> workloads{{"game", [&] { game.read_sticks(); }, run_frame}};

  const apps::RandomCharacters crowd(baked.pack, character_count, 1);
  const std::unique_ptr<Peer> peer = make_ozz_peer(model, baked, crowd, Peer::Setup::forward);
  if (peer) {
    const auto follow = [&] {
      twin.play(1);
      twin.pass_clips(fighter, baked.pack, *peer);
      peer->set_goals(*limbs, twin.goals);
    };
    follow();
    peer->pose_layers();
    game.read_sticks();
    run_frame();
    check_agreement("game_character", *peer, matrices, baked.rig_size);
    workloads.push_back({"ozz", follow, [&] { peer->pose_layers(); }});
  }
  const Stopwatch times(workloads);
  const auto add_time = [&](const char* figure, const char* name) {
    report.add(rig, figure, times.seconds(name) * 1e6 / character_count, Report::Worst::highest);
  };
  if (peer) {
    report.add(rig, "game_character_vs_ozz", times.ratio("ozz", "game"), Report::Worst::lowest);
    add_time("ozz_game_character_us", "ozz");
  }
  add_time("game_character_us", "game");
  measure_rays(rig, fighter, *limbs, report);
}

}  // namespace tactus::bench
