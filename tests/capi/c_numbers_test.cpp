// Each of C's sums is the C++ one of that name.

#include "capi/c_calls.hpp"
#include "support/random.hpp"
#include "tactus/math/easing.hpp"
#include "tactus/math/exponential.hpp"
#include "tactus/math/trigonometry.hpp"
#include "tactus/playback/motion.hpp"
#include "tactus/playback/placement.hpp"

namespace tactus::test {
namespace {

TEST(CNumbers, FixedPointFunctionsAreTheirTwins) {
  const std::vector<std::pair<tactus_fixed (*)(tactus_fixed), Fixed (*)(Fixed)>> of_one{
      {tactus_fixed_sqrt, sqrt}, {tactus_fixed_sin, sin},   {tactus_fixed_cos, cos},
      {tactus_fixed_tan, tan},   {tactus_fixed_asin, asin}, {tactus_fixed_acos, acos},
      {tactus_fixed_atan, atan}, {tactus_fixed_exp, exp},   {tactus_fixed_exp2, exp2},
      {tactus_fixed_log, log},   {tactus_fixed_log2, log2}};
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const tactus_fixed x = random.any_magnitude();
    const tactus_fixed y = random.any_magnitude();
    const Fixed a = Fixed::from_raw(x);
    const Fixed b = Fixed::from_raw(y);
    for (const auto& [in_c, in_cpp] : of_one) {
      EXPECT_EQ(in_c(x), in_cpp(a).raw());
    }
    EXPECT_EQ(tactus_fixed_add(x, y), (a + b).raw());
    EXPECT_EQ(tactus_fixed_subtract(x, y), (a - b).raw());
    EXPECT_EQ(tactus_fixed_multiply(x, y), (a * b).raw());
    EXPECT_EQ(tactus_fixed_divide(x, y), (a / b).raw());
    EXPECT_EQ(tactus_fixed_remainder(x, y), (a % b).raw());
    EXPECT_EQ(tactus_fixed_atan2(x, y), atan2(a, b).raw());
    EXPECT_EQ(tactus_fixed_pow(x, y), pow(a, b).raw());
    EXPECT_EQ(tactus_fixed_lerp(x, y, c_one / 4), lerp(a, b, Fixed::ratio(1, 4)).raw());
    EXPECT_EQ(std::tuple(tactus_fixed_floor(x), tactus_fixed_ceil(x), tactus_fixed_round(x)),
              std::tuple(floor(a), ceil(a), round(a)));
    EXPECT_EQ(ask(tactus_ease, TACTUS_EASING_BACK, TACTUS_EASE_OUT, x),
              ease(Easing::back, EaseEnd::out, a).raw());
    EXPECT_EQ(ask(tactus_ease_power, 3 * c_one, TACTUS_EASE_IN, x), ease(3, EaseEnd::in, a).raw());
    const std::vector text = ask_all(tactus_fixed_to_text, x);
    EXPECT_EQ(ask(tactus_fixed_parse, std::string(text.begin(), text.end()).c_str()), x);
  }
  EXPECT_EQ(tactus_fixed_from_double(-1.5), -3 * c_one / 2);
  EXPECT_EQ(tactus_hash_combine(1, 2), hash_combine(1, 2));
  EXPECT_EQ(ask(tactus_hash_bytes, "abc", 3, 7), hash_text("abc", 7));
}

TEST(CNumbers, VectorFunctionsAreTheirTwins) {
  const tactus_vec3 u{c_one, -2 * c_one, c_one / 3};
  const tactus_vec3 v{5 * c_one, c_one, -c_one};
  EXPECT_EQ(tactus_vec3_dot(u, v), dot(vec3_of(u), vec3_of(v)).raw());
  EXPECT_EQ(vec3_of(tactus_vec3_cross(u, v)), cross(vec3_of(u), vec3_of(v)));
  EXPECT_EQ(tactus_vec3_length(u), length(vec3_of(u)).raw());
  EXPECT_EQ(vec3_of(tactus_vec3_normalize(u)), normalize(vec3_of(u)));

  const tactus_quat p = tactus_quat_from_axis_angle(u, c_one);
  const tactus_quat q{0, 0, 0, -2 * c_one};
  EXPECT_EQ(quat_of(p), Quat::from_axis_angle(vec3_of(u), 1));
  EXPECT_EQ(quat_of(tactus_quat_multiply(p, q)), quat_of(p) * quat_of(q));
  EXPECT_EQ(tactus_quat_dot(p, q), dot(quat_of(p), quat_of(q)).raw());
  EXPECT_EQ(quat_of(tactus_quat_normalize(q)), (Quat{0, 0, 0, -1}));
  EXPECT_EQ(quat_of(tactus_quat_slerp(p, q, c_one / 4)),
            slerp(quat_of(p), quat_of(q), Fixed::ratio(1, 4)));
  EXPECT_EQ(vec3_of(tactus_quat_rotate(p, v)), rotate(quat_of(p), vec3_of(v)));

  const tactus_placement from{.scale = c_one};
  const tactus_placement to{.position = v, .scale = 3 * c_one};
  EXPECT_EQ(ask(tactus_placement_lerp, &from, &to, c_one / 4).scale, 3 * c_one / 2);
  const tactus_motion earlier{u, p};
  const tactus_motion later{v, tactus_quat_from_axis_angle({0, 0, c_one}, c_one)};
  EXPECT_EQ(
      vec3_of(ask(tactus_motion_between, &earlier, &later).position),
      motion_between({vec3_of(u), quat_of(p)}, {vec3_of(v), quat_of(later.rotation)}).position);
  EXPECT_NEAR(tactus_fixed_to_double(ask(tactus_motion_angle, &later)), 1, 1e-4);
}

}  // namespace
}  // namespace tactus::test
