#include <unordered_map>

#include "playback/sample/sample_data.hpp"
#include "playback/saving/envelope.hpp"
#include "playback/saving/state_writer.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/stored.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

using Bytes = std::vector<std::byte>;

/// Part way through a random game, with commands from handlers still to apply.
Bytes saved_game(const Library& library, std::uint64_t seed) {
  TestScene scene(library);
  for (std::uint64_t tick = 1; tick < 60; ++tick) {
    scene.react = [&](const Event& event) { react_to(scene.world, event); };
    scene.advance(static_cast<Tick>(tick));
    give_random_input(scene.world, library, hash_combine(seed, tick));
  }
  for (const Entity entity : scene.world.entities()) {
    must(scene.world.apply(entity, "arms", Play{{.clip = "Slash", .offset = 6}}));
  }
  must(scene.world.end_tick());
  return scene.save();
}

void seal(Bytes& bytes) {
  const auto checksum =
      static_cast<std::uint32_t>(hash_bytes(std::span(bytes).first(bytes.size() - 4)));
  std::ranges::copy(std::as_bytes(std::span(&checksum, 1)), bytes.end() - 4);
}

Bytes saved_entity_of(const detail::BitWriter& body) {
  Bytes saved;
  detail::write_envelope({.kind = detail::SavedKind::entity, .tick_rate = 60, .body = body.bytes()},
                         saved);
  return saved;
}

/// Two names whose hashes have the same low 32 bits.
std::pair<std::string, std::string> colliding_names() {
  std::unordered_map<std::uint32_t, std::string> names;
  for (;;) {
    const std::string name = "clip" + std::to_string(names.size());
    const auto [found, is_new] = names.emplace(static_cast<std::uint32_t>(hash_text(name)), name);
    if (!is_new) {
      return {found->second, name};
    }
  }
}

TEST(SavedState, AnyCutOrChangeIsRefusedAndChangesNothing) {
  const Library library = puppet_library(puppet_pack());
  const Bytes saved = saved_game(library, 1);
  TestScene scene(library);
  scene.apply(Play{{"Walk"}});
  const Bytes before = scene.save();
  for (std::size_t size = 0; size < saved.size(); ++size) {
    const Bytes cut(saved.begin(), saved.begin() + static_cast<std::ptrdiff_t>(size));
    ASSERT_TRUE(fails_with(scene.world.load(cut), "the saved state cannot be used"));
    Bytes changed = saved;
    changed[size] ^= std::byte{4};
    ASSERT_FALSE(scene.world.load(changed));
  }
  EXPECT_EQ(scene.save(), before);
}

TEST(SavedState, ALieWithAValidChecksumIsRefusedOrPlaysSafely) {
  const Library library = puppet_library(puppet_pack());
  Observer observer(library);
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Bytes saved = saved_game(library, seed);
    Random random(seed);
    for (int trial = 0; trial < 250; ++trial) {
      Bytes lie = saved;
      const auto place =
          lie.begin() + static_cast<std::ptrdiff_t>(8 + random.below(lie.size() - 12));
      *place = static_cast<std::byte>(random.bits() >> (56 + random.below(8)));
      lie.insert(place, random.below(2) * random.below(9),
                 static_cast<std::byte>(0xFE + random.below(2)));
      seal(lie);
      TestScene scene(library);
      if (!scene.world.load(lie)) {
        continue;
      }
      ++accepted;
      for (int tick = 0; tick < 3; ++tick) {
        observer.observe(scene.world, scene.world.now());
        scene.advance(scene.world.now() + 1 + Tick{6} * tick);
        give_random_input(scene.world, library, random.bits());
      }
      must(scene.world.load(scene.save()));
    }
  }
  EXPECT_GT(accepted, 200);
  EXPECT_LT(accepted, 1500);
}

