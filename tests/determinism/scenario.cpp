// Runs one scenario on every SIMD path, and compares its checksums with the committed ones.
// It needs only the runtime, so it builds quickly for every compiler and processor.
//
// Checksums show that platforms agree. That the results are right is for the other tests to show.

#include <iomanip>
#include <iostream>
#include <sstream>

#include "molang/functions.hpp"
#include "support/modified_game.hpp"
#include "support/must.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/random_graph.hpp"
#include "support/stored.hpp"
#include "support/wild_pack.hpp"
#include "tactus/math/easing.hpp"
#include "tactus/math/exponential.hpp"
#include "tactus/math/quaternion.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::test {
namespace {

std::uint64_t math_checksum() {
  Random random(1);
  std::uint64_t hash = 0;
  const auto any = [&] { return Fixed::from_raw(random.any_magnitude()); };
  const auto include = [&](std::initializer_list<Fixed> values) {
    for (const Fixed value : values) {
      hash = hash_combine(hash, static_cast<std::uint64_t>(value.raw()));
    }
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const Quat p{any(), any(), any(), any()};
    const Quat q{any(), any(), any(), any()};
    const Fixed a = any();
    const Fixed b = any();
    const Fixed t = abs(a % 1);
    include({a + b, a - b, a * b, a / b, a % b, lerp(a, b, t), sqrt(a), round(a), ceil(a)});
    include({sin(a), cos(a), tan(a), asin(t), acos(t), atan2(a, b)});
    include({exp(a), exp2(a % 40), log(a), log2(a), pow(a, b % 4)});
    include({ease(static_cast<Easing>(trial % 11), static_cast<EaseEnd>(trial % 3), t)});

    const Vec3 u{p.x, p.y, p.z};
    for (const Vec3& v : {normalize(u), cross(u, {a, b, t}), rotate(q, u)}) {
      include({v.x, v.y, v.z, length(v), dot(u, v)});
    }
    for (const Quat& r : {p * q, normalize(p), slerp(p, q, t), Quat::from_axis_angle(u, a)}) {
      include({r.x, r.y, r.z, r.w});
    }
    hash = hash_text(a.to_string(), hash);
  }
  return hash;
}

/// Every function and operator, on values of every size.
std::uint64_t molang_checksum() {
  std::vector<std::string> expressions;
  for (const molang::Function& function : molang::functions()) {
    const std::string name(function.name);
    if (name.find('.') != std::string::npos) {
      constexpr std::array arguments{"(v.a)", "(v.a, v.b)", "(v.a, v.b, v.c)"};
      expressions.push_back(name + arguments.at(function.arity - 1));
    } else if (!name.starts_with(' ')) {
      expressions.push_back("v.a " + name + " v.b");
    }
  }
  molang::Memory memory(must(molang::Program::compile(expressions)));
  Random random(3);
  std::uint64_t hash = 0;
  for (int trial = 0; trial < 100; ++trial) {
    for (const char* name : {"variable.a", "variable.b", "variable.c"}) {
      const detail::Wide raw = random.any_magnitude();
      must(memory.set(name, molang::Number::from_raw(raw * (trial % 2 == 0 ? 7 : raw >> 15))));
    }
    for (std::size_t index = 0; index < expressions.size(); ++index) {
      const molang::Number value = memory.evaluate(index);
      hash = hash_text(value.to_string(), hash_combine(hash, value.fraction()));
    }
  }
  return hash;
}

struct PlaybackChecksums {
  std::uint64_t events = 0;
  std::uint64_t states = 0;
  std::uint64_t samples = 0;
  std::uint64_t saved_bytes = 0;
};

/// A random game, which often guesses its input wrongly and rolls back.
PlaybackChecksums playback_checksums(const Pack& pack, SimdPath path) {
  const auto give_input = pack.molang() != nullptr ? give_molang_input : give_random_input;
  PlaybackChecksums sums;
  const Library library = puppet_library(pack);
  Observer observer(library, path);
  World world = must(World::create({.start = -50}));
  must(world.on_event([&](const Event& event) {
    sums.events =
        hash_combine(sums.events, event.id() + static_cast<std::uint64_t>(event.occasion));
    if (event.occasion <= Occasion::replay) {
      react_to(world, event);
    }
  }));
  Random random(2);
  std::vector<std::byte> saved;
  for (int step = 0; step < (pack.molang() != nullptr ? 240 : 500); ++step) {
    must(world.advance(world.now() + 1));
    give_input(world, library, random.bits());
    sums.states = hash_combine(sums.states, world.checksum());
    const Fixed time = world.now() + Fixed::ratio(step % 3, 3);
    sums.samples = hash_combine(sums.samples, observer.observe(world, time));
    if (step % 20 == 19) {
      must(world.rewind(world.now() - static_cast<Tick>(random.below(9))));
      world.save(saved);
      must(world.load(saved));
      sums.saved_bytes = hash_bytes(saved, sums.saved_bytes);
    }
  }
  return sums;
}

/// Random graphs under every set of rules, and with Molang.
PlaybackChecksums graph_checksums(const Pack& puppet, const Pack& imp, SimdPath path) {
  PlaybackChecksums sums;
  std::vector<std::byte> saved;
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    const Library library =
        seed < 12 ? graph_library(puppet, seed) : bedrock_graph_library(imp, seed);
    const GraphDriver driver(library);
    Observer observer(library, path);
    World world = must(World::create());
    must(world.on_event(
        [&](const Event& event) { sums.events = hash_combine(sums.events, event.id()); }));
    const Entity entity = must(world.spawn(library));
    must(world.apply(entity, "base", Play{{"graph"}}));
    for (Tick tick = 1; tick <= 80; ++tick) {
      must(world.advance(tick));
      driver.drive(world, {&entity, 1}, hash_combine(seed, static_cast<std::uint64_t>(tick)));
      sums.states = hash_combine(sums.states, world.checksum());
      sums.samples =
          hash_combine(sums.samples, observer.observe(world, tick + Fixed::ratio(tick % 3, 3)));
    }
    world.save(saved);
    sums.saved_bytes = hash_bytes(saved, sums.saved_bytes);
  }
  return sums;
}

