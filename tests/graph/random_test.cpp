// What must hold for any graph, under any play.

#include "support/random.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bedrock/models.hpp"
#include "graph/scene.hpp"
#include "support/puppet.hpp"
#include "support/random_game.hpp"
#include "support/random_graph.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

constexpr Tick game_ticks = 270;

const std::uint64_t seed_count = fuzz_rounds(30);

class GraphGame {
 public:
  explicit GraphGame(const Library& library) : driver_(library), observer_(library) {
    must(world.on_event([this](const Event& event) {
      if (event.occasion <= Occasion::replay && !event.cosmetic) {
        events.emplace(event.tick, event.id());
      }
      if (event.kind == EventKind::enter || event.kind == EventKind::exit) {
        state_changes[{event.entity.index, std::string(event.controller), std::string(event.clip)}]
            .emplace_back(event.kind, event.name);
      }
    }));
    for (Entity& entity : entities) {
      entity = must(world.spawn(library));
      must(world.apply(entity, "base", Play{{"graph"}}));
    }
    must(world.end_tick());
  }

  void play_tick(std::uint64_t input) {
    must(world.advance(world.now() + 1));
    driver_.drive(world, entities, input);
    if (input % 16 == 0) {
      must(world.set_variable(entities[0], "query.speed",
                              Fixed::ratio(static_cast<int>(input / 16 % 5), 3)));
    }
    must(world.end_tick());
  }

  std::uint64_t observe(Fixed time) { return observer_.observe(world, time); }

  World world = must(World::create({.history = game_ticks + 100}));
  std::array<Entity, 2> entities;
  std::multiset<std::pair<Tick, std::uint64_t>> events;

  /// By entity, controller and machine.
  std::map<std::tuple<std::uint32_t, std::string, std::string>,
           std::vector<std::pair<EventKind, std::string>>>
      state_changes;

 private:
  GraphDriver driver_;
  Observer observer_;
};

TEST(RandomGraphs, SplittingTicksChangesNothing) {
  for (std::uint64_t seed = 0; seed < seed_count; ++seed) {
    const Library library = random_graph_library(seed);
    GraphGame one_by_one(library);
    GraphGame at_once(library);
    Random random(seed);
    while (at_once.world.now() < 3 * game_ticks) {
      const Tick end =
          at_once.world.now() + static_cast<Tick>(random.below(4) == 0 ? random.below(90) : 0);
      must(at_once.world.advance(end));
      while (one_by_one.world.now() < end) {
        must(one_by_one.world.advance(one_by_one.world.now() + 1));
      }
      const std::uint64_t input = random.bits();
      one_by_one.play_tick(input);
      at_once.play_tick(input);
      ASSERT_EQ(at_once.world.checksum(), one_by_one.world.checksum()) << seed << ' ' << end;
    }
    ASSERT_EQ(at_once.observe(at_once.world.now()), one_by_one.observe(at_once.world.now()));
    ASSERT_EQ(at_once.events, one_by_one.events) << seed;
    for (auto event = at_once.events.begin(); event != at_once.events.end(); ++event) {
      ASSERT_EQ(at_once.events.count(*event), 1) << "two events have one id: " << seed;
    }
  }
}

struct Showing {
  std::vector<std::tuple<std::string, Fixed, Fixed>> clips;
  Vec3 moved;
};

Showing showing_of(const GraphGame& game, std::size_t index) {
  Sample sample;
  must(game.world.sample(game.entities[index], sample));
  Showing showing{.moved = sample.motion_total().position};
  for (const ShownClip& clip : sample.clips()) {
    showing.clips.emplace_back(clip.node, clip.position, clip.share);
  }
  return showing;
}

