#include <cmath>
#include <numbers>

#include "pack/format/container.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

using source::PropertyTrack;

source::Clip setting(const std::string& name, double length, std::vector<PropertyTrack> tracks) {
  return {.name = name, .properties = std::move(tracks), .length = seconds(length)};
}

PropertyTrack updated(PropertyTrack track, PropertyTrack::Update update) {
  track.update = update;
  return track;
}

Library door() {
  return library_of({
      setting("RESET", 0, {track_of("x", {{0, -1.0}})}),
      setting("open", 10, {track_of("x", {{0, 0.0}, {10, 10.0}}), track_of("y", {{0, 5.0}})}),
      setting("still", 10, {track_of("x", {{0, 20.0}})}),
      setting("frames", 10,
              {updated(track_of("x", {{2, 7.0}, {6, 8.0}}), PropertyTrack::Update::discrete)}),
      setting("slam", 10,
              {updated(track_of("x", {{4, 0.0}, {8, 2.0}}), PropertyTrack::Update::capture)}),
      setting("nothing", 10, {}),
  });
}

TEST(Properties, StartFromTheResetClipAndFollowTheClock) {
  TestScene scene(door());
  EXPECT_EQ(scene.real("x"), -1);
  EXPECT_EQ(scene.real("y"), std::nullopt);
  scene.apply(Play{{"open"}});
  scene.advance(13);
  ASSERT_EQ(scene.sample().properties().size(), 2);
  EXPECT_EQ(scene.sample().properties()[0].name, "x");
  EXPECT_EQ(scene.real("x"), 3);
}

TEST(Properties, AreLeftBehindInTheSavedState) {
  TestScene scene(door());
  scene.apply(Play{{"open", LoopMode::once}});
  scene.advance(20);
  scene.apply(Play{{"still"}});
  scene.apply(Play{{"nothing"}});

  TestScene loaded(door());
  must(loaded.world.load(scene.save()));
  EXPECT_EQ(loaded.real("x"), 20);
  EXPECT_EQ(loaded.real("y"), 5);
  loaded.apply(Stop{.reset = true});
  EXPECT_EQ(loaded.real("x"), -1);
  EXPECT_EQ(loaded.real("y"), std::nullopt);
}

TEST(Properties, GoBackToTheResetClipIfTheControllerDoesNotKeepThem) {
  TestScene scene(door());
  scene.apply(Configure{.blend_out = 4, .keeps_properties = false});
  scene.apply(Play{{"open", LoopMode::once}});
  scene.advance(12);
  EXPECT_EQ(scene.real("x"), 4.5);
  scene.advance(14);
  EXPECT_EQ(scene.real("x"), -1);
  scene.apply(Configure());
  scene.apply(Play{{"nothing"}});
  EXPECT_EQ(scene.real("x"), -1);
}

TEST(Properties, CrossFadeAndWhatTheNewClipLeavesAloneStays) {
  TestScene scene(door());
  scene.apply(Play{{"open"}});
  scene.apply(Play{{.clip = "still", .blend = 4}});
  scene.advance(2);
  EXPECT_EQ(scene.real("x"), 11);
  EXPECT_EQ(scene.real("y"), 5);
  scene.advance(9);
  EXPECT_EQ(scene.real("x"), 20);
  EXPECT_EQ(scene.real("y"), 5);
}

TEST(Properties, AreLeftAsTheyWereInTheMiddleOfAFadeOrACapture) {
  TestScene fading(door());
  fading.apply(Play{{.clip = "still", .fade_in = 16}});
  fading.advance(2);
  fading.apply(Stop{2});
  fading.advance(9);
  EXPECT_EQ(fading.real("x"), -1 + 21.0 / 4);

  const std::array captures{Capture{"x", Fixed(8)}};
  for (const Tick tick : {1, 11}) {
    TestScene capturing(door());
    capturing.apply(Play{.cue = {"slam"}, .captures = captures});
    capturing.advance(tick);
    const std::optional<double> shown = capturing.real("x");
    capturing.apply(Stop());
    must(capturing.world.load(capturing.save()));
    EXPECT_EQ(capturing.real("x"), shown);
  }
}

