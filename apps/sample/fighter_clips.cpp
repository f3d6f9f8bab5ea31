// The clips of the showcase's duel. Each says where the feet go, and the legs are solved to suit.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "sample/mannequin.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::apps {
namespace {

using source::Rotation;
using source::Vector;

/// Places are in metres from the rest pose. Turns are degrees of pitch, yaw and roll.
struct Stance {
  Vector root{};
  Vector hips{0, -0.08, 0};
  Vector left_foot{0.05, 0, -0.15};
  Vector right_foot{-0.05, 0, 0.15};
  Vector chest{4, 14, 0};
  Vector head{-4, -14, 0};
  Vector left_arm{15, 0, 22};
  Vector left_forearm{-75, 0, 0};
  Vector right_arm{-22, -12, -12};
  Vector right_forearm{-62, 0, 0};
  Vector right_hand{28, 0, 0};
};

struct TimedStance {
  double seconds = 0;
  Stance stance;
};

constexpr double keys_a_second = 30;
constexpr double stride_seconds = 0.4;
constexpr double full_turn = 2 * std::numbers::pi;

Rotation turn_about(std::size_t axis, double radians) {
  Rotation turn{0, 0, 0, std::cos(radians / 2)};
  turn.at(axis) = std::sin(radians / 2);
  return turn;
}

Rotation rotation_from(const Vector& degrees) {
  const Vector radians = source::scaled(degrees, full_turn / 360);
  return source::compose(turn_about(1, radians[1]),
                         source::compose(turn_about(0, radians[0]), turn_about(2, radians[2])));
}

Stance mix_stances(const Stance& from, const Stance& to, double share) {
  Stance mixed;
  for (Vector Stance::*part :
       {&Stance::root, &Stance::hips, &Stance::left_foot, &Stance::right_foot, &Stance::chest,
        &Stance::head, &Stance::left_arm, &Stance::left_forearm, &Stance::right_arm,
        &Stance::right_forearm, &Stance::right_hand}) {
    mixed.*part = source::weighted_sum(1 - share, from.*part, share, to.*part);
  }
  return mixed;
}

/// Eases in and out of each.
Stance stance_among(std::span<const TimedStance> keys, double seconds) {
  while (keys.size() > 2 && keys[1].seconds < seconds) {
    keys = keys.subspan(1);
  }
  const double share = (seconds - keys[0].seconds) / (keys[1].seconds - keys[0].seconds);
  return mix_stances(keys[0].stance, keys[1].stance, share * share * (3 - 2 * share));
}

class StanceRecorder {
 public:
  StanceRecorder(const source::Model& model, std::string name)
      : model_(model), clip_{.name = std::move(name)} {}

  source::Clip record(double seconds, const std::function<Stance(double)>& stance_at) {
    const long spans = std::lround(seconds * keys_a_second);
    for (long key = 0; key <= spans; ++key) {
      time_ = static_cast<double>(key) / keys_a_second;
      add_stance(stance_at(time_));
    }
    return clip_;
  }

 private:
  void add_stance(const Stance& stance) {
    move("root", stance.root);
    move("hips", stance.hips);
    bend_leg(".l", stance.left_foot, stance.hips);
    bend_leg(".r", stance.right_foot, stance.hips);
    turn("chest", rotation_from(stance.chest));
    turn("head", rotation_from(stance.head));
    turn("arm.l", rotation_from(stance.left_arm));
    turn("forearm.l", rotation_from(stance.left_forearm));
    turn("arm.r", rotation_from(stance.right_arm));
    turn("forearm.r", rotation_from(stance.right_forearm));
    turn("hand.r", rotation_from(stance.right_hand));
  }

  /// At rest a leg hangs straight down. The knee bends forwards, and the foot stays level.
  void bend_leg(const std::string& side, const Vector& foot, const Vector& hips) {
    const double thigh = source::length(offset_of("shin" + side));
    const double shin = source::length(offset_of("foot" + side));
    const auto [x, y, z] = source::weighted_sum(1, foot, -1, hips);
    const double down = thigh + shin - y;
    const double reach = std::min(std::hypot(x, down, z), 0.999 * (thigh + shin));
    const auto angle_between = [](double a, double b, double opposite) {
      return std::acos((a * a + b * b - opposite * opposite) / (2 * a * b));
    };
    const double forwards = std::atan2(z, std::hypot(x, down)) + angle_between(thigh, reach, shin);
    const Rotation hip =
        source::compose(turn_about(2, std::atan2(x, down)), turn_about(0, -forwards));
    const Rotation knee = turn_about(0, full_turn / 2 - angle_between(thigh, shin, reach));
    turn("thigh" + side, hip);
    turn("shin" + side, knee);
    turn("foot" + side, source::conjugate(source::compose(hip, knee)));
    move("foot_ik" + side, foot);
  }

  void move(const std::string& joint, const Vector& metres) {
    add_key(source::Channel::translation, joint,
            source::weighted_sum(1, offset_of(joint), 1, metres));
  }

  void turn(const std::string& joint, const Rotation& rotation) {
    add_key(source::Channel::rotation, joint, rotation);
  }