// A change of a parameter that is then changed back wakes a graph, and does nothing else.
TEST(RandomGraphs, AGraphAtRestDoesWhatOneThatIsSteppedWould) {
  for (std::uint64_t seed = 0; seed < seed_count; ++seed) {
    const Library library = random_graph_library(seed);
    GraphGame left_alone(library);
    GraphGame woken(library);
    Sample sample;
    for (Tick tick = 1; tick <= game_ticks; ++tick) {
      for (const Entity entity : woken.entities) {
        must(woken.world.sample(entity, sample));
        for (const char* name : {"a", "b", "stick.x"}) {
          must(woken.world.set_parameter(entity, name, 99));
          must(woken.world.set_parameter(entity, name, *sample.parameter(name)));
        }
      }
      left_alone.play_tick(seed * 1000 + tick);
      woken.play_tick(seed * 1000 + tick);
      for (std::size_t index = 0; index < woken.entities.size(); ++index) {
        const Showing first = showing_of(left_alone, index);
        const Showing second = showing_of(woken, index);
        ASSERT_EQ(first.clips, second.clips) << seed << ' ' << tick;
        ASSERT_LT(to_double(length(first.moved - second.moved)), 0.01) << seed << ' ' << tick;
      }
    }
    ASSERT_EQ(left_alone.events, woken.events) << seed;
  }
}

/// Whether all its clips are averaged over all the joints.
bool only_averages(const Graph::Node& node) {
  const auto averages = []<typename Kind>(const Kind& kind) {
    bool is_plain = !std::is_same_v<Kind, graph::Add> && !std::is_same_v<Kind, graph::Subtract>;
    if constexpr (requires { kind.mask; }) {
      is_plain &= kind.mask.empty();
    }
    if constexpr (requires { kind.adds; }) {
      is_plain &= !kind.adds;
    }
    return is_plain;
  };
  return std::visit(averages, node.kind);
}

TEST(RandomGraphs, WeightsThatAreAveragedComeToOne) {
  std::size_t graphs = 0;
  for (std::uint64_t seed = 0; seed < 8 * seed_count; ++seed) {
    if (!std::ranges::all_of(random_character(seed, GraphStyle::any).graphs[0].nodes,
                             only_averages)) {
      continue;
    }
    ++graphs;
    GraphGame game(graph_library(puppet_pack(), seed, GraphStyle::any));
    for (Tick tick = 1; tick <= game_ticks; ++tick) {
      game.play_tick(seed * 1000 + tick);
      Fixed total;
      for (const auto& [node, position, share] : showing_of(game, 0).clips) {
        total += share;
      }
      ASSERT_NEAR(to_double(total), 1, 0.002) << seed << ' ' << tick;
    }
  }
  EXPECT_GT(graphs, 10);
}

TEST(RandomGraphs, EachStateThatIsEnteredIsExitedOnce) {
  std::size_t exits = 0;
  for (std::uint64_t seed = 0; seed < seed_count; ++seed) {
    GraphGame game(graph_library(puppet_pack(), seed, GraphStyle::any));
    for (Tick tick = 1; tick <= game_ticks; ++tick) {
      game.play_tick(seed * 1000 + tick);
    }
    for (const Entity entity : game.entities) {
      must(game.world.destroy(entity));
    }
    for (const auto& [machine, changes] : game.state_changes) {
      ASSERT_EQ(changes.size() % 2, 0) << seed;
      for (std::size_t index = 0; index < changes.size(); index += 2) {
        ASSERT_EQ(changes[index].first, EventKind::enter) << seed;
        ASSERT_EQ(changes[index + 1], std::pair(EventKind::exit, changes[index].second)) << seed;
        ++exits;
      }
    }
  }
  EXPECT_GT(exits, 100);
}

