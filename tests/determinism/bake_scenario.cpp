// Bakes seeded models and samples seeded Godot curves, and compares checksums with the committed
// ones. Doubles are hashed whole, since a pack rounds most differences away and not all.

#include <bit>
#include <iomanip>
#include <sstream>

#include "determinism/compare_checksums.hpp"
#include "source/repeatable_math.hpp"
#include "support/must.hpp"
#include "support/random.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test {
namespace {

using godot::TrackCurve;
using source::PropertyTrack;

constexpr double clip_seconds = 0.7;

class Checksum {
 public:
  void add(double number) { hash_ = hash_combine(hash_, std::bit_cast<std::uint64_t>(number)); }

  void add(std::span<const double> numbers) {
    for (const double number : numbers) {
      add(number);
    }
  }

  void add(const std::vector<source::PropertyKey>& keys) {
    for (const source::PropertyKey& key : keys) {
      add(key.time);
      add(source::reals_of(key.value));
    }
  }

  void add(const Pack& pack) { hash_ = hash_bytes(pack.to_bytes(), hash_); }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

class Inputs {
 public:
  explicit Inputs(std::uint64_t seed) : random_(seed) {}

  double real(double reach) { return random_.between(-reach, reach); }
  source::Vector vector(double reach) { return {real(reach), real(reach), real(reach)}; }
  source::Vector scale() { return {1 + real(0.3), 1 + real(0.3), 1 + real(0.3)}; }
  source::Rotation rotation() { return {real(1), real(1), real(1), 1.5 + real(1)}; }

  std::vector<double> times() {
    std::vector<double> times;
    double time = 0.05 + real(0.05);
    while (time < clip_seconds) {
      times.push_back(time);
      time += 0.15 + real(0.1);
    }
    return times;
  }

  source::Track joint_track(std::size_t joint, source::Channel channel, source::Interpolation how) {
    source::Track track{channel, joint, how, times()};
    const auto append = [&](const auto& numbers) {
      track.values.insert(track.values.end(), numbers.begin(), numbers.end());
    };
    for (std::size_t key = 0; key < track.times.size(); ++key) {
      if (channel == source::Channel::rotation) {
        append(rotation());
      } else {
        append(channel == source::Channel::scale ? scale() : vector(0.4));
      }
    }
    while (how == source::Interpolation::cubic && track.in_tangents.size() < track.values.size()) {
      track.in_tangents.push_back(real(2));
      track.out_tangents.push_back(real(2));
    }
    return track;
  }

  template <typename MakeValue>
  PropertyTrack property(PropertyTrack::Interpolation how, MakeValue make_value) {
    PropertyTrack track{"property " + std::to_string(++properties_), {}, how};
    track.wraps = random_.below(2) == 0;
    for (const double time : times()) {
      track.keys.push_back({time,
                            make_value(),
                            {.power = 2 + real(1.5)},
                            {real(0.1) - 0.1, real(2)},
                            {real(0.1) + 0.1, real(2)}});
    }
    return track;
  }

  TrackCurve curve(TrackCurve::Kind kind, TrackCurve::Interpolation how, TrackCurve::Ends ends) {
    constexpr std::array transitions{1.0, 1.0, 0.0, 0.3, 2.5, -2.0, -0.75};
    TrackCurve curve{kind, how, ends, clip_seconds};
    for (const double time : times()) {
      curve.keys.push_back({time,
                            {real(4), real(4), real(4), real(4)},
                            transitions[random_.below(transitions.size())],
                            {real(0.1) - 0.1, real(2)},
                            {real(0.1) + 0.1, real(2)}});
    }
    return curve;
  }

