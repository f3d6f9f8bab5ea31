// Baked curves against a plain evaluator of their source, in doubles.

#include <cmath>
#include <numbers>

#include "pack/clip_data.hpp"
#include "support/random.hpp"
#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

using source::PropertyTrack;
using How = PropertyTrack::Interpolation;

constexpr double whole_turn = 2 * std::numbers::pi;

struct PlainKey {
  double time = 0;
  double value = 0;
  const source::PropertyKey* source = nullptr;
};

double mix(double from, double to, double t) {
  return from + (to - from) * t;
}

double eased(const source::KeyEasing& easing, double t) {
  if (easing.curve == Easing::sine) {
    return std::sin(t * std::numbers::pi / 2);
  }
  if (easing.power == 0) {
    return 0;
  }
  if (easing.end == EaseEnd::in_out) {
    return t < 0.5 ? std::pow(2 * t, easing.power) / 2 : 1 - std::pow(2 - 2 * t, easing.power) / 2;
  }
  return easing.end == EaseEnd::in ? std::pow(t, easing.power) : 1 - std::pow(1 - t, easing.power);
}

/// Barry and Goldman's pyramid. A missing neighbour repeats the end.
double catmull_rom(const std::array<PlainKey, 4>& keys, double time) {
  const auto between = [&](double from, double to, std::size_t first, std::size_t last) {
    const double span = keys[last].time - keys[first].time;
    return span == 0 ? from : mix(from, to, (time - keys[first].time) / span);
  };
  const double a = between(keys[0].value, keys[1].value, 0, 1);
  const double b = between(keys[1].value, keys[2].value, 1, 2);
  const double c = between(keys[2].value, keys[3].value, 2, 3);
  return between(between(a, b, 0, 2), between(b, c, 1, 3), 1, 2);
}

double bezier(const PlainKey& from, const PlainKey& to, double time) {
  const auto cubic = [](double a, double b, double c, double d, double t) {
    return mix(mix(mix(a, b, t), mix(b, c, t), t), mix(mix(b, c, t), mix(c, d, t), t), t);
  };
  const source::Handle& out = from.source->out_handle;
  const source::Handle& in = to.source->in_handle;
  const double out_time = std::clamp(from.time + out.seconds * 60, from.time, to.time);
  const double in_time = std::clamp(to.time + in.seconds * 60, from.time, to.time);
  double low = 0;
  double high = 1;
  while (high - low > 1e-12) {
    const double middle = (low + high) / 2;
    (cubic(from.time, out_time, in_time, to.time, middle) < time ? low : high) = middle;
  }
  return cubic(from.value, from.value + out.value, to.value + in.value, to.value, low);
}

/// A loop is five laps of keys in a row, read in the middle one.
double evaluate(const PropertyTrack& track, double lap, double time) {
  std::vector<PlainKey> keys;
  for (const double shift : lap != 0 ? std::vector{-2, -1, 0, 1, 2} : std::vector{0}) {
    for (const source::PropertyKey& key : track.keys) {
      keys.push_back({key.time * 60 + shift * lap, std::get<double>(key.value), &key});
    }
  }
  std::ranges::sort(keys, {}, &PlainKey::time);
  const How how = track.interpolation;
  for (std::size_t key = 1;
       key < keys.size() && (how == How::linear_angle || how == How::cubic_angle); ++key) {
    keys[key].value =
        keys[key - 1].value + std::remainder(keys[key].value - keys[key - 1].value, whole_turn);
  }
  std::size_t key = 0;
  while (key + 1 < keys.size() && keys[key + 1].time <= time + 1e-9) {
    ++key;
  }
  if (how == How::nearest || time <= keys[0].time || key + 1 == keys.size()) {
    return keys[key].value;
  }
  const PlainKey& from = keys[key];
  const PlainKey& to = keys[key + 1];
  if (how == How::bezier) {
    return bezier(from, to, time);
  }
  const double t =
      eased(from.source->easing, std::max(time - from.time, 0.0) / (to.time - from.time));
  if (how == How::linear || how == How::linear_angle) {
    return mix(from.value, to.value, t);
  }
  return catmull_rom(
      {keys[std::max<std::size_t>(key, 1) - 1], from, to, keys[std::min(key + 2, keys.size() - 1)]},
      mix(from.time, to.time, t));
}

