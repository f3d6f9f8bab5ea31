// The joints, hit shapes and crowds that graphs give.

#include <cmath>

#include "crowd/scene.hpp"
#include "graph/scene.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/random_graph.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

using source::Rotation;

Rotation turn_by(const Rotation& turn, double weight) {
  const double sine = std::hypot(turn[0], turn[1], turn[2]);
  const double angle = std::atan2(sine, std::abs(turn[3])) * weight;
  const double scale = sine > 0 ? std::copysign(1.0, turn[3]) * std::sin(angle) / sine : 0;
  return {turn[0] * scale, turn[1] * scale, turn[2] * scale, std::cos(angle)};
}

double angle_between(const Rotation& a, const Rotation& b) {
  const Rotation turn = source::compose(source::conjugate(a), b);
  return 2 * std::atan2(std::hypot(turn[0], turn[1], turn[2]), std::abs(turn[3]));
}

Rotation rotation_in(const LocalPose& pose, std::size_t joint) {
  const Quat q = pose.rotation(joint);
  return {to_double(q.x), to_double(q.y), to_double(q.z), to_double(q.w)};
}

/// The puppet, with a graph that blends "Walk" and "Turn" by "a", and "Slash" over the chest by
/// "b".
class MaskedBlend : public testing::TestWithParam<Graph::Rules> {
 protected:
  [[nodiscard]] Library make_library() const {
    Graph graph{.name = "graph", .rules = GetParam()};
    graph.add("legs", graph::Blend{"Walk", "Turn", "a", "", graph::Sync::clock});
    graph.add("top", graph::Blend{"legs", "Slash", "b", "upper", graph::Sync::clock});
    return must(Library::create(
        {.packs = {{must(with_character(puppet_pack(),
                                        {{{"upper", {{"chest"}}}}, {{"a"}, {"b"}}, {graph}}))}}}));
  }

  /// In doubles, from each clip alone.
  Rotation expected(std::size_t joint, Tick tick, double a, double b) {
    const Rotation rest = rotation_in(LocalPose(rig), joint);
    const double over =
        joint >= *rig.find_joint("chest") && rig.joint_name(joint) != "tail" ? b : 0;
    Rotation folded = rest;
    Rotation sum{};
    for (const auto& [name, weight] :
         {std::pair("Walk", (1 - a) * (1 - over)), {"Turn", a * (1 - over)}, {"Slash", over}}) {
      LocalPose alone(rig);
      must(poser.blend(std::array{Layer{puppet_pack().find_clip(name), tick}}, alone));
      const Rotation own = rotation_in(alone, joint);
      folded =
          source::compose(folded, turn_by(source::compose(source::conjugate(rest), own), weight));
      for (std::size_t axis = 0; axis < sum.size(); ++axis) {
        sum.at(axis) += own.at(axis) * weight;
      }
    }
    return GetParam() == Graph::Rules::godot ? folded : sum;
  }

  Rig rig = puppet_pack().rig();
  Poser poser{rig};
};

TEST_P(MaskedBlend, MatchesAnEvaluatorInDoubles) {
  TestScene scene(make_library());
  scene.apply(Play{{"graph"}});
  Random random(1);
  LocalPose pose(rig);
  for (Tick tick = 1; tick < 18; ++tick) {
    const double reach = GetParam() == Graph::Rules::godot ? 0.8 : 0;
    const double a = random.between(-reach, 1 + reach);
    const double b = random.between(0, 1);
    must(scene.world.set_parameter(scene.entity, "a", to_fixed(a)));
    must(scene.world.set_parameter(scene.entity, "b", to_fixed(b)));
    scene.advance(tick);
    must(poser.blend(scene.sample(), pose));
    for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
      ASSERT_LT(angle_between(rotation_in(pose, joint), expected(joint, tick, a, b)), 1e-3)
          << tick << ' ' << rig.joint_name(joint);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(GraphPose, MaskedBlend,
                         testing::Values(Graph::Rules::tactus, Graph::Rules::godot));

TEST(GraphPose, HitShapesHaveTheBitsOfTheWholePose) {
  for (std::uint64_t seed = 0; seed < 18; ++seed) {
    const Library library = graph_library(puppet_pack(), seed);
    const GraphDriver driver(library);
    TestScene scene(library);
    scene.apply(Play{{"graph"}});
    HitShapes shapes =
        must(HitShapes::create(library, std::array{HitShape{"hand", Sphere{{}, 1}}}));
    Poser poser(library.rig());
    ModelPose pose(library.rig());
    for (Tick tick = 1; tick < 80; ++tick) {
      driver.drive(scene.world, {&scene.entity, 1}, seed * 100 + tick);
      scene.advance(tick);
      must(poser.pose(scene.sample(), pose));
      must(shapes.place(scene.sample()));
      ASSERT_EQ(std::get<Sphere>(shapes.placed()[0]).center,
                pose.position(*library.rig().find_joint("hand")))
          << seed << ' ' << tick;
    }
  }
}

TEST(GraphPose, ACrowdDrawsASteeredGraph) {
  for (const CrowdMode mode : both_modes) {
    CrowdScene scene(make_arm(), {.mode = mode});
    Graph graph{.name = "graph"};
    graph.add("top", graph::Switch{{{"p", "Swing"},
                                    {"q", graph.add("slowed", graph::TimeScale{"Bend", "a"})}}});
    scene.library = must(Library::create(
        {.name = "steered", .packs = {{scene.pack}}, .parameters = {{"a", 1}}, .graphs = {graph}}));
    const Entity entity = scene.add_playing({"graph"});
    for (Tick tick = 1; tick < 200; ++tick) {
      if (tick % 50 == 10) {
        must(scene.world.request(entity, "top", tick % 100 == 10 ? "q" : "p"));
      }
      must(scene.world.set_parameter(entity, "a", Fixed::ratio(std::min<Tick>(tick, 130), 100)));
      scene.draw(tick);
      ASSERT_LT(scene.error_of(entity), 0.01) << tick;
    }
  }
}

}  // namespace
}  // namespace tactus::test
