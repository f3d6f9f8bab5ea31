#include "steering_bench.hpp"

#include "common/bad_link.hpp"
#include "common/stick.hpp"
#include "sample/mannequin.hpp"
#include "stopwatch.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/trigonometry.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::bench {
namespace {

constexpr int tick_rate = 60;

enum class Steering : std::uint8_t { none, weight, rate, parameter, four_declared };
constexpr std::array undeclared{Steering::weight, Steering::rate, Steering::parameter};

/// "move" has 8 bits a component, "pitch" 9 and "yaw" 10.
Library make_runner() {
  const Pack pack = or_refuse(bake(apps::make_mannequin())).pack;
  return or_refuse(Library::create(
      {.packs = {{pack}},
       .parameters = {{"speed"},
                      {.name = "move",
                       .type = ParameterType::vector2,
                       .range = {{-1, 1}},
                       .step = Fixed::ratio(1, 127)},
                      {.name = "pitch", .range = {{-pi / 2, pi / 2}}, .step = pi / 510},
                      {.name = "yaw", .type = ParameterType::angle, .step = 2 * pi / 1024}}}));
}

/// A server and one real client with default settings, over a link in memory.
class SteeredScene {
 public:
  SteeredScene(const Library& library, NetId count, const apps::LinkFaults& faults)
      : world(or_refuse(World::create())),
        server(or_refuse(Server::create({.policy = policy(), .libraries = {library}}))),
        client(or_refuse(Client::create({.policy = policy(), .libraries = {library}}))),
        down_(faults, 1),
        up_({.latency = faults.latency, .loss = faults.loss}, 2) {
    or_refuse(server.connect(0));
    for (NetId id = 0; id < count; ++id) {
      const Entity entity = entities.emplace_back(or_refuse(world.spawn(library)));
      or_refuse(world.apply(entity, "legs", Play{{.clip = "Walk", .offset = id % 60}}));
      or_refuse(world.apply(entity, "run", Configure{.order = 1, .weight = Fixed::ratio(1, 2)}));
      or_refuse(world.apply(entity, "run", Play{{.clip = "Run", .offset = id % 40}}));
      or_refuse(server.track(id, world, entity));
    }
  }

  void show_all() {
    for (NetId id = 0; id < entities.size(); ++id) {
      or_refuse(server.set_visible(0, id, true));
    }
  }

  /// The game's own work, so that the stick's sines are not timed.
  void read_sticks() {
    sticks_.resize(4 * entities.size());
    for (std::size_t axis = 0; axis < sticks_.size(); ++axis) {
      sticks_[axis] = apps::stick_at(axis + axis / 4, world.now() + 1);
    }
  }

  void play(Steering steering) {
    or_refuse(world.advance(world.now() + 1));
    for (std::size_t index = 0; index < entities.size(); ++index) {
      steer(entities[index], steering, std::span(sticks_).subspan(4 * index, 4));
    }
    or_refuse(world.end_tick());
  }

  void serve() {
    const auto now = static_cast<double>(world.now());
    for (const apps::BadLink::Packet& packet : up_.take(now)) {
      server.receive(0, packet);
    }
    or_refuse(server.update(world.now(), [&](ClientId /*to*/, std::span<const std::byte> packet) {
      down_.send(packet, now);
    }));
  }

  void follow() {
    const auto now = static_cast<double>(world.now());
    for (const apps::BadLink::Packet& packet : down_.take(now)) {
      client.receive(packet);
    }
    or_refuse(client.update(world.now(), [&](auto packet) { up_.send(packet, now); }));
  }

  /// Returns the bytes that the server sent in each second.
  double run(Steering steering, Tick ticks) {
    const std::uint64_t before = server.traffic().bytes_sent;
    for (Tick tick = 0; tick < ticks; ++tick) {
      read_sticks();
      play(steering);
      serve();
      follow();
    }
    return static_cast<double>(server.traffic().bytes_sent - before) * tick_rate /
           static_cast<double>(ticks);
  }

  /// The share of the entities that the client has just as the server did, at the tick it shows.
  double exact_share() {
    const Tick now = world.now();
    or_refuse(world.rewind(client.now()));
    std::size_t exact = 0;
    for (NetId id = 0; id < entities.size(); ++id) {
      exact += client.checksum(id).value_or(0) == or_refuse(server.checksum(id)) ? 1U : 0U;
    }
    or_refuse(world.advance(now));
    return static_cast<double>(exact) / static_cast<double>(entities.size());
  }

  World world;
  Server server;
  Client client;
  std::vector<Entity> entities;

 private:
  static NetPolicy policy() { return {.parameters = {"speed", "move", "pitch", "yaw"}}; }

  void steer(Entity entity, Steering steering, std::span<const Fixed> stick) {
    if (steering == Steering::weight) {
      or_refuse(world.apply(entity, "run", SetWeight{(1 + stick[0]) / 2}));
    } else if (steering == Steering::rate) {
      or_refuse(world.apply(entity, "legs", SetRate{1 + stick[0] / 2}));
    } else if (steering == Steering::parameter) {
      or_refuse(world.set_parameter(entity, "speed", 3 + 3 * stick[0]));
    } else if (steering == Steering::four_declared) {
      or_refuse(world.set_parameter(entity, "move", Vec2{stick[0], stick[1]}));
      or_refuse(world.set_parameter(entity, "pitch", stick[2] * pi / 2));
      or_refuse(world.set_parameter(entity, "yaw", stick[3] * pi));
    }
  }