PropertyTrack random_track(Random& random, How how) {
  PropertyTrack track{"x", {}, how, {}, random.below(2) == 0};
  const bool is_even = random.below(2) == 0;
  double value = 0;
  for (std::uint64_t quarters = 2 * random.below(6); quarters < 96;
       quarters += is_even ? 8 : 2 + random.below(60)) {
    const double tick = static_cast<double>(quarters) / 4;
    value = random.below(3) == 0 ? value : random.between(-8, 8);
    source::PropertyKey key{seconds(tick), value};
    const std::array<source::KeyEasing, 4> easings{
        {{},
         {Easing::sine, EaseEnd::out},
         {.power = 0},
         {.end = static_cast<EaseEnd>(random.below(3)), .power = 2.5}}};
    key.easing = easings.at(random.below(2) * random.below(4));
    key.in_handle = {random.between(-0.02, 0.002), random.between(-2, 2)};
    key.out_handle = {random.between(-0.002, 0.02), random.between(-2, 2)};
    track.keys.insert(track.keys.begin() + static_cast<int>(random.below(track.keys.size() + 1)),
                      key);
  }
  return track;
}

Pack pack_with(const PropertyTrack& track) {
  return pack_of({{.name = "clip", .properties = {track}, .length = seconds(24)}});
}

const detail::PropertyCurve& curve_in(const Pack& pack) {
  return pack.clips()[0].data().tracks.properties[0];
}

TEST(Curves, FollowTheirSourceWithEveryInterpolationEasingAndSeam) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const PropertyTrack track = random_track(random, static_cast<How>(seed % 6));
    const Pack pack = pack_with(track);
    const bool is_angle = curve_in(pack).is_angle;
    for (int eighth = 0; eighth < 24 * 8; ++eighth) {
      for (const int lap : {0, 24}) {
        const double found =
            static_cast<double>(curve_in(pack).at(Fixed(eighth) / 8, lap)[0]) / 65536;
        const double error = found - evaluate(track, track.wraps ? lap : 0, eighth / 8.0);
        ASSERT_LT(std::abs(is_angle ? std::remainder(error, whole_turn) : error), 2e-3)
            << "seed " << seed << ", tick " << eighth / 8.0 << ", lap " << lap;
      }
    }
  }
}

TEST(Curves, OnOnesTwosOrFoursAreFoundOnAGridAndStoreNoRepeats) {
  for (const double frame_rate : {60.0, 24.0, 14.0}) {
    for (const int hold : {1, 2, 4}) {
      PropertyTrack track{"frame", {}, How::nearest};
      for (std::int64_t frame = 0; frame < 200; ++frame) {
        // One drawing is held for twice as long.
        track.keys.push_back(
            {static_cast<double>(frame) / frame_rate, frame / hold == 3 ? 2 : frame / hold});
      }
      const Pack pack = pack_of({{.name = "clip", .properties = {track}}});
      const detail::PropertyCurve& curve = curve_in(pack);
      EXPECT_TRUE(curve.keys.times.is_on_grid()) << frame_rate << ", " << hold;
      EXPECT_EQ(curve.keys.values.size(), 200 / hold - 1);
      EXPECT_LT(pack.clips()[0].byte_size(), 200 + 8 * 200 / hold);
      for (const source::PropertyKey& key : track.keys) {
        const Fixed just_after = to_fixed(key.time * 60) + Fixed::from_raw(2);
        ASSERT_EQ(curve.at(just_after, 0)[0], std::get<std::int64_t>(key.value));
        ASSERT_EQ(curve.at(just_after + to_fixed(59 / frame_rate), 0)[0],
                  std::get<std::int64_t>(key.value));
      }
    }
  }
}

TEST(Curves, ThatAreOnlyNearlyEvenNeedNoSearchEither) {
  PropertyTrack track{"x"};
  for (int frame = 0; frame < 400; frame += frame % 5 == 0 ? 2 : 3) {
    track.keys.push_back({std::round(frame / 24.0 * 1e4) / 1e4, static_cast<double>(frame)});
  }
  const Pack pack = pack_of({{.name = "clip", .properties = {track}}});
  EXPECT_EQ(curve_in(pack).keys.times.max_comparisons(), 1);
  for (int tick = 0; tick < 990; ++tick) {
    ASSERT_NEAR(static_cast<double>(curve_in(pack).at(tick, 0)[0]) / 65536, tick * 0.4, 2e-3);
  }
}