TEST(Properties, OfAOneShotReturnToTheControllerBelow) {
  TestScene scene(door());
  scene.apply(Play{{"still"}});
  scene.apply(Play{{.clip = "open", .loop = LoopMode::once, .fade_in = 4, .fade_out = 4}}, "top");
  const std::vector<std::pair<Tick, double>> expected{{0, 20},  {2, 11},  {4, 4},
                                                      {10, 10}, {12, 15}, {14, 20}};
  for (const auto& [tick, x] : expected) {
    scene.advance(tick);
    EXPECT_EQ(scene.real("x"), x) << tick;
  }
}

TEST(Properties, FollowAControllersWeightAndMixing) {
  TestScene scene(door());
  scene.apply(Play{{"still"}});
  scene.apply(Play{{"open"}}, "top");
  scene.advance(4);
  const auto with = [&](Mixing mixing) {
    scene.apply(Configure{.weight = Fixed::ratio(1, 2), .mixing = mixing}, "top");
    return scene.real("x");
  };
  EXPECT_EQ(with(Mixing::replace), 12);
  EXPECT_EQ(with(Mixing::add), 22.5);
  EXPECT_EQ(with(Mixing::add_motion), 22);
}

TEST(Properties, AnglesAndRotationsBlendTheShorterWay) {
  const auto facing = [](const std::string& name, double angle) {
    const source::Quaternion rotation{{0, 0, std::sin(angle / 2), std::cos(angle / 2)}};
    source::Clip clip =
        setting(name, 1, {track_of("angle", {{0, angle}}), track_of("turn", {{0, rotation}})});
    clip.properties[0].interpolation = PropertyTrack::Interpolation::linear_angle;
    return clip;
  };
  TestScene scene(library_of({facing("left", 3), facing("right", -3), facing("nudge", 0.5)}));
  const auto turn = [&] {
    return to_double(
        in_plane({.rotation = std::get<Quat>(*scene.sample().property("turn"))}).angle);
  };
  scene.apply(Play{{"left"}});
  scene.apply(Play{{.clip = "right", .blend = 4}});
  scene.advance(1);
  const double quarter_way = 3 + (2 * std::numbers::pi - 6) / 4;
  EXPECT_NEAR(*scene.real("angle"), quarter_way, 1e-4);
  EXPECT_NEAR(turn(), quarter_way, 1e-4);
  scene.apply(Configure{.weight = -1, .mixing = Mixing::add}, "top");
  scene.apply(Play{{"nudge"}}, "top");
  EXPECT_NEAR(turn(), quarter_way - 0.5, 1e-4);
}

TEST(Properties, DiscreteOnesAreTheLastKeyAndNeverBlend) {
  TestScene scene(door());
  scene.apply(Play{{"still"}});
  scene.apply(Play{{.clip = "frames", .blend = 8}});
  const std::vector<std::pair<Tick, double>> expected{{1, 20}, {2, 7}, {5, 7}, {6, 8}};
  for (const auto& [tick, x] : expected) {
    scene.advance(tick);
    EXPECT_EQ(scene.real("x"), x) << tick;
  }
  scene.apply(Seek{3});
  EXPECT_EQ(scene.real("x"), 7);
}

TEST(Properties, ACaptureStartsFromTheValueInThePlayOrElseFromWhatWasShowing) {
  TestScene scene(door());
  const std::array captures{Capture{"x", Fixed(8)}};
  scene.apply(Play{.cue = {"slam"}, .captures = captures});
  scene.advance(1);
  TestScene loaded(door());
  must(loaded.world.load(scene.save()));
  EXPECT_EQ(loaded.real("x"), 6);
  loaded.advance(6);
  EXPECT_EQ(loaded.real("x"), 1);
  loaded.advance(11);
  EXPECT_EQ(loaded.real("x"), 0) << "only the first lap captures";

  scene.apply(Play{{"still"}});
  scene.apply(Play{{"slam"}});
  scene.advance(2);
  EXPECT_EQ(scene.real("x"), 15);
  const std::array wrong{Capture{"x", true}};
  EXPECT_TRUE(
      fails_with(scene.world.apply(scene.entity, "base", Play{.cue = {"slam"}, .captures = wrong}),
                 "is a real number, but its captured value is a boolean"));
}

