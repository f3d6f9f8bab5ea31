// A script for "tactus play", tried on the puppet and on the imp.

#include "cli/play/play_script.hpp"
#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "support/must.hpp"

namespace tactus::fuzz {
namespace {

bool play_script(std::string_view input, const Pack& pack) {
  using test::must;
  constexpr Tick last_tick = 40;
  const Result<apps::Script> script = apps::parse_script(bytes_of(input), pack);
  if (!is_accepted(script)) {
    return false;
  }
  const Library library = must(Library::create(script->library));
  World world = must(World::create());
  must(world.on_event([](const Event& /*event*/) {}));
  const Entity entity = must(world.spawn(library));
  for (const apps::ScriptLine& line : script->lines) {
    must(world.advance(std::min(line.tick, last_tick)));
    for (const auto& [name, value] : line.assignments) {
      is_accepted(world.set_variable(entity, name, value));
    }
    const std::uint64_t before = world.checksum();
    if (line.assignments.empty() &&
        !is_accepted(world.apply(entity, line.controller, line.command))) {
      require(world.checksum() == before, "a refused command changes nothing");
    }
  }
  exercise_world(world, library);
  return true;
}

}  // namespace

bool run_script(std::string_view input) {
  static const Pack puppet = committed_pack("puppet");
  static const Pack imp = committed_pack("imp");
  const bool suits_puppet = play_script(input, puppet);
  return play_script(input, imp) || suits_puppet;
}

}  // namespace tactus::fuzz