TEST(Curves, OfIntegersAreExactIn64Bits) {
  const std::int64_t large = (std::int64_t{1} << 62) + 2;
  const Pack pack = pack_with(track_of("count", {{0, -large}, {3, large}, {6, large + 3}}));
  EXPECT_EQ(curve_in(pack).at(1, 0)[0], -large / 3);
  EXPECT_EQ(curve_in(pack).at(3, 0)[0], large);
  EXPECT_EQ(curve_in(pack).at(4, 0)[0], large + 1);

  PropertyTrack smooth =
      track_of("count", {{0, std::int64_t{0}}, {4, std::int64_t{1000}}, {8, std::int64_t{2000}}});
  smooth.interpolation = How::cubic;
  EXPECT_EQ(curve_in(pack_with(smooth)).at(2, 0)[0], 375);
}

TEST(Curves, OfRotationsTakeTheShorterArc) {
  const auto about_z = [](double angle) {
    return source::Quaternion{{0, 0, std::sin(angle / 2), std::cos(angle / 2)}};
  };
  PropertyTrack track = track_of(
      "turn",
      {{0, about_z(0)}, {8, about_z(whole_turn - 1)}, {16, about_z(-2)}, {24, about_z(-3)}});
  for (const How how : {How::linear, How::cubic}) {
    track.interpolation = how;
    const Quat found = detail::to_quat(curve_in(pack_with(track)).at(12, 0));
    EXPECT_NEAR(std::remainder(2 * std::atan2(to_double(found.z), to_double(found.w)), whole_turn),
                -1.5, 1e-4);
    EXPECT_NEAR(to_double(dot(found, found)), 1, 1e-4);
  }
}

TEST(Curves, JumpWhereTwoKeysShareATime) {
  const Pack pack = pack_with(track_of("x", {{0, 0.0}, {4.001, 4.0}, {4.001, 10.0}, {8, 14.0}}));
  EXPECT_EQ(curve_in(pack).at(3, 0)[0], Fixed(3).raw());
  EXPECT_EQ(curve_in(pack).at(4, 0)[0], Fixed(10).raw());
}

TEST(Tracks, ThatCannotBeBakedAreNamed) {
  const auto refused = [](source::Clip clip, const std::string& cause) {
    clip.name = "bad";
    return fails_with(bake({.clips = {std::move(clip)}}), "clip \"bad\": " + cause);
  };
  PropertyTrack angle = track_of("x", {{0, true}});
  angle.interpolation = How::cubic_angle;
  EXPECT_TRUE(refused({.properties = {{"x"}}}, "property \"x\": it has no keys"));
  EXPECT_TRUE(refused({.properties = {track_of("x", {{0, 1.0}, {1, true}})}},
                      "property \"x\": one key is a real number, and another a boolean"));
  EXPECT_TRUE(
      refused({.properties = {track_of("x", {{0, NAN * 1.0}})}}, "property \"x\": it holds nan"));
  EXPECT_TRUE(refused({.properties = {angle}}, "property \"x\": angles and Bezier"));
  EXPECT_TRUE(refused({.events = {{1e12, "late"}}}, "it has a key at"));
  EXPECT_TRUE(
      refused({.events = {{0, "puff", {}, true, "undo"}}}, "event \"puff\": a cosmetic event"));
  EXPECT_TRUE(refused({.sounds = {{0, "hum", -1}}}, "sound \"hum\": its length"));
  EXPECT_TRUE(refused({.nested = {{"child", {{0, "gone"}}}}},
                      "nested track \"child\": there is no clip named \"gone\""));
  EXPECT_TRUE(refused({.root_motion = {track_of("", {{0, 1.0}})}},
                      "the root motion's position: it must be"));
  EXPECT_TRUE(refused({.length = -1}, "its length is -1"));
}

TEST(Tracks, ThatNestInACycleOrWithoutEndAreRefused) {
  const auto nesting = [](const std::string& name, const std::string& child) {
    return source::Clip{.name = name, .nested = {{"track", {{0, child}}}}, .length = 1e6};
  };
  EXPECT_TRUE(fails_with(bake({.clips = {nesting("a", "b"), nesting("b", "c"), nesting("c", "a")}}),
                         "clip \"a\": its nested clips form a cycle"));
  EXPECT_TRUE(
      fails_with(bake({.clips = {nesting("a", "tick"), clip_with_keys("tick", 1, {{0, "tock"}})}}),
                 "more than 65536 events"));
  source::Model deep{.clips = {clip_with_keys("0", 1)}};
  for (int level = 1; level < 70; ++level) {
    deep.clips.push_back(nesting(std::to_string(level), std::to_string(level - 1)));
  }
  EXPECT_TRUE(fails_with(bake(deep), "more than 64 clips at once"));
}

}  // namespace
}  // namespace tactus::test