TEST(SavedState, CannotHavePendingUndosForAClipThatHasNotStarted) {
  const Library library = puppet_library(puppet_pack());
  TestScene scene(library);
  scene.apply(Play{{.clip = "Slash", .offset = 3}});
  detail::EntityState state = scene.sample().data().state;
  state.controllers.begin()->play.start = 20;

  detail::Registry registry{60, {library}};
  must(registry.controllers.index_of("base"));
  detail::BitWriter lie;
  detail::StateWriter(lie, registry, registry.controllers).write_state(state);
  EXPECT_TRUE(fails_with(scene.world.load(scene.entity, saved_entity_of(lie)),
                         "a clip that it is not playing"));
}

TEST(SavedState, WithATagFromALaterReleaseSaysSo) {
  TestScene scene(library_of({clip_with_keys("walk", 10)}));
  const auto load_with_tag = [&](int tag) {
    detail::BitWriter body;
    body.flag(false);  // The library with no name,
    body.number(0);    // and no controllers.
    body.number(tag);
    return scene.world.load(scene.entity, saved_entity_of(body));
  };
  EXPECT_TRUE(load_with_tag(0));
  EXPECT_TRUE(fails_with(load_with_tag(40), "its \"entity\" has a part with tag 40, which this"));
}

/// The two files hold one World, which has every field and command away from its default.
TEST(SavedState, KeepsEveryFieldFromVersion2On) {
  const auto stored = [](const std::string& version) {
    return read_stored(TESTS_FOLDER "/compatibility/" + version + "/every-field.state");
  };
  const Library puppet = puppet_library(stored_pack(TESTS_FOLDER "/determinism/puppet-v1.tactus"));
  const Library imp = puppet_library(stored_pack(TESTS_FOLDER "/determinism/imp-v1.tactus"), "imp");
  for (const char* version : {"v2", "v3"}) {
    World world = must(World::create());
    must(world.add_library(imp));
    must(world.add_library(puppet));
    const std::string file = stored(version);
    must(world.load(bytes_in(file)));
    EXPECT_EQ(world.checksum(), 0x76d736239f95fb54U) << version;
    EXPECT_FALSE(must(world.compare(bytes_in(file))));
    Bytes saved;
    world.save(saved, world.host_data_of(bytes_in(file)));
    EXPECT_TRUE(std::ranges::equal(saved, bytes_in(stored("v3")))) << version;

    for (std::size_t place = 0; place < file.size(); ++place) {
      std::string changed = file;
      changed[place] ^= 2;
      ASSERT_FALSE(world.load(bytes_in(changed)));
      ASSERT_FALSE(world.load(bytes_in(file).first(place)));
    }
  }
}