TEST(TakeOver, DropsACaptureWhosePropertyHasGone) {
  TestScene scene(door());
  const std::array captures{Capture{"x", Fixed(8)}};
  scene.apply(Play{.cue = {"slam"}, .captures = captures});
  scene.advance(1);
  World next = must(World::create());
  must(next.add_library(library_of({setting("slam", 10, {})})));
  must(next.take_over_from(scene.world));
  scene.world = std::move(next);
  EXPECT_EQ(scene.status().clip, "slam");
}

TEST(TakeOver, DropsOnlyTheHandlersCommandsThatNameWhatHasGone) {
  TestScene scene(library_of({clip_with_keys("kept", 10, {{2, "key"}}), setting("gone", 10, {})}));
  scene.react = [&](const Event& event) {
    must(scene.world.apply(event.entity, "arms", Play{{"gone"}}));
    must(scene.world.apply(event.entity, "legs", Play{{"kept"}}));
  };
  scene.apply(Play{{"kept"}});
  scene.advance(2);
  World next = must(World::create());
  must(next.add_library(library_of({clip_with_keys("kept", 10, {{2, "key"}})})));
  must(next.take_over_from(scene.world));
  scene.world = std::move(next);
  scene.advance(3);
  EXPECT_EQ(scene.status("legs").clip, "kept");
}

TEST(Properties, WrapRoundTheSeamOnlyInALoop) {
  PropertyTrack track = track_of("x", {{2, 0.0}, {6, 6.0}});
  track.wraps = true;
  TestScene scene(library_of({setting("clip", 8, {track})}));
  scene.apply(Play{{"clip", LoopMode::loop}});
  EXPECT_EQ(scene.real("x"), 3);
  scene.apply(Play{{"clip", LoopMode::loop, -1}});
  EXPECT_EQ(scene.real("x"), 3) << "at the very end";
  scene.apply(Play{{"clip", LoopMode::hold}});
  EXPECT_EQ(scene.real("x"), 0);
}

TEST(Properties, ADiscreteKeyCarriesOverTheSeamButNotIntoTheFirstLap) {
  PropertyTrack track =
      updated(track_of("x", {{2, 1.0}, {6, 6.0}}), PropertyTrack::Update::discrete);
  track.wraps = true;
  TestScene scene(library_of({setting("clip", 8, {track})}));
  scene.apply(Play{{"clip", LoopMode::loop}});
  EXPECT_EQ(scene.real("x"), std::nullopt);
  scene.advance(9);
  EXPECT_EQ(scene.real("x"), 6);
}

Library nesting_library() {
  source::Clip lamp = clip_with_keys("lamp", 4, {{0, "on"}, {3, "off"}});
  lamp.properties = {track_of("light", {{0, 0.0}, {4, 4.0}})};
  lamp.sounds = {{seconds(1), "hum", seconds(50)}};
  source::Clip room = clip_with_keys("room", 20, {{6, "own"}});
  room.properties = {track_of("light", {{0, -1.0}})};
  room.nested = {
      {"ceiling", {{seconds(9), ""}, {seconds(2), "lamp"}, {seconds(12), "lamp", LoopMode::once}}}};
  source::Clip house = clip_with_keys("house", 30);
  house.nested = {{"upstairs", {{seconds(1), "room", LoopMode::hold}}}};
  return library_of({house, room, lamp});
}

TEST(NestedClips, TakeTheirPlayheadFromTheParent) {
  TestScene scene(nesting_library());
  scene.apply(Play{{"house"}});
  const std::vector<std::pair<int, double>> expected{{2, -1}, {4, 1}, {8, 1},  {10, -1},
                                                     {15, 2}, {5, 2}, {18, -1}};
  for (const auto& [position, light] : expected) {
    scene.apply(Seek{position});
    EXPECT_EQ(scene.real("light"), light) << position;
  }
}

