#include "support/random_graph.hpp"

#include "support/must.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

constexpr std::size_t max_nodes = 200;

/// Each draw is a statement or is within braces, so that every compiler makes the same graph.
class GraphMaker {
 public:
  GraphMaker(std::uint64_t seed, GraphStyle style) : random_(seed), style_(style) {}

  Graph run() && {
    graph_.name = "graph";
    if (style_ == GraphStyle::godot) {
      graph_.rules = one_in(3) ? Graph::Rules::godot_normalized : Graph::Rules::godot;
    }
    if (one_in(2)) {
      graph_.markers = {
          {"Walk", "left", 0}, {"Walk", "right", 20}, {"Turn", "left", 5}, {"Turn", "right", 21}};
    }
    node(3, true);
    return std::move(graph_);
  }

 private:
  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }
  [[nodiscard]] bool may_cut() const { return style_ != GraphStyle::smooth; }
  Fixed fade() {
    return may_cut() && one_in(4) ? 0 : Fixed::ratio(16 + static_cast<int>(random_.below(60)), 4);
  }
  graph::Sync sync() { return static_cast<graph::Sync>(random_.below(3)); }
  std::string number() { return one_in(2) ? "a" : "b"; }
  std::string mask() { return one_in(3) ? "upper body" : ""; }
  FadeCurve curve() { return {one_in(3) ? Easing::sine : Easing::linear}; }
  graph::SpaceMode mode() {
    return may_cut() && one_in(4) ? static_cast<graph::SpaceMode>(1 + random_.below(2))
                                  : graph::SpaceMode::blend;
  }

  std::string node(int depth, bool is_inner = false) {
    Graph::Kind kind = depth == 0 || (!is_inner && one_in(3)) ? clip() : inner(depth - 1);
    return graph_.add("node " + std::to_string(graph_.nodes.size()), std::move(kind));
  }

  Graph::Kind clip() {
    constexpr std::array names{"Walk", "Walk", "Turn", "Slash", "Blink", "Idle", "Guard"};
    constexpr std::array quarters{160, 160, 170, 72, 28, 132, 0};
    const std::size_t index = random_.below(names.size());
    const auto loop = static_cast<LoopMode>(1 + random_.below(3));
    if (style_ == GraphStyle::godot) {
      const Fixed length = Fixed::ratio(quarters.at(index), 4);
      return graph::GodotAnimation{
          names.at(index), length,   one_in(5) ? 25 : length, loop, one_in(5) ? 3 : 0, one_in(2),
          one_in(5),       one_in(5)};
    }
    return graph::Clip{names.at(index), one_in(3) ? std::optional(loop) : std::nullopt,
                       one_in(4) ? Fixed::ratio(static_cast<int>(random_.below(9)) - 3, 3) : 1};
  }

  Graph::Kind inner(int depth) {
    switch (random_.below(13)) {
      case 0:
        return graph::Blend{node(depth), node(depth), number(), mask(), sync()};
      case 1:
        return graph::Blend3{node(depth), node(depth), node(depth), number(), sync()};
      case 2:
        return graph::Add{node(depth), node(depth), number(), mask(), one_in(2) ? node(0) : "",
                          sync()};
      case 3:
        return graph::Subtract{node(depth), node(0), number(), mask(), sync()};
      case 4:
        return graph::BlendSpace1D{
            number(), {{node(depth), -1}, {node(depth), 0}, {node(0), 1}}, sync(), mode()};
      case 5:
        return graph::BlendSpace2D{
            "stick",
            {{node(depth), {0, 0}}, {node(0), {1, 0}}, {node(0), {0, 1}}, {node(0), {-1, -1}}},
            sync(),
            mode()};
      case 6:
        return may_cut() && one_in(2) ? Graph::Kind(graph::TimeSeek{node(depth), one_in(2)})
                                      : graph::TimeScale{node(depth), number()};
      case 7:
      case 8:
        return one_shot(depth);
      case 9:
        return choice(depth);
      default:
        return style_ == GraphStyle::godot ? Graph::Kind(godot_machine(depth)) : machine(depth);
    }
  }

  Graph::Kind one_shot(int depth) {
    graph::OneShot shot{node(depth), node(depth), fade(),  fade(),
                        mask(),      one_in(4),   curve(), curve()};
    if (one_in(4)) {
      shot.repeat_after = fade();
      shot.repeat_jitter = 9;
    }
    return style_ == GraphStyle::godot
               ? Graph::Kind(graph::GodotOneShot{shot, one_in(2), one_in(2)})
               : shot;
  }

  Graph::Kind choice(int depth) {
    const std::vector<graph::Switch::Case> cases{
        {"p", node(depth), one_in(3)}, {"q", node(depth), one_in(3)}, {"r", node(0)}};
    if (style_ == GraphStyle::godot) {
      return graph::GodotTransition{
          {{cases[0]}, {cases[1], false}, {cases[2]}}, fade(), curve(), one_in(2), one_in(2), "p"};
    }
    return graph::Switch{cases, fade(), curve(), one_in(3),
                         static_cast<Transition::Entry>(random_.below(3))};
  }

  std::vector<Condition> conditions() {
    if (one_in(4)) {
      return {{"strike"}};
    }
    return {{number(), one_in(2) ? Condition::Test::less : Condition::Test::greater,
             Fixed::ratio(1, 4)}};
  }

  Transition transition(const char* to) {
    const bool at_end = one_in(4);
    return {to,        at_end ? std::vector<Condition>() : conditions(), fade(), one_in(4) ? 5 : 0,
            one_in(8), 1 + static_cast<int>(random_.below(2)),           at_end, one_in(4),
            one_in(3), static_cast<Transition::Entry>(random_.below(3)), curve()};
  }

  StateMachine machine(int depth) {
    return {"",
            {{"p", {}, {transition("q"), transition("r")}, node(depth)},
             {"q", {}, {transition("r")}, node(depth)},
             {"r", {}, {transition("p")}, node(0)}},
            {{"q", {{"strike"}}}},
            fade(),
            static_cast<StateMachine::Nesting>(random_.below(3))};
  }

  graph::GodotMachine::Edge edge(const char* to) {
    return {to,
            static_cast<graph::GodotMachine::Advance>(1 + random_.below(2)),
            static_cast<graph::GodotMachine::SwitchMode>(random_.below(3)),
            conditions(),
            1,
            fade(),
            curve(),
            !one_in(4),
            one_in(2)};
  }

  graph::GodotMachine godot_machine(int depth) {
    return {{{"Start", "", {}, {{"p", graph::GodotMachine::Advance::automatic}}},
             {"End"},
             {"p", node(depth), {10, 0}, {edge("q"), edge("r")}},
             {"q", node(depth), {0, 10}, {edge("r"), edge("End")}},
             {"r", node(0), {10, 10}, {edge("p")}}},
            static_cast<graph::GodotMachine::Type>(random_.below(2)),
            one_in(2),
            one_in(2)};
  }

  Random random_;
  GraphStyle style_;
  Graph graph_;
};

