#include "runtime/entity_values.hpp"
#include "tactus/math/easing.hpp"
#include "tactus/math/exponential.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/trigonometry.hpp"

using namespace tactus;
using namespace tactus::capi;

static_assert(TACTUS_ONE == Fixed::raw_one && TACTUS_PI == pi.raw());
static_assert(TACTUS_EASING_BOUNCE == static_cast<int>(Easing::bounce));
static_assert(TACTUS_EASE_IN_OUT == static_cast<int>(EaseEnd::in_out));

tactus_fixed tactus_fixed_from_double(double value) {
  return to_fixed(value).raw();
}

double tactus_fixed_to_double(tactus_fixed value) {
  return to_double(from_c(value));
}

tactus_status tactus_fixed_parse(const char* text, tactus_fixed* value) {
  return guard([&] { result(value) = take(Fixed::parse(require_text(text, "the text"))).raw(); });
}

tactus_status tactus_fixed_to_text(tactus_fixed value, char* text, size_t* count) {
  return guard([&] { write_list(text, count, from_c(value).to_string()); });
}

tactus_fixed tactus_fixed_add(tactus_fixed a, tactus_fixed b) {
  return (from_c(a) + from_c(b)).raw();
}

tactus_fixed tactus_fixed_subtract(tactus_fixed a, tactus_fixed b) {
  return (from_c(a) - from_c(b)).raw();
}

tactus_fixed tactus_fixed_multiply(tactus_fixed a, tactus_fixed b) {
  return (from_c(a) * from_c(b)).raw();
}

tactus_fixed tactus_fixed_divide(tactus_fixed a, tactus_fixed b) {
  return (from_c(a) / from_c(b)).raw();
}

tactus_fixed tactus_fixed_remainder(tactus_fixed a, tactus_fixed b) {
  return (from_c(a) % from_c(b)).raw();
}

tactus_fixed tactus_fixed_lerp(tactus_fixed from, tactus_fixed to, tactus_fixed t) {
  return lerp(from_c(from), from_c(to), from_c(t)).raw();
}

int64_t tactus_fixed_floor(tactus_fixed value) {
  return floor(from_c(value));
}

int64_t tactus_fixed_ceil(tactus_fixed value) {
  return ceil(from_c(value));
}

int64_t tactus_fixed_round(tactus_fixed value) {
  return round(from_c(value));
}

tactus_fixed tactus_fixed_sqrt(tactus_fixed value) {
  return sqrt(from_c(value)).raw();
}

tactus_fixed tactus_fixed_sin(tactus_fixed angle) {
  return sin(from_c(angle)).raw();
}

tactus_fixed tactus_fixed_cos(tactus_fixed angle) {
  return cos(from_c(angle)).raw();
}

tactus_fixed tactus_fixed_tan(tactus_fixed angle) {
  return tan(from_c(angle)).raw();
}

tactus_fixed tactus_fixed_asin(tactus_fixed sine) {
  return asin(from_c(sine)).raw();
}

tactus_fixed tactus_fixed_acos(tactus_fixed cosine) {
  return acos(from_c(cosine)).raw();
}

tactus_fixed tactus_fixed_atan(tactus_fixed tangent) {
  return atan(from_c(tangent)).raw();
}

tactus_fixed tactus_fixed_atan2(tactus_fixed y, tactus_fixed x) {
  return atan2(from_c(y), from_c(x)).raw();
}

tactus_fixed tactus_fixed_exp(tactus_fixed exponent) {
  return exp(from_c(exponent)).raw();
}

tactus_fixed tactus_fixed_exp2(tactus_fixed exponent) {
  return exp2(from_c(exponent)).raw();
}

tactus_fixed tactus_fixed_log(tactus_fixed value) {
  return log(from_c(value)).raw();
}

tactus_fixed tactus_fixed_log2(tactus_fixed value) {
  return log2(from_c(value)).raw();
}