/// Every modifier, with attachments and queries. The last ticks have inputs of any size.
PlaybackChecksums modifier_checksums(const Pack& mannequin, SimdPath path) {
  const Library library = must(Library::create({.packs = {{with_every_modifier(mannequin)}}}));
  World world = must(World::create());
  HitScene scene(world);
  Poser poser(library.rig(), path);
  const std::array entities{must(world.spawn(library)), must(world.spawn(library)),
                            must(world.spawn(library))};
  PlaybackChecksums sums;
  for (Tick tick = 1; tick <= 60; ++tick) {
    must(world.advance(tick));
    give_modifier_input(world, library, entities, static_cast<std::uint64_t>(tick), tick > 30);
    sums.states = hash_combine(sums.states, world.checksum());
    const Fixed time = tick - Fixed::ratio(tick % 3, 3);
    sums.samples =
        hash_combine(sums.samples, checksum_of_modified(world, scene, poser, library.rig(), time));
  }
  return sums;
}

std::string run_scenario(const Pack& mannequin, const Pack& puppet, const Pack& imp,
                         SimdPath path) {
  std::uint64_t wild = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    wild = hash_combine(wild, checksum_of_random_poses(make_wild_pack(seed), path, 25));
  }
  std::ostringstream lines;
  const auto add = [&](const std::string& name, std::uint64_t checksum) {
    lines << name << ' ' << std::hex << std::setfill('0') << std::setw(16) << checksum << '\n';
  };
  lines << "rules_version " << rules_version << '\n';
  add("math", math_checksum());
  add("pack_bytes", hash_bytes(make_wild_pack(0).to_bytes()));
  add("simulation_hash", mannequin.simulation_hash());
  add("mannequin_poses", checksum_of_random_poses(mannequin, path, 500));
  add("wild_poses", wild);
  const auto add_game = [&](const std::string& name, const PlaybackChecksums& game) {
    add(name + "_events", game.events);
    add(name + "_states", game.states);
    add(name + "_samples", game.samples);
    add(name + "_saved_bytes", game.saved_bytes);
  };
  add_game("playback", playback_checksums(puppet, path));
  add("molang_functions", molang_checksum());
  add_game("molang", playback_checksums(imp, path));
  add_game("graph", graph_checksums(puppet, imp, path));
  const PlaybackChecksums modified = modifier_checksums(mannequin, path);
  add("modifier_states", modified.states);
  add("modifier_samples", modified.samples);
  return lines.str();
}

int run(const std::string& folder) {
  const Pack mannequin = stored_pack(folder + "/mannequin-v1.tactus");
  const Pack puppet = stored_pack(folder + "/puppet-v1.tactus");
  const Pack imp = stored_pack(folder + "/imp-v1.tactus");
  const std::string expected = read_stored(folder + "/checksums.txt");
  bool passed = true;
  for (const SimdPath path : supported_simd_paths()) {
    const std::string found = run_scenario(mannequin, puppet, imp, path);
    std::cout << to_string(path) << (found == expected ? ": same bits\n" : ": DIFFERENT\n" + found);
    passed = passed && found == expected;
  }
// The portable form cannot ask an x86 processor what it has.
#if (defined(TACTUS_X86) && !defined(TACTUS_PORTABLE)) || defined(__aarch64__)
  if (best_simd_path() == SimdPath::scalar) {
    std::cout << "no SIMD path was built\n";
    passed = false;
  }
#endif
#if defined(__x86_64__) && !defined(TACTUS_PORTABLE)
  constexpr int skipped = 77;
  if (passed && best_simd_path() != SimdPath::avx2) {
    std::cout << "Skipped: this processor cannot run every path.\n";
    return skipped;
  }
#endif
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: tactus-scenario FOLDER_WITH_CHECKSUMS\n";
    return 2;
  }
  try {
    return tactus::test::run(argv[1]);
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}
