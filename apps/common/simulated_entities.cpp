#include "common/simulated_entities.hpp"

#include "common/stick.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::apps {
namespace {

constexpr std::string_view legs = "legs";
constexpr std::string_view arms = "arms";

ServerOptions with_library(ServerOptions options, const Library& library) {
  options.tick_rate = library.tick_rate();
  options.libraries = {library};
  return options;
}

}  // namespace

SimulatedEntities::SimulatedEntities(const Library& library, std::size_t size, std::uint64_t seed,
                                     ServerOptions options)
    : world(or_refuse(World::create({.tick_rate = library.tick_rate()}))),
      server(or_refuse(Server::create(with_library(std::move(options), library)))),
      library_(library),
      random_(seed) {
  clips_ = library.clip_names();
  if (clips_.empty()) {
    refuse("it has no clips to play");
  }
  for (NetId id = 0; id < size; ++id) {
    entities_.push_back(spawn(id));
  }
}

Entity SimulatedEntities::spawn(NetId id) {
  const Entity entity = or_refuse(world.spawn(library_));
  const Cue cue{.clip = any_clip(), .loop = LoopMode::loop, .offset = random_.below(60)};
  or_refuse(world.apply(entity, legs, Play{cue}));
  or_refuse(world.apply(entity, arms, Configure{.order = 1, .blend_out = 6}));
  or_refuse(server.track(id, world, entity));
  return entity;
}

std::string_view SimulatedEntities::any_clip() {
  return clips_[static_cast<std::size_t>(random_.below(clips_.size()))];
}

std::vector<NetId> SimulatedEntities::choose(double rate) {
  std::vector<NetId> chosen(static_cast<std::size_t>(rate * size() + random_.fraction()));
  for (NetId& id : chosen) {
    id = static_cast<NetId>(random_.below(size()));
  }
  return chosen;
}

void SimulatedEntities::give_command(NetId id) {
  const auto apply = [&](std::string_view controller, const Command& command) {
    or_refuse(world.apply(entities_[id], controller, command));
  };
  const std::uint64_t percent = random_.below(100);
  if (percent < 45) {
    apply(legs, Play{{.clip = any_clip(), .blend = 4 + random_.below(12)}});
  } else if (percent < 65) {
    apply(arms, Play{{.clip = any_clip(), .loop = LoopMode::once, .fade_in = 4}});
  } else if (percent < 80) {
    // From a half to one and a half, with every bit in use, as a speed from physics would be.
    const auto extra = static_cast<std::int64_t>(random_.below(Fixed::raw_one));
    apply(legs, SetRate{Fixed::from_raw(Fixed::raw_one / 2 + extra)});
  } else if (percent < 85) {
    apply(arms, Queue{{.clip = any_clip(), .loop = LoopMode::once}});
  } else if (percent < 90) {
    apply(arms, Stop());
  } else if (percent < 94) {
    apply(legs, Seek{random_.below(40)});
  } else if (percent < 97) {
    apply(arms, SetWeight{Fixed::ratio(static_cast<std::int64_t>(1 + random_.below(8)), 8)});
  } else {
    apply(legs, random_.chance(0.5) ? Command(Pause()) : Command(Resume()));
  }
}

void SimulatedEntities::steer(NetId id) {
  const std::size_t axis = 2 * std::size_t{id};
  or_refuse(world.apply(entities_[id], legs, SetRate{1 + stick_at(axis, world.now()) / 2}));
  or_refuse(world.apply(entities_[id], arms, SetWeight{(1 + stick_at(axis + 1, world.now())) / 2}));
}

void SimulatedEntities::replace(NetId id) {
  or_refuse(world.destroy(entities_[id]));
  entities_[id] = spawn(id);
}

}  // namespace tactus::apps
