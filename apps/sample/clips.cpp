#include <cmath>
#include <functional>
#include <numbers>

#include "sample/mannequin.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::apps {
namespace {

using source::Channel;
using source::Interpolation;
using source::Vector;

constexpr Vector pitch{1, 0, 0};
constexpr Vector yaw{0, 1, 0};
constexpr Vector roll{0, 0, 1};

/// A value through one cycle of a clip, whose phase runs from 0 to 1.
using Motion = std::function<double(double phase)>;

Motion wave(double middle, double swing, double cycles = 1, double delay = 0) {
  return [=](double phase) {
    return middle + swing * std::sin(2 * std::numbers::pi * (cycles * phase - delay));
  };
}

/// From zero up to `peak` and back.
Motion pulse(double peak) {
  return wave(peak / 2, peak / 2, 1, 0.25);
}

class ClipBuilder {
 public:
  ClipBuilder(const source::Model& model, std::string name, double seconds, int spans,
              Interpolation interpolation)
      : model_(model),
        clip_{.name = std::move(name)},
        seconds_(seconds),
        spans_(spans),
        interpolation_(interpolation) {}

  ClipBuilder& turn(const std::string& joint, const Vector& axis, const Motion& degrees) {
    return add(Channel::rotation, find_joint(model_, joint), [&](double phase) {
      const double half = degrees(phase) * std::numbers::pi / 360;
      const Vector v = source::scaled(axis, std::sin(half));
      return source::Numbers<4>{v[0], v[1], v[2], std::cos(half)};
    });
  }

  ClipBuilder& lift(const Motion& metres) {
    const double height = model_.joints.front().rest.translation[1];
    return add(Channel::translation, 0, [&](double phase) {
      return source::Numbers<4>{0, height + metres(phase), 0};
    });
  }

  ClipBuilder& breathe(const Motion& depth) {
    return add(Channel::scale, find_joint(model_, "chest"), [&](double phase) {
      return source::Numbers<4>{1, 1, 1 + depth(phase)};
    });
  }

  ClipBuilder& blink(const Motion& weight) {
    return add(Channel::morph_weight, 0,
               [&](double phase) { return source::Numbers<4>{weight(phase)}; });
  }

  [[nodiscard]] source::Clip clip() const { return clip_; }

 private:
  ClipBuilder& add(Channel channel, std::size_t target,
                   const std::function<source::Numbers<4>(double)>& value_at) {
    constexpr double step = 1e-4;
    source::Track track{.channel = channel, .target = target, .interpolation = interpolation_};
    for (int key = 0; key <= spans_; ++key) {
      const double phase = static_cast<double>(key) / spans_;
      track.times.push_back(phase * seconds_);
      for (std::size_t i = 0; i < source::width_of(channel); ++i) {
        track.values.push_back(value_at(phase)[i]);
        if (interpolation_ == Interpolation::cubic) {
          const double rise = value_at(phase + step)[i] - value_at(phase - step)[i];
          track.in_tangents.push_back(rise / (2 * step * seconds_));
        }
      }
    }
    track.out_tangents = track.in_tangents;
    clip_.tracks.push_back(std::move(track));
    return *this;
  }