Fixed any_amount(Random& random) {
  return Fixed::ratio(static_cast<std::int64_t>(random.below(41)) - 16, 20);
}

Command any_command(Random& random) {
  switch (random.below(9)) {
    case 0:
      return Play{{.clip = "Walk", .blend = 6}};
    case 1:
      return SetSpeed{2 * any_amount(random)};
    case 2:
      return SetSpeed{1};
    case 3:
      return Pause();
    case 4:
    case 5:
      return Resume();
    default:
      return Play{{.clip = "graph", .blend = random.below(8)}};
  }
}

}  // namespace

CharacterDefinition random_character(std::uint64_t seed, GraphStyle style) {
  return {{{"upper body", {{"chest"}, {"head", Fixed::ratio(1, 2)}}}},
          {{"a", 1}, {"b"}, {.name = "stick", .type = ParameterType::vector2}, {"strike", 0, true}},
          {GraphMaker(seed, style).run()}};
}

Library graph_library(const Pack& puppet, std::uint64_t seed, std::optional<GraphStyle> style) {
  const CharacterDefinition character =
      random_character(seed, style.value_or(static_cast<GraphStyle>(seed % 3)));
  return must(
      Library::create({.name = "graph", .packs = {{must(with_character(puppet, character))}}}));
}

Pack with_bedrock_graph(const Pack& imp, std::uint64_t seed, GraphStyle style) {
  CharacterDefinition character = random_character(seed, style);
  bool is_first = true;
  for (Graph::Node& node : character.graphs[0].nodes) {
    auto* clip = std::get_if<graph::Clip>(&node.kind);
    if (clip != nullptr && std::exchange(is_first, false)) {
      *clip = {seed % 2 == 0 ? "animate" : "move"};
    } else if (clip != nullptr && style == GraphStyle::smooth &&
               (clip->clip == "Guard" || clip->clip == "Turn")) {
      // These jump by themselves: one has random keys, and the other a start delay.
      clip->clip = "Walk";
    }
  }
  return must(with_character(imp, character));
}

Library bedrock_graph_library(const Pack& imp, std::uint64_t seed, GraphStyle style) {
  return must(
      Library::create({.name = "graph", .packs = {{with_bedrock_graph(imp, seed, style)}}}));
}

GraphDriver::GraphDriver(const Library& library) : library_(library) {
  World world = must(World::create({.tick_rate = library.tick_rate()}));
  Sample sample;
  must(world.sample(must(world.spawn(library)), sample));
  for (std::size_t node = 0; node < max_nodes; ++node) {
    for (const char* suffix : {"", "", "", ":start", ":next"}) {
      if (const std::string name = "node " + std::to_string(node) + suffix;
          sample.parameter(name)) {
        requests_.push_back(name);
      }
    }
  }
}

void GraphDriver::request(World& world, Entity entity, std::uint64_t input) const {
  Random random(input);
  if (!requests_.empty()) {
    const std::string& name = requests_[random.below(requests_.size())];
    const std::span<const std::string> choices = library_.choices_of(name);
    must(choices.empty() ? world.set_parameter(entity, name, random.below(30))
                         : world.request(entity, name, choices[random.below(choices.size())]));
  }
}

void GraphDriver::drive(World& world, std::span<const Entity> entities, std::uint64_t input) const {
  Random random(input);
  for (std::size_t index = 0; index < entities.size(); ++index) {
    const Entity entity = entities[index];
    const bool is_resting = (static_cast<std::size_t>(world.now()) / 90 + index) % 2 == 1;
    const std::uint64_t choice = is_resting ? 99 : random.below(40);
    if (choice < 6) {
      request(world, entity, random.bits());
    } else if (choice < 12) {
      must(world.set_parameter(entity, choice < 9 ? "a" : "b", any_amount(random)));
    } else if (choice < 18) {
      must(world.set_parameter(entity, "stick", Vec2{any_amount(random), any_amount(random)}));
    } else if (choice == 18) {
      must(world.set_parameter(entity, "strike", 1));
    } else if (choice == 19) {
      must(world.apply(entity, "base", any_command(random)));
    }
  }
}

}  // namespace tactus::test