  apps::BadLink down_;
  apps::BadLink up_;
  std::vector<Fixed> sticks_;
};

/// For each entity. With no loss, it refuses unless the client is exact.
double bytes_per_second(const Library& library, Steering steering, NetId count,
                        const apps::LinkFaults& faults) {
  SteeredScene scene(library, count, faults);
  scene.show_all();
  scene.run(Steering::none, 240);
  scene.run(steering, 120);
  const double bytes = scene.run(steering, 300);
  if (faults.loss == 0 && scene.exact_share() != 1) {
    refuse("a client on a lossless link is not exact");
  }
  return bytes / count;
}

/// The worst of every kind, latency and number.
double most_bytes_per_second(const Library& library, std::span<const Steering> kinds, double loss) {
  double most = 0;
  for (const Steering steering : kinds) {
    for (const double latency : {1, 3, 6, 9}) {
      for (const NetId count : {100U, 1000U}) {
        most = std::max(
            most, bytes_per_second(library, steering, count, {.latency = latency, .loss = loss}));
      }
    }
  }
  return most;
}

double most_history_bytes(const Library& library) {
  constexpr NetId count = 100;
  double most = 0;
  for (const Steering steering : undeclared) {
    SteeredScene scene(library, count, {});
    scene.run(steering, 300);
    const auto ticks = static_cast<double>(scene.world.now() - scene.world.oldest());
    most = std::max(most, static_cast<double>(scene.world.history_bytes()) / ticks / count);
  }
  return most;
}

/// 1,000 entities' rates need about 1,000 kbit a second.
Figures measure_narrow_links(const Library& library) {
  double most = 0;
  double least = 1;
  for (const double kbit : {64, 128, 256, 512}) {
    const double capacity = kbit * 1000 / 8;
    SteeredScene scene(library, 1000, {.latency = 3, .bytes_per_tick = capacity / tick_rate});
    scene.show_all();
    scene.run(Steering::rate, 600);
    const double offered = scene.run(Steering::rate, 600) / capacity;
    most = std::max(most, offered);
    least = std::min(least, offered);
  }
  return {{"narrow_link_offered_most", most}, {"narrow_link_offered_least", least}};
}

Tick ticks_for_owners_play(const Library& library, NetId joins) {
  SteeredScene scene(library, joins + 1, {.latency = 3});
  or_refuse(scene.server.set_visible(0, joins, true));
  or_refuse(scene.server.set_owner(joins, 0));
  scene.run(Steering::none, 200);
  scene.show_all();
  scene.run(Steering::none, 1);
  or_refuse(scene.world.apply(scene.entities.back(), "legs", Play{{"Idle"}}));
  Sample sample;
  for (Tick ticks = 1; ticks < 1000; ++ticks) {
    scene.run(Steering::none, 1);
    or_refuse(scene.client.sample(joins, sample));
    if (sample.controller("legs").value_or(ControllerStatus()).clip == "Idle") {
      return ticks;
    }
  }
  refuse("the owner's play never came");
}

Figures measure_steered_server(const Library& library) {
  SteeredScene whole(library, 1000, {.latency = 3});
  SteeredScene serving(library, 1000, {.latency = 3});
  for (SteeredScene* scene : {&whole, &serving}) {
    scene->show_all();
    scene->run(Steering::weight, 360);
  }
  const auto prepare_whole = [&] {
    whole.follow();
    whole.read_sticks();
  };
  const auto run_whole = [&] {
    whole.play(Steering::weight);
    whole.serve();
  };
  const auto prepare_serving = [&] {
    serving.follow();
    serving.read_sticks();
    serving.play(Steering::weight);
  };
  const Stopwatch watch({{"whole", prepare_whole, run_whole},
                         {"serving", prepare_serving, [&] { serving.serve(); }}});
  return {{"steered_server_tick_us", watch.seconds("whole") * 1e6},
          {"steered_server_update_us", watch.seconds("serving") * 1e6}};
}

}  // namespace

Figures measure_steering() {
  const Library library = make_runner();
  const std::array declared{Steering::four_declared};
  Figures figures{
      {"input_bytes_per_second", most_bytes_per_second(library, undeclared, 0)},
      {"input_bytes_per_second_loss_7", most_bytes_per_second(library, undeclared, 0.07)},
      {"four_declared_bytes_per_second", most_bytes_per_second(library, declared, 0)},
      {"history_bytes_per_input", most_history_bytes(library)},
      {"owner_play_ticks_quiet", ticks_for_owners_play(library, 0)},
      {"owner_play_ticks_20000_joins", ticks_for_owners_play(library, 20'000)}};
  for (const auto measure : {measure_narrow_links, measure_steered_server}) {
    std::ranges::copy(measure(library), std::back_inserter(figures));
  }
  return figures;
}

}  // namespace tactus::bench