TEST(RandomGraphs, RewindingAndLoadingChangeNothing) {
  for (std::uint64_t seed = 0; seed < seed_count; ++seed) {
    const Library library = random_graph_library(seed);
    GraphGame straight(library);
    GraphGame rewound(library);
    Random random(seed);
    std::vector<std::byte> saved;
    std::vector<std::uint64_t> seen{straight.observe(0)};
    for (Tick tick = 1; tick <= game_ticks; ++tick) {
      straight.play_tick(seed * 1000 + tick);
      seen.push_back(straight.observe(tick));
      if (random.below(10) == 0) {
        for (std::uint64_t wrong = random.below(9); wrong > 0; --wrong) {
          rewound.play_tick(random.bits());
        }
        must(rewound.world.rewind(tick - 1));
        rewound.events.erase(rewound.events.lower_bound({tick, 0}), rewound.events.end());
      }
      rewound.play_tick(seed * 1000 + tick);
      ASSERT_EQ(rewound.world.checksum(), straight.world.checksum()) << seed << ' ' << tick;
      if (random.below(20) == 0) {
        const auto past = static_cast<Tick>(random.below(tick));
        ASSERT_EQ(straight.observe(past), seen[past]) << seed << ' ' << past;
        straight.world.save(saved);
        must(rewound.world.load(saved));
        ASSERT_EQ(rewound.observe(tick + Fixed::ratio(1, 3)),
                  straight.observe(tick + Fixed::ratio(1, 3)));
      }
    }
    ASSERT_EQ(rewound.events, straight.events) << seed;
  }
}

TEST(RandomGraphs, APackKeepsItsCharacter) {
  for (std::uint64_t seed = 0; seed < 9; ++seed) {
    const CharacterDefinition character = random_character(seed, static_cast<GraphStyle>(seed % 3));
    const Pack pack =
        must(Pack::from_bytes(must(with_character(puppet_pack(), character)).to_bytes()));
    EXPECT_NE(pack.simulation_hash(), puppet_pack().simulation_hash());
    EXPECT_EQ(must(with_character(pack, must(character_of(pack)))).to_bytes(), pack.to_bytes());

    JointMask mask(pack.rig());
    mask.set_branch(*pack.rig().find_joint("chest"), 1);
    mask.set_branch(*pack.rig().find_joint("head"), Fixed::ratio(1, 2));
    GraphGame packed(must(Library::create({.packs = {{pack}}})));
    GraphGame built(must(Library::create({.packs = {{puppet_pack()}},
                                          .masks = {{"upper body", mask}},
                                          .parameters = character.parameters,
                                          .graphs = character.graphs})));
    for (Tick tick = 1; tick < 90; ++tick) {
      packed.play_tick(tick);
      built.play_tick(tick);
      ASSERT_EQ(packed.observe(tick), built.observe(tick)) << seed << ' ' << tick;
    }
  }
}

// A request takes effect in the next tick, so its pop is how that tick differs for having had it.
TEST(RandomGraphs, NoRequestMakesAJointJump) {
  for (std::uint64_t seed = 0; seed < seed_count; ++seed) {
    const Library library = seed % 5 == 4
                                ? bedrock_graph_library(make_imp(), seed, GraphStyle::smooth)
                                : graph_library(puppet_pack(), seed, GraphStyle::smooth);
    const GraphDriver driver(library);
    TestScene scene(library);
    scene.apply(Play{{"graph"}});
    Poser poser(library.rig());
    std::array poses{ModelPose(library.rig()), ModelPose(library.rig())};
    Random random(seed);
    for (Tick tick = 1; tick < 200; ++tick) {
      scene.advance(tick);
      must(poser.pose(scene.sample(), poses[0]));
      scene.rewind(tick - 1);
      driver.request(scene.world, scene.entity, random.bits());

      // Aborting a one-shot is a cut by its meaning.
      for (std::size_t node = 0; node < 200; ++node) {
        const std::string name = "node " + std::to_string(node);
        if (std::ranges::count(library.choices_of(name), "abort") != 0 &&
            scene.sample().parameter(name) == Fixed(2)) {
          must(scene.world.request(scene.entity, name, "fire"));
        }
      }
      scene.advance(tick);
      must(poser.pose(scene.sample(), poses[1]));
      for (std::size_t joint = 0; joint < library.rig().joint_count(); ++joint) {
        ASSERT_LT(to_double(length(poses[0].position(joint) - poses[1].position(joint))), 0.005)
            << seed << ' ' << tick;
      }
    }
  }
}

}  // namespace
}  // namespace tactus::test
