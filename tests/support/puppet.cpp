#include "support/puppet.hpp"

#include <cmath>

#include "support/test_scene.hpp"

namespace tactus::test {
namespace {

using source::Channel;
using source::Vector;
using Property = source::PropertyTrack;

enum Joint : std::size_t { root, hips, leg, foot, chest, arm, hand, sword, head, tail };

/// Turns about an axis from one angle to another and back.
source::Track swing(Joint joint, std::size_t axis, double ticks, double from, double to) {
  source::Track track{Channel::rotation, joint};
  track.times = {0, seconds(ticks / 2), seconds(ticks)};
  for (const double angle : {from, to, from}) {
    source::Rotation rotation{0, 0, 0, std::cos(angle / 2)};
    rotation.at(axis) = std::sin(angle / 2);
    track.values.insert(track.values.end(), rotation.begin(), rotation.end());
  }
  return track;
}

source::Quaternion yaw(double angle) {
  return {{0, std::sin(angle / 2), 0, std::cos(angle / 2)}};
}

source::Clip walk() {
  source::Clip clip = clip_with_keys("Walk", 40, {{0, "left"}, {20, "right"}, {40, "end"}});
  clip.tracks = {swing(leg, 0, 40, -0.5, 0.5), swing(arm, 0, 40, 0.4, -0.4),
                 swing(tail, 1, 40, 0, 1)};
  clip.sounds = {{seconds(10), "step", seconds(6)}, {seconds(30), "step", seconds(16)}};
  clip.root_motion = {.position = track_of("", {{0, Vector{}}, {40, Vector{0, 0, 1}}}),
                      .joint = root};
  return clip;
}

source::Clip turn() {
  source::Clip clip = clip_with_keys("Turn", 42.5, {{21.25, "halfway"}});
  clip.tracks = {swing(leg, 0, 42.5, -0.9, 0.9), swing(hips, 1, 42.5, 0, 0.7)};
  clip.tracks.push_back({Channel::translation, hips, {}, {0, 0.3}, {0, 1, 0, 0, 0.8, 0.1}});
  clip.tracks.push_back({Channel::scale, head, {}, {0, 0.3}, {1, 1, 1, 1.5, 1.2, 1}});
  clip.root_motion = {track_of("", {{0, Vector{}}, {42.5, Vector{0.4, 0, 1}}}),
                      track_of("", {{0, yaw(0)}, {42.5, yaw(0.8)}}),
                      track_of("", {{0, Vector{1, 1, 1}}, {42.5, Vector{1.1, 1, 1}}}), root};
  return clip;
}

source::Clip slash() {
  source::Clip clip = clip_with_keys("Slash", 18);
  clip.loop = LoopMode::once;
  clip.tracks = {swing(arm, 2, 18, 0, 2), swing(chest, 1, 18, 0, -0.6)};
  clip.events = {{seconds(3), "arm", {std::int64_t{7}}, false, "disarm", true},
                 {seconds(6), "hit", {2.5, std::string("edge")}},
                 {seconds(7), "sparks", {}, true},
                 {seconds(12), "disarm", {std::int64_t{7}}, false, "arm"}};
  clip.properties = {
      track_of("frame", {{2, std::int64_t{1}}, {4, std::int64_t{2}}, {8, std::int64_t{3}}}),
      track_of("glow", {{6, 1.0}, {18, 0.25}})};
  clip.properties[0].update = Property::Update::discrete;
  clip.properties[1].update = Property::Update::capture;
  return clip;
}

source::Clip blink() {
  source::Clip clip = clip_with_keys("Blink", 7, {{2, "closed"}});
  clip.tracks = {swing(head, 0, 7, 0, 0.3)};
  clip.properties = {track_of("glow", {{1, 0.0}, {3, 2.0}, {6, 1.0}}),
                     track_of("aim", {{0, 3.0}, {7, -3.0}}), track_of("lean", {{0, 0.0}, {7, 5.0}}),
                     track_of("look", {{0, yaw(0)}, {7, yaw(2)}}),
                     track_of("mood", {{0, std::string("calm")}, {4, std::string("cross")}})};
  clip.properties[0].interpolation = Property::Interpolation::cubic;
  clip.properties[0].wraps = true;
  clip.properties[1].interpolation = Property::Interpolation::linear_angle;
  clip.properties[1].keys[0].easing.power = 2.5;
  clip.properties[2].interpolation = Property::Interpolation::bezier;
  clip.properties[2].keys[0].out_handle = {0.1, 4};
  clip.properties[3].keys[0].easing = {Easing::sine, EaseEnd::out};
  return clip;
}

source::Clip idle() {
  source::Clip clip = clip_with_keys("Idle", 33);
  clip.tracks = {swing(chest, 0, 33, 0, 0.1)};
  clip.nested = {{"face", {{seconds(5), "Blink"}, {seconds(25), ""}}}};
  return clip;
}

}  // namespace

source::Model make_puppet() {
  source::Model model;
  model.joints = {{"root"},
                  {"hips", root, {{0, 1, 0}}},
                  {"leg", hips, {{0.1, -0.1, 0}}},
                  {"foot", leg, {{0, -0.9, 0}}},
                  {"chest", hips, {{0, 0.4, 0}}},
                  {"arm", chest, {{0.2, 0.1, 0}}},
                  {"hand", arm, {{0, -0.6, 0}}},
                  {"sword", hand, {{0, 0, 0.1}, {0, 0, 0, 1}, {0.01, 0.01, 0.01}}},
                  {"head", chest, {{0, 0.3, 0}}},
                  {"tail", hips, {{0, 0, -0.2}}}};
  source::Clip guard = clip_with_keys("Guard", 0, {{0, "guard"}});
  guard.tracks = {{Channel::rotation, arm, {}, {0}, {0.5, 0, 0, 1}}};
  source::Clip reset = clip_with_keys("RESET", 0);
  reset.properties = {track_of("glow", {{0, 0.5}})};
  model.clips = {walk(), turn(), slash(), blink(), idle(), guard, reset};
  return model;
}

const Pack& puppet_pack() {
  static const Pack pack = must(bake(make_puppet())).pack;
  return pack;
}

}  // namespace tactus::test
