// The first byte chooses the library. Then each part is a saved state, to which the target adds the
// checksum. The first is loaded as a World and as an entity, and the first two as a handover.

#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "pack/bytes.hpp"
#include "playback/saving/migrations/migrations.hpp"
#include "support/stored.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/net/server.hpp"

namespace tactus::fuzz {
namespace {

using test::must;

constexpr Tick last_saved_tick = 60;

/// The checksum's size goes by the version, so that the migrations are reached too.
detail::Bytes sealed(const std::string& state) {
  constexpr std::size_t version_at = 4;
  detail::ByteWriter writer;
  writer.write_bytes(bytes_of(state));
  if (state.size() > version_at) {
    const std::int64_t version =
        detail::ByteReader(writer.bytes().subspan(version_at)).read_varint();
    const std::uint64_t checksum = hash_text(state);
    writer.write_bytes(std::as_bytes(std::span(&checksum, 1))
                           .first(detail::envelope_layout_of(version).checksum_bytes));
  }
  return writer.take();
}

std::string unsealed(std::span<const std::byte> state) {
  return text_of(state.first(state.size() - detail::EnvelopeLayout().checksum_bytes));
}

/// A World with one entity, into which states are loaded until one is taken.
class Receiver {
 public:
  explicit Receiver(const Library& library)
      : world(must(World::create({.start = last_saved_tick + 2}))),
        entity_(must(world.spawn(library))),
        server_(must(Server::create({.libraries = {library}}))),
        checksum_(world.checksum()) {
    must(world.on_event([](const Event& /*event*/) {}));
  }

  bool takes_state(const detail::Bytes& state) {
    const bool compares = is_accepted(world.compare(state));
    const bool loads = has_taken(world.load(state));
    require(compares == loads, "a state can be compared if and only if it loads");
    if (loads) {
      require(!must(world.compare(state)), "a World has the state that it has just loaded");
    }
    return loads || has_taken(world.load(entity_, state));
  }

  /// One that is refused may have used up a handle.
  bool takes_handover(const detail::Bytes& handover) {
    const bool is_taken = is_accepted(server_.import_entity(0, world, handover));
    require(is_taken || (world.entities().size() == 1 && !server_.checksum(0)),
            "a refused handover leaves no entity");
    checksum_ = world.checksum();
    return is_taken;
  }

  World world;

 private:
  bool has_taken(const Result<void>& loaded) {
    require(is_accepted(loaded) || world.checksum() == checksum_, "a refused load changes nothing");
    return loaded.has_value();
  }

  Entity entity_;
  Server server_;
  std::uint64_t checksum_;
};

}  // namespace

bool run_state(std::string_view input) {
  if (input.empty()) {
    return false;
  }
  const Library& library = sample_libraries().at((input.front() & 7) % sample_libraries().size());
  input.remove_prefix(1);
  const Parts parts = split_parts(input);
  Receiver receiver(library);
  bool is_taken = receiver.takes_state(bytes_of(input)) || receiver.takes_handover(bytes_of(input));
  if (!is_taken && parts.size() == 1) {
    is_taken = receiver.takes_state(sealed(parts[0]));
  } else if (!is_taken) {
    detail::ByteWriter handover;
    handover.write_list(sealed(parts[0]));
    handover.write_list(sealed(parts[1]));
    is_taken = receiver.takes_handover(handover.take());
  }
  if (is_taken) {
    exercise_world(receiver.world, library);
  }
  return is_taken;
}

Inputs make_state_seeds() {
  const std::string version_1 =
      test::read_stored(TESTS_FOLDER "/compatibility/v1/puppet-world.state");
  Inputs seeds{'0' + version_1.substr(0, version_1.size() - sizeof(std::uint64_t))};
  for (const char choice : {'0', '1', '2', '3', '4'}) {
    const Library& library = sample_libraries().at(choice & 7);
    World world = must(World::create());
    const std::array entities{must(world.spawn(library)), must(world.spawn(library))};
    must(world.destroy(must(world.spawn(library))));
    std::vector<std::byte> saved;
    for (Tick tick = 0; tick <= last_saved_tick; ++tick) {
      must(world.advance(tick));
      Parts slots;
      for (const Entity entity : entities) {
        give_sample_input(world, library, entity);
        must(world.save(entity, saved));
        slots.push_back(unsealed(saved));
      }
      if (tick % 12 == 3) {
        world.save(saved);
        seeds.push_back(choice + unsealed(saved));
        seeds.push_back(choice + slots[0]);
        seeds.push_back(choice + join_parts(slots));
      }
    }
  }
  return seeds;
}

}  // namespace tactus::fuzz