 private:
  Random random_;
  int properties_ = 0;
};

std::uint64_t functions_checksum() {
  Inputs inputs(1);
  Checksum sum;
  for (int trial = 0; trial < 2000; ++trial) {
    const auto [x, y, z] = inputs.vector(1);
    sum.add(std::array{repeatable::sin(20 * x), repeatable::cos(20 * y), repeatable::atan2(y, x),
                       repeatable::acos(z), repeatable::log2(x + 1.5),
                       repeatable::pow(y + 1, z + 2)});
  }
  return sum.value();
}

source::Model rig_with_clips() {
  Inputs inputs(2);
  source::Model model;
  for (std::size_t joint = 0; joint < 6; ++joint) {
    model.joints.push_back({"joint " + std::to_string(joint),
                            joint == 0 ? std::nullopt : std::optional((joint - 1) / 2),
                            {inputs.vector(0.5), inputs.rotation(), inputs.scale()}});
  }
  using enum source::Interpolation;
  for (const source::Interpolation how : {step, linear, cubic}) {
    source::Clip clip{.name = "clip " + std::to_string(model.clips.size())};
    for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
      using enum source::Channel;
      for (const source::Channel channel : {translation, rotation, scale}) {
        clip.tracks.push_back(inputs.joint_track(joint, channel, how));
      }
    }
    model.clips.push_back(std::move(clip));
  }
  return model;
}

source::Clip clip_of_properties() {
  Inputs inputs(3);
  source::Clip clip{.name = "properties", .length = clip_seconds};
  const auto add = [&](PropertyTrack::Interpolation how, auto make_value) {
    clip.properties.push_back(inputs.property(how, make_value));
  };
  using enum PropertyTrack::Interpolation;
  // In the larger numbers, fixed point holds every bit of a double.
  for (const double reach : {5.0, 1e12}) {
    for (const auto how : {nearest, linear, cubic, linear_angle, cubic_angle, bezier}) {
      add(how, [&] { return inputs.real(reach); });
    }
    for (const auto how : {nearest, linear, cubic}) {
      add(how, [&] { return inputs.vector(reach); });
      add(how, [&] { return static_cast<std::int64_t>(inputs.real(reach)); });
      add(how, [&] { return source::Quaternion{inputs.rotation()}; });
    }
  }
  add(nearest, [&] { return inputs.real(1) < 0; });
  add(nearest, [&] { return std::string(inputs.real(1) < 0 ? "calm" : "fâché"); });
  return clip;
}

source::Clip clip_that_travels() {
  Inputs inputs(4);
  using enum PropertyTrack::Interpolation;
  return {
      .name = "travel",
      .root_motion = {inputs.property(cubic, [&] { return inputs.vector(3); }),
                      inputs.property(cubic, [&] { return source::Quaternion{inputs.rotation()}; }),
                      inputs.property(linear, [&] { return inputs.scale(); })}};
}

std::vector<source::Clip> clips_with_events() {
  Inputs inputs(5);
  source::Clip child{.name = "child", .length = clip_seconds};
  for (const double time : inputs.times()) {
    // Keys at one time keep their order.
    for (const char* name : {"twin b", "twin a", "twin é"}) {
      child.events.push_back({time, name, {inputs.real(100), inputs.vector(1)}});
    }
    child.sounds.push_back({time, "sound", 1 + inputs.real(1), 1 + inputs.real(1)});
  }
  const source::Clip parent{
      .name = "parent", .nested = {{"track", {{0.11, "child"}}}}, .length = 2.3};
  return {child, parent};
}

std::uint64_t pack_checksum(const source::Model& model) {
  Checksum sum;
  for (const int tick_rate : {60, 50}) {
    const Baked baked = must(bake(model, {.tick_rate = tick_rate}));
    sum.add(baked.pack);
    sum.add(baked.rig_size);
    sum.add(baked.errors_mm);
  }
  return sum.value();
}

void add_curve(const TrackCurve& curve, Checksum& sum) {
  for (int tick = 0; tick <= 42; ++tick) {
    sum.add(curve.at(tick / 60.0));
  }
  const godot::Curve values = [&](double seconds) -> source::Value {
    const TrackCurve::Numbers at = curve.at(seconds);
    if (curve.kind == TrackCurve::Kind::rotation) {
      return source::Quaternion{{at[0], at[1], at[2], at[3]}};
    }
    return at[0];
  };
  sum.add(godot::resample(values, std::array{&curve}, 0, 60));
  const godot::Curve flags = [&](double seconds) { return curve.at(seconds)[0] >= 0.5; };
  sum.add(godot::find_flips(flags, curve, 60));
}

std::uint64_t curves_checksum() {
  Inputs inputs(6);
  Checksum sum;
  using Kind = TrackCurve::Kind;
  using enum TrackCurve::Interpolation;
  using enum TrackCurve::Ends;
  for (const TrackCurve::Ends ends : {hold, loop, pingpong}) {
    for (const Kind kind : {Kind::numbers, Kind::angle, Kind::rotation, Kind::basis}) {
      for (const TrackCurve::Interpolation how : {nearest, linear, cubic}) {
        add_curve(inputs.curve(kind, how, ends), sum);
      }
    }
    add_curve(inputs.curve(Kind::numbers, bezier, hold), sum);
  }
  return sum.value();
}

std::uint64_t transforms_checksum() {
  Inputs inputs(7);
  Checksum sum;
  for (int trial = 0; trial < 200; ++trial) {
    std::array<float, 12> numbers{};
    for (float& number : numbers) {
      number = static_cast<float>(inputs.real(2));
    }
    for (const source::Value& part : godot::split_transform_2d(std::span(numbers).first<6>())) {
      sum.add(source::reals_of(part));
    }
    const source::Transform parts = godot::split_transform_3d(numbers);
    sum.add(parts.rotation);
    sum.add(parts.scale);
  }
  return sum.value();
}

std::uint64_t compressed_checksum() {
  // One track, with one packet of 16 keys. Any bits are valid data.
  std::vector<std::uint32_t> page{12, 1, 16, 0xf000'0000};
  Random random(8);
  page.resize(64);
  std::generate(page.begin() + 4, page.end(),
                [&] { return static_cast<std::uint32_t>(random.bits()); });
  Checksum sum;
  using enum godot::CompressedTrack::Kind;
  for (const auto kind : {vector, rotation, blend_shape}) {
    const godot::CompressedTrack track{kind, 0, 120, {-0.3, 0.1, 2}, {1.7, 0.9, 3.3}};
    for (const TrackCurve::Key& key :
         must(unpack_keys(track, std::as_bytes(std::span(page)), 0.1))) {
      sum.add(key.time);
      sum.add(key.numbers);
    }
  }
  return sum.value();
}

std::string run_bakes() {
  std::ostringstream lines;
  const auto add = [&](const std::string& name, std::uint64_t checksum) {
    lines << name << ' ' << std::hex << std::setfill('0') << std::setw(16) << checksum << '\n';
  };
  add("functions", functions_checksum());
  add("joints", pack_checksum(rig_with_clips()));
  add("properties", pack_checksum({.clips = {clip_of_properties()}}));
  add("root_motion", pack_checksum({.clips = {clip_that_travels()}}));
  add("events", pack_checksum({.clips = clips_with_events()}));
  add("godot_curves", curves_checksum());
  add("godot_transforms", transforms_checksum());
  add("godot_compressed_keys", compressed_checksum());
  return lines.str();
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  return tactus::test::compare_checksums(
      argc, argv, "bake-checksums.txt",
      [](const auto& /*folder*/) { return tactus::test::run_bakes(); });
}