TEST(SavedState, PaysOnlyForWhatIsUsed) {
  TestScene scene(library_of({clip_with_keys("walk", 10)}), {.start = 216'000});
  EXPECT_EQ(scene.save().size(), 16);
  scene.apply(Play{{"walk"}});
  const std::size_t playing = scene.save().size();
  EXPECT_LE(playing, 16 + 13);
  scene.apply(SetWeight{Fixed::ratio(1, 3)});
  EXPECT_GT(scene.save().size(), playing);
  scene.apply(SetWeight{1});
  EXPECT_EQ(scene.save().size(), playing);
}

TEST(SavedState, NeverConfusesNamesWithTheSameShortHash) {
  const auto [first, second] = colliding_names();
  const Library one = library_of({clip_with_keys(second, 10)});
  const Library both = library_of({clip_with_keys(first, 10), clip_with_keys(second, 10)});
  for (const std::string& name : {first, second}) {
    TestScene from(both);
    from.apply(Play{{name}});
    TestScene to(both);
    must(to.world.load(from.save()));
    EXPECT_EQ(to.status().clip, name);
    EXPECT_EQ(TestScene(one).world.load(from.save()).has_value(), name == second);
  }

  TestScene before(one);
  before.apply(Play{{second}});
  EXPECT_TRUE(fails_with(TestScene(both).world.load(before.save()),
                         "may be \"" + first + "\" or \"" + second + '"'));
  World next = must(World::create());
  must(next.add_library(both));
  must(next.take_over_from(before.world));
  Sample sample;
  must(next.sample(before.entity, sample));
  EXPECT_EQ(sample.controller("base")->clip, second);
}

TEST(SavedState, ThatWouldTakeTooLongToCatchUpIsRefused) {
  TestScene scene(
      library_of({clip_with_keys("tick", 1)}, {.next = {{"tick", {"tick", LoopMode::once}}}}));
  scene.apply(Play{{"tick", LoopMode::once}});
  Bytes saved;
  must(scene.world.save(scene.entity, saved));
  scene.apply(Stop());
  scene.advance(Tick{1} << 40);
  EXPECT_TRUE(fails_with(scene.world.load(scene.entity, saved), "too long ago"));
  EXPECT_FALSE(scene.status().playing);
}

TEST(SavedState, SaysWhyItDoesNotFit) {
  TestScene scene(library_of({clip_with_keys("walk", 10)}));
  scene.apply(Play{{"walk"}});
  Bytes saved = scene.save();
  Bytes entity;
  must(scene.world.save(scene.entity, entity));

  EXPECT_TRUE(fails_with(scene.world.load(entity), "of one entity, not of a world"));
  EXPECT_TRUE(fails_with(scene.world.load(scene.entity, saved), "of a world, not of one entity"));
  EXPECT_TRUE(fails_with(scene.world.load(puppet_pack().to_bytes()), "does not begin like"));
  EXPECT_TRUE(
      fails_with(must(World::create()).load(saved), "a library that the world has not been given"));
  EXPECT_TRUE(
      fails_with(must(World::create({.tick_rate = 30})).load(saved), "saved at 60 ticks a second"));
  EXPECT_TRUE(fails_with(TestScene(library_of({clip_with_keys("run", 10)})).world.load(saved),
                         "a clip that its library does not have"));
  saved[4] = std::byte{8};
  EXPECT_TRUE(fails_with(scene.world.load(saved), "format version 4"));
}

TEST(SavedState, OutlastsANewBakeAndMoreClips) {
  source::Clip attack = clip_with_keys("attack", 30);
  attack.events = {{0, "arm", {}, false, "disarm", true}, {0, "gone", {}, false, "back", true}};
  TestScene before(library_of({clip_with_keys("walk", 20), attack}));
  before.apply(Play{{.clip = "walk", .offset = 17}});
  before.apply(Play{{"attack"}}, "arms");

  attack.events = {{0, "new"}, attack.events[0]};
  TestScene after(library_of({clip_with_keys("extra", 5), attack, clip_with_keys("walk", 12)}));
  after.apply(Pause(), "arms");
  must(after.world.load(before.save()));
  EXPECT_EQ(after.status().clip, "walk");
  EXPECT_EQ(after.position(), 5);
  EXPECT_EQ(after.advance(7), (Names{"undo:arm@0", "loop@7"}));
  EXPECT_EQ(after.apply(Stop(), "arms"), Names{"disarm@7"});
}

TEST(SavedState, HasTheSameBytesWhateverTheOrderOfTheLibrary) {
  const source::Clip a = clip_with_keys("a", 20);
  const source::Clip b = clip_with_keys("b", 9);
  TestScene one(library_of({a, b}, {.parameters = {{"x"}, {"y"}}}));
  TestScene other(library_of({b, a}, {.parameters = {{"y"}, {"x"}}}));
  EXPECT_FALSE(other.world.apply(other.entity, "unused", SetWeight{-1}));
  for (const char* name : {"x", "y"}) {
    must(one.world.set_parameter(one.entity, name, 2));
    must(other.world.set_parameter(other.entity, *name == 'x' ? "y" : "x", 2));
  }
  for (TestScene* scene : {&one, &other}) {
    scene->apply(Play{{"a"}});
    scene->apply(SetNext{"a", Cue{"b"}});
    scene->apply(SetNext{"b", Cue{"a"}});
  }
  EXPECT_EQ(one.save(), other.save());
  EXPECT_EQ(one.world.checksum(), other.world.checksum());
}

TEST(SavedState, OfOneEntityMovesToAnotherWorldAndCatchesUpSilently) {
  const Library library = puppet_library(puppet_pack());
  TestScene home(library);
  home.apply(Trigger{"combo"});
  home.advance(4);
  Bytes saved;
  must(home.world.save(home.entity, saved));
  home.advance(100);

  TestScene away(library);
  const Entity visitor = must(away.world.spawn(library));
  EXPECT_TRUE(fails_with(away.world.load(visitor, saved),
                         "saved at tick 4, and the world has only reached 0"));
  away.advance(100);
  const std::uint64_t blank = must(away.world.checksum(visitor));
  must(away.world.load(visitor, saved));
  EXPECT_EQ(away.take_events(), Names());
  EXPECT_EQ(must(away.world.checksum(visitor)), must(home.world.checksum(home.entity)));
  EXPECT_EQ(away.advance(150), home.advance(150));

  away.rewind(99);
  EXPECT_EQ(must(away.world.checksum(visitor)), blank);
}

TEST(SavedState, ChecksumsAndComparisonsNoticeEveryKindOfChange) {
  const Library library = puppet_library(puppet_pack());
  TestScene scene(library);
  scene.apply(Play{{"Walk"}});
  const Bytes saved = scene.save();
  const std::uint64_t checksum = scene.world.checksum();
  const auto difference_after = [&](const std::function<void()>& change) {
    change();
    EXPECT_NE(scene.world.checksum(), checksum);
    std::string text = must(scene.world.compare(saved)).value().to_string();
    must(scene.world.load(saved));
    EXPECT_EQ(scene.world.checksum(), checksum);
    EXPECT_FALSE(must(scene.world.compare(saved)));
    return text;
  };
  EXPECT_EQ(difference_after([&] { scene.advance(1); }), "field tick: 0 as saved, and 1 now");
  EXPECT_EQ(
      difference_after([&] { scene.apply(Play{{"Idle"}}); }),
      "entity 0, controller \"base\", field entries[0].clip: \"Walk\" as saved, and \"Idle\" now");
  EXPECT_EQ(difference_after([&] { must(scene.world.spawn(library)); }),
            "entity 1, field generation: absent as saved, and 1 now");
  EXPECT_TRUE(
      contains(difference_after([&] { must(scene.world.destroy(scene.entity)); }), "destroyed"));
  EXPECT_TRUE(
      contains(difference_after([&] { scene.apply(Queue{{"Idle"}}); }), "queue[0].clip: absent"));
  EXPECT_TRUE(contains(difference_after([&] { scene.apply(Pause(), "arms"); }), "arms"));
  EXPECT_TRUE(
      contains(difference_after([&] { must(scene.world.set_parameter(scene.entity, "pace", 1)); }),
               "parameters[\"pace\"].value: absent as saved, and 1 now"));
}

TEST(SavedState, FromTheWorldsOwnPastKeepsTheHistoryBeforeIt) {
  TestScene scene(library_of({clip_with_keys("walk", 10)}));
  scene.advance(5);
  const Bytes saved = scene.save();
  scene.advance(9);
  must(scene.world.load(saved));
  EXPECT_EQ(scene.world.oldest(), 0);
  scene.apply(Play{{"walk"}});
  must(scene.world.load(saved));
  EXPECT_EQ(scene.world.oldest(), 5);
}

TEST(ShiftingTheClock, LeavesEverythingToHappenAsItWould) {
  const Library library = puppet_library(puppet_pack());
  for (const Tick by : {-5000, 3, 1'000'000}) {
    TestScene plain(library);
    TestScene shifted(library);
    for (TestScene* scene : {&plain, &shifted}) {
      scene->apply(RunMachine{"legs"});
      scene->apply(Play{{"Walk"}}, "arms");
      scene->advance(20);
      scene->apply(Play{{.clip = "Slash", .blend = 9}, 23}, "arms");
    }
    must(shifted.world.shift_clock(20 + by));
    Observer observer(library);
    for (Tick tick = 21; tick < 120; ++tick) {
      ASSERT_EQ(shifted.advance(tick + by).size(), plain.advance(tick).size());
      ASSERT_EQ(observer.observe(shifted.world, tick + by), observer.observe(plain.world, tick));
    }
  }
}

TEST(Libraries, JoinSeveralPacks) {
  const Pack effects = pack_of({clip_with_keys("Walk", 3, {{1, "puff"}})});
  const Library library = must(Library::create({.packs = {{effects, "dust/"}, {puppet_pack()}}}));
  EXPECT_EQ(library.rig().joint_count(), 10);
  EXPECT_EQ(library.find_clip("dust/Walk")->length(), 3);
  EXPECT_NE(
      library.simulation_hash(),
      must(Library::create({.packs = {{effects, "fx/"}, {puppet_pack()}}})).simulation_hash());
  TestScene scene(library);
  scene.apply(Play{{"Idle"}});
  scene.apply(Play{{"dust/Walk", LoopMode::once}}, "effects");
  EXPECT_EQ(scene.advance(7), (Names{"puff@1", "finish@3", "closed@7"}));
  EXPECT_TRUE(scene.sample().property("mood")) << "the nested clip is found in its own pack";
}

TEST(Libraries, NameWhatIsWrong) {
  const Pack& puppet = puppet_pack();
  const auto refused = [&](LibraryDefinition definition, const std::string& cause) {
    definition.packs.insert(definition.packs.begin(), {puppet});
    return fails_with(Library::create(definition), cause);
  };
  const source::Model stick{.joints = {{"stick"}}};
  source::Clip clash = clip_with_keys("clash", 1);
  clash.properties = {track_of("glow", {{0, true}})};
  EXPECT_TRUE(fails_with(Library::create({}), "no packs"));
  EXPECT_TRUE(
      refused({.packs = {{puppet}}}, "two clips are named \"Walk\"; give the pack a prefix"));
  EXPECT_TRUE(refused({.packs = {{must(bake(stick)).pack}}}, "pack 2 was baked for another rig"));
  EXPECT_TRUE(
      refused({.packs = {{must(bake(stick, {.tick_rate = 30})).pack}}}, "30 ticks a second"));
  EXPECT_TRUE(refused({.packs = {{pack_of({clash})}}}, "\"glow\" is a boolean in clip \"clash\""));
  EXPECT_TRUE(
      refused({.masks = {{"all", JointMask(must(bake(stick)).pack.rig())}}}, "another rig"));
  EXPECT_TRUE(refused({.chains = {{"combo", {{"Kick"}}}}},
                      "chain \"combo\": there is no clip named \"Kick\""));
  EXPECT_TRUE(refused({.chains = {{"combo"}}}, "must have from 1"));
  EXPECT_TRUE(refused({.next = {{"Walk", {"Kick"}}}}, "what follows \"Walk\""));
  EXPECT_TRUE(refused({.machines = {{"m"}}}, "no states"));
  EXPECT_TRUE(refused({.machines = {{"m", {{"a", {}, {{"b"}}}}}}}, "no state named \"b\""));
  EXPECT_TRUE(
      refused({.machines = {{"m", {{"a", {}, {{"a", {{"x"}}}}}}}}}, "no parameter named \"x\""));

  const Library library = puppet_library(puppet);
  EXPECT_TRUE(fails_with(must(World::create({.tick_rate = 30})).spawn(library), "baked for 60"));
  EXPECT_TRUE(
      fails_with(TestScene(library).world.spawn(puppet_library(puppet)), "another library named"));
}

}  // namespace
}  // namespace tactus::test