tactus_fixed tactus_fixed_pow(tactus_fixed base, tactus_fixed exponent) {
  return pow(from_c(base), from_c(exponent)).raw();
}

tactus_status tactus_ease(int64_t easing, int64_t end, tactus_fixed t, tactus_fixed* progress) {
  return guard([&] {
    const Easing curve = require_choice(easing, Easing::bounce, "an easing");
    result(progress) = ease(curve, require_choice(end, EaseEnd::in_out, "an end"), from_c(t)).raw();
  });
}

tactus_status tactus_ease_power(tactus_fixed power, int64_t end, tactus_fixed t,
                                tactus_fixed* progress) {
  return guard([&] {
    if (power <= 0) {
      throw Failure{TACTUS_BAD_ARGUMENT, "the power must be above zero"};
    }
    result(progress) =
        ease(from_c(power), require_choice(end, EaseEnd::in_out, "an end"), from_c(t)).raw();
  });
}

tactus_fixed tactus_vec3_dot(tactus_vec3 a, tactus_vec3 b) {
  return dot(from_c(a), from_c(b)).raw();
}

tactus_vec3 tactus_vec3_cross(tactus_vec3 a, tactus_vec3 b) {
  return to_c(cross(from_c(a), from_c(b)));
}

tactus_fixed tactus_vec3_length(tactus_vec3 vector) {
  return length(from_c(vector)).raw();
}

tactus_vec3 tactus_vec3_normalize(tactus_vec3 vector) {
  return to_c(normalize(from_c(vector)));
}

tactus_quat tactus_quat_from_axis_angle(tactus_vec3 axis, tactus_fixed angle) {
  return to_c(Quat::from_axis_angle(from_c(axis), from_c(angle)));
}

tactus_quat tactus_quat_multiply(tactus_quat a, tactus_quat b) {
  return to_c(from_c(a) * from_c(b));
}

tactus_fixed tactus_quat_dot(tactus_quat a, tactus_quat b) {
  return dot(from_c(a), from_c(b)).raw();
}

tactus_quat tactus_quat_normalize(tactus_quat turn) {
  return to_c(normalize(from_c(turn)));
}

tactus_quat tactus_quat_slerp(tactus_quat from, tactus_quat to, tactus_fixed t) {
  return to_c(slerp(from_c(from), from_c(to), from_c(t)));
}

tactus_vec3 tactus_quat_rotate(tactus_quat turn, tactus_vec3 vector) {
  return to_c(rotate(from_c(turn), from_c(vector)));
}

tactus_status tactus_to_model_space(const tactus_placement* placement, const tactus_vec3* point,
                                    tactus_vec3* out) {
  return guard([&] {
    result(out) =
        to_c(to_model_space(placement_from_c(placement), from_c(require(point, "the point"))));
  });
}

tactus_status tactus_placement_lerp(const tactus_placement* from, const tactus_placement* to,
                                    tactus_fixed t, tactus_placement* out) {
  return guard(
      [&] { result(out) = to_c(lerp(placement_from_c(from), placement_from_c(to), from_c(t))); });
}

tactus_status tactus_motion_between(const tactus_motion* earlier, const tactus_motion* later,
                                    tactus_motion* out) {
  return guard(
      [&] { result(out) = to_c(motion_between(motion_from_c(earlier), motion_from_c(later))); });
}

tactus_status tactus_motion_angle(const tactus_motion* motion, tactus_fixed* angle) {
  return guard([&] { result(angle) = in_plane(motion_from_c(motion)).angle.raw(); });
}

tactus_status tactus_hash_bytes(const void* bytes, size_t size, uint64_t seed, uint64_t* hash) {
  return guard([&] { result(hash) = hash_bytes(require_bytes(bytes, size), seed); });
}

uint64_t tactus_hash_combine(uint64_t hash, uint64_t value) {
  return hash_combine(hash, value);
}