  void add_key(source::Channel channel, const std::string& joint, std::span<const double> value) {
    const std::size_t target = find_joint(model_, joint);
    auto track = std::ranges::find_if(clip_.tracks, [&](const source::Track& other) {
      return other.channel == channel && other.target == target;
    });
    if (track == clip_.tracks.end()) {
      track = clip_.tracks.insert(
          track,
          {.channel = channel, .target = target, .interpolation = source::Interpolation::linear});
    }
    track->times.push_back(time_);
    track->values.insert(track->values.end(), value.begin(), value.end());
  }

  [[nodiscard]] Vector offset_of(const std::string& joint) const {
    return model_.joints[find_joint(model_, joint)].rest.translation;
  }

  const source::Model& model_;
  source::Clip clip_;
  double time_ = 0;
};

Stance guard_at(double seconds) {
  const double bounce = std::sin(full_turn * seconds / (2 * stride_seconds));
  Stance stance;
  stance.hips[1] += 0.012 * bounce;
  stance.left_arm[2] += 3 * bounce;
  stance.right_hand[0] += 3 * bounce;
  return stance;
}

/// On the ground, a foot goes back as fast as the root goes on, so it does not slide.
Vector step_at(double phase, const Vector& velocity) {
  constexpr double grounded = 1.0 / 3;
  phase -= std::floor(phase);
  const double swung = std::max(0.0, (phase - grounded) / (1 - grounded));
  const double ahead =
      phase < grounded ? 0.5 - phase / grounded : -0.5 * std::cos(full_turn * swung / 2);
  Vector step = source::scaled(velocity, ahead * grounded * stride_seconds);
  step[1] = 0.16 * std::sin(full_turn * swung / 2);
  return step;
}

Stance run_at(double seconds, const Vector& velocity) {
  const double phase = seconds / stride_seconds;
  const double swing = std::cos(full_turn * phase);
  // Going sideways, one foot stays in front so that the two can pass.
  const double stagger = 0.16 * std::abs(source::normalized(velocity)[0]);
  Stance stance;
  stance.root = source::scaled(velocity, seconds);
  stance.hips[1] = -0.085 - 0.02 * std::cos(2 * full_turn * (phase - 1.0 / 6));
  stance.left_foot = source::weighted_sum(1, step_at(phase, velocity), stagger, {0, 0, -1});
  stance.right_foot = source::weighted_sum(1, step_at(phase + 0.5, velocity), stagger, {0, 0, 1});
  stance.chest = {4 + 3 * velocity[2], 14 + 4 * swing, -2.5 * velocity[0]};
  stance.head[0] = -stance.chest[0];
  stance.left_arm[0] += 9 * velocity[2] * swing;
  return stance;
}

Stance lunge_at(double seconds) {
  const Stance drawn_back{.hips = {0, -0.15, -0.06},
                          .chest = {0, -28, 0},
                          .head = {0, 28, 0},
                          .left_arm = {-50, 0, 20},
                          .right_arm = {35, 20, -20},
                          .right_forearm = {-110, 0, 0},
                          .right_hand = {72, 0, 0}};
  const Stance landed{.root = {0, 0, 2},
                      .hips = {0, -0.22, 0.06},
                      .left_foot = {0.04, 0, -0.36},
                      .right_foot = {-0.03, 0, 0.36},
                      .chest = {14, 42, 0},
                      .head = {-12, -42, 0},
                      .left_arm = {45, 0, 55},
                      .left_forearm = {-25, 0, 0},
                      .right_arm = {-98, -36, 0},
                      .right_forearm = {-4, 0, 0},
                      .right_hand = {88, 0, 0}};
  Stance in_flight = landed;
  in_flight.hips[1] = -0.1;
  in_flight.left_foot[1] = 0.12;
  in_flight.right_foot[1] = 0.14;
  const std::array<TimedStance, 6> body{
      {{0, {}}, {0.17, drawn_back}, {0.27, in_flight}, {0.43, landed}, {0.6, landed}, {0.9, {}}}};
  const std::array<TimedStance, 4> travel{{{0, {}}, {0.15, {}}, {0.45, landed}, {0.9, landed}}};
  Stance stance = stance_among(body, seconds);
  stance.root = stance_among(travel, seconds).root;
  return stance;
}

Stance flinch_at(double seconds) {
  const Stance struck{.chest = {-24, -10, 6},
                      .head = {-20, 10, 10},
                      .left_arm = {-40, 0, 70},
                      .left_forearm = {-40, 0, 0}};
  const std::array<TimedStance, 3> keys{{{0, {}}, {0.1, struck}, {0.5, {}}}};
  return stance_among(keys, seconds);
}

}  // namespace

std::vector<source::Clip> make_fighter_clips(const source::Model& model) {
  // Godot's import loops a clip whose name has this ending, and takes the ending off.
  const std::string loop = "-loop";
  std::vector clips{StanceRecorder(model, "Guard" + loop).record(2 * stride_seconds, guard_at),
                    StanceRecorder(model, "Lunge").record(0.9, lunge_at),
                    StanceRecorder(model, "Flinch").record(0.5, flinch_at)};
  constexpr double speed = 3;
  double heading = 0;
  for (const std::string name : {"Forward", "ForwardLeft", "Left", "BackLeft", "Back", "BackRight",
                                 "Right", "ForwardRight"}) {
    const Vector velocity{speed * std::sin(heading), 0, speed * std::cos(heading)};
    clips.push_back(StanceRecorder(model, name + loop).record(stride_seconds, [&](double seconds) {
      return run_at(seconds, velocity);
    }));
    heading += full_turn / 8;
  }
  return clips;
}

}  // namespace tactus::apps