  const source::Model& model_;
  source::Clip clip_;
  double seconds_;
  int spans_;
  Interpolation interpolation_;
};

/// A walk at a vigour of 1, and a run at 2.
source::Clip gait(ClipBuilder builder, double vigour) {
  builder.lift(wave(-0.02 * vigour, 0.02 * vigour, 2, -0.25))
      .turn("spine", pitch, wave(8 * vigour - 5, 1.5, 2))
      .turn("chest", yaw, wave(0, -7 * vigour));
  for (const auto& [side, delay] : {std::pair{".l", 0.0}, std::pair{".r", 0.5}}) {
    builder.turn(std::string("thigh") + side, pitch, wave(-7 * vigour, 24 * vigour, 1, delay))
        .turn(std::string("shin") + side, pitch, wave(28 * vigour, 26 * vigour, 1, delay + 0.2))
        .turn(std::string("foot") + side, pitch, wave(0, 12, 1, delay + 0.1))
        .turn(std::string("arm") + side, pitch, wave(0, -24 * vigour, 1, delay))
        .turn(std::string("forearm") + side, pitch, wave(40 - 60 * vigour, -10, 1, delay));
  }
  return builder.clip();
}

source::Clip flip(ClipBuilder builder) {
  builder.lift(pulse(0.7))
      .turn("hips", pitch, [](double phase) { return -360 * phase * phase * (3 - 2 * phase); })
      .turn("spine", pitch, pulse(25));
  for (const std::string side : {".l", ".r"}) {
    builder.turn("thigh" + side, pitch, pulse(-110))
        .turn("shin" + side, pitch, pulse(125))
        .turn("arm" + side, pitch, pulse(-70));
  }
  return builder.clip();
}

source::Clip greet(ClipBuilder builder) {
  return builder.turn("arm.r", roll, wave(-125, 8, 2))
      .turn("forearm.r", roll, wave(-35, 28, 2, 0.1))
      .turn("head", roll, wave(6, 4))
      .clip();
}

/// A crouch and then a leap. Neighbours a little out of phase make a stadium's wave.
source::Clip cheer(ClipBuilder builder) {
  const auto leap = [](double crouching, double leaping) {
    return
        [=](double phase) { return std::lerp(crouching, leaping, std::pow(pulse(1)(phase), 2)); };
  };
  builder.lift(leap(-0.09, 0.55)).turn("spine", pitch, leap(12, -6));
  for (const auto& [side, out] : {std::pair{".l", 1.0}, std::pair{".r", -1.0}}) {
    builder.turn(std::string("thigh") + side, pitch, leap(-32, 0))
        .turn(std::string("shin") + side, pitch, leap(62, 10))
        .turn(std::string("foot") + side, pitch, leap(-30, 25))
        .turn(std::string("arm") + side, roll, leap(14 * out, 140 * out))
        .turn(std::string("forearm") + side, pitch, leap(-50, 0));
  }
  return builder.clip();
}

source::Clip dance(ClipBuilder builder) {
  builder.lift(wave(-0.04, 0.04, 2, -0.25))
      .turn("hips", yaw, wave(0, 22))
      .turn("spine", roll, wave(0, 10))
      .turn("head", roll, wave(0, -14, 1, 0.1));
  for (const auto& [side, out] : {std::pair{".l", 1.0}, std::pair{".r", -1.0}}) {
    builder.turn(std::string("thigh") + side, pitch, wave(-18, 18, 2, -0.25))
        .turn(std::string("shin") + side, pitch, wave(34, -34, 2, -0.25))
        .turn(std::string("arm") + side, roll, wave(75 * out, 45))
        .turn(std::string("forearm") + side, roll, wave(35 * out, 35, 1, 0.1));
  }
  return builder.clip();
}

}  // namespace

std::vector<source::Clip> make_robot_clips(const source::Model& model) {
  return {
      ClipBuilder(model, "Idle", 3, 6, Interpolation::cubic)
          .lift(pulse(-0.015))
          .turn("head", yaw, wave(0, 30))
          .turn("arm.l", roll, pulse(10))
          .turn("arm.r", roll, pulse(-10))
          .clip(),
      gait({model, "Walk", 1, 30, Interpolation::linear}, 1),
      gait({model, "Run", 0.7, 21, Interpolation::linear}, 1.8),
      greet({model, "Wave", 1.2, 8, Interpolation::cubic}),
      flip({model, "Backflip", 1.2, 24, Interpolation::linear}),
      cheer({model, "Cheer", 2, 30, Interpolation::linear}),
      dance({model, "Dance", 1, 30, Interpolation::linear}),
  };
}

std::vector<source::Clip> make_mannequin_clips(const source::Model& model) {
  return {
      ClipBuilder(model, "Idle", 3, 6, Interpolation::cubic)
          .breathe(pulse(0.06))
          .blink(pulse(1))
          .turn("head", yaw, wave(0, 35))
          .turn("arm.l", roll, pulse(6))
          .turn("arm.r", roll, pulse(-6))
          .clip(),
      gait({model, "Walk", 1, 30, Interpolation::linear}, 1),
      gait({model, "Run", 17.0 / 24, 17, Interpolation::linear}, 2),
      greet({model, "Wave", 1.2, 8, Interpolation::cubic}),
      flip({model, "Backflip", 1.2, 12, Interpolation::linear}),
      ClipBuilder(model, "Semaphore", 2, 8, Interpolation::step)
          .turn("arm.l", roll, wave(95, 65, 3))
          .turn("arm.r", roll, wave(-95, 65))
          .clip(),
  };
}

}  // namespace tactus::apps