TEST(NestedClips, FireTheirEventsWithAPath) {
  TestScene scene(nesting_library());
  scene.apply(Play{{"house"}});
  EXPECT_EQ(scene.advance(29), (Names{"on@3", "hum@4", "off@6", "own@7", "on@7", "hum@8", "off@10",
                                      "on@13", "hum@14", "off@16"}));
  EXPECT_EQ(scene.events[0].path, "upstairs/room/ceiling/lamp");
  EXPECT_EQ(scene.events[3].path, "upstairs/room");
  EXPECT_NE(scene.events[0].id(), scene.events[4].id());

  scene.apply(Seek{9});
  ASSERT_EQ(scene.sample().sounds().size(), 2);
  EXPECT_EQ(scene.sample().sounds()[0].remaining, 1) << "cut off with the clip that plays it";
}

TEST(NestedClips, DoNotStartALapThatIsCutOff) {
  source::Clip parent = clip_with_keys("parent", 18);
  parent.nested = {{"feet", {{0, "child"}, {seconds(6), "child"}}}};
  TestScene scene(library_of({parent, clip_with_keys("child", 6, {{0, "step"}})}));
  scene.apply(Play{{"parent"}});
  EXPECT_EQ(scene.advance(18), (Names{"step@6", "step@12", "loop@18", "step@18"}));
}

TEST(Sounds, AreSpansThatCanBeAskedForAnywhere) {
  source::Clip clip = clip_with_keys("song", 20);
  clip.sounds = {{seconds(15), "bell", seconds(10), seconds(100), {0.5}}};
  TestScene scene(library_of({clip}));
  const auto position = [&] {
    const std::span<const PlayingSound> sounds = scene.sample().sounds();
    return sounds.empty() ? Fixed(-1) : sounds[0].position;
  };
  scene.apply(Play{{"song", LoopMode::loop, 2}});
  EXPECT_EQ(position(), -1);
  EXPECT_EQ(scene.apply(Seek{18}), Names());
  EXPECT_EQ(position(), 103);
  EXPECT_EQ(scene.sample().sounds()[0].speed, 2);
  EXPECT_EQ(scene.sample().sounds()[0].arguments.size(), 1);
  scene.advance(2);
  EXPECT_EQ(position(), 107) << "it rings on past the seam";
  EXPECT_EQ(scene.advance(9), Names{"bell@9"});
  EXPECT_TRUE(scene.events.back().cosmetic);
  scene.apply(Stop{10});
  EXPECT_EQ(position(), -1);
}

TEST(TrackSections, RoundTripAndALieIsRefusedOrPlaysSafely) {
  const std::vector<std::byte> bytes = puppet_pack().to_bytes();
  EXPECT_EQ(must(Pack::from_bytes(bytes)).to_bytes(), bytes);

  Random random(3);
  int accepted = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::vector<detail::Section> sections;
    for (const detail::SectionView& view : must(detail::read_container(bytes))) {
      sections.push_back({view.kind, {view.payload.begin(), view.payload.end()}});
    }
    detail::Bytes& payload = sections.at(3 + 2 * random.below(7)).payload;
    payload[random.below(payload.size())] =
        static_cast<std::byte>(random.bits() >> (56 + random.below(8)));
    const Result<Library> library =
        Pack::from_bytes(write_container(sections)).and_then([](const Pack& pack) {
          return Library::create({.packs = {{pack}}});
        });
    if (!library) {
      continue;
    }
    ++accepted;
    TestScene scene(*library);
    for (const Clip& clip : puppet_pack().clips()) {
      scene.apply(Play{{.clip = clip.name(), .rate = Fixed::ratio(7, 3)}}, clip.name());
    }
    for (Tick tick = 1; tick < 9; ++tick) {
      scene.advance(tick);
      scene.sample().properties();
      scene.sample().sounds();
    }
  }
  EXPECT_GT(accepted, 300);
  EXPECT_LT(accepted, 1300);
}

}  // namespace
}  // namespace tactus::test
