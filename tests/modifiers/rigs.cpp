#include "modifiers/rigs.hpp"

#include "support/modified_game.hpp"
#include "support/stored.hpp"

namespace tactus::test::rigs {

Point operator+(const Point& a, const Point& b) {
  return source::weighted_sum(1, a, 1, b);
}

Point operator-(const Point& a, const Point& b) {
  return source::weighted_sum(1, a, -1, b);
}

Point operator*(const Point& v, double factor) {
  return source::scaled(v, factor);
}

Vec3 fixed_of(const Point& point) {
  return {to_fixed(point[0]), to_fixed(point[1]), to_fixed(point[2])};
}

Point real_of(const Vec3& v) {
  return {to_double(v.x), to_double(v.y), to_double(v.z)};
}

Point any_point(Random& random, double most) {
  return {random.between(-most, most), random.between(-most, most), random.between(-most, most)};
}

double angle_between(const Point& a, const Point& b) {
  return std::atan2(source::length(source::cross(a, b)), source::dot(a, b));
}

testing::AssertionResult is_near(const Point& found, const Point& expected, double tolerance) {
  if (const double gap = source::distance(found, expected); !(gap <= tolerance)) {
    return testing::AssertionFailure() << testing::PrintToString(found) << " is " << gap << " from "
                                       << testing::PrintToString(expected);
  }
  return testing::AssertionSuccess();
}

Point turned(const Point& v, const Point& axis, double angle) {
  return v * std::cos(angle) + source::cross(axis, v) * std::sin(angle) +
         axis * (source::dot(axis, v) * (1 - std::cos(angle)));
}

source::Model random_chain(Random& random, const Point& scale) {
  const auto any_turn = [&] {
    const auto [x, y, z] = any_point(random, 0.6);
    return source::normalized(source::Rotation{x, y, z, 1});
  };
  source::Model model;
  source::Clip& clip = model.clips.emplace_back(clip_with_keys("pose", 1));
  for (std::size_t joint = 0; joint < 6; ++joint) {
    const Point bone = Point{0, 0.3, 0} + any_point(random, 0.1);
    model.joints.push_back({"j" + std::to_string(joint),
                            joint != 0 ? std::optional(joint - 1) : std::nullopt,
                            {bone, any_turn(), joint == 0 ? scale : Point{1, 1, 1}}});
    const source::Rotation posed = any_turn();
    clip.tracks.push_back(
        {source::Channel::rotation, joint, {}, {0}, {posed.begin(), posed.end()}});
  }
  return model;
}

const Pack& mannequin_pack() {
  static const Pack pack = stored_pack(TESTS_FOLDER "/determinism/mannequin-v1.tactus");
  return pack;
}

const Library& modified_mannequin() {
  static const Library library =
      must(Library::create({.packs = {{with_every_modifier(mannequin_pack())}}}));
  return library;
}

ModifiedRig::ModifiedRig(const Pack& pack, const Modifier::Kind& kind, std::string_view clip)
    : library(must(Library::create({.packs = {{pack}}, .modifiers = {{"m", kind}}}))),
      scene(library),
      poser_(library.rig()),
      before_(library.rig()) {
  if (!clip.empty()) {
    scene.apply(Play{{clip}});
    scene.advance(10);
  }
  must(poser_.pose(scene.sample(), before_));
  set("weight", 1);
}

source::Matrix ModifiedRig::matrix(std::string_view joint) {
  ModelPose pose(library.rig());
  must(poser_.pose(scene.sample(), pose));
  return pose.matrix(library.rig().find_joint(joint).value());
}

source::Matrix ModifiedRig::unmodified(std::string_view joint) const {
  return before_.matrix(library.rig().find_joint(joint).value());
}

LocalPose ModifiedRig::local() {
  LocalPose pose(library.rig());
  must(poser_.blend(scene.sample(), pose));
  return pose;
}

}  // namespace tactus::test::rigs
