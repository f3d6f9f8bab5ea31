/* Arithmetic that gives the same bits on every machine. It rounds to nearest, and saturates. */
#ifndef TACTUS_C_NUMBERS_H
#define TACTUS_C_NUMBERS_H

#include "tactus/c/base.h"

/* ---- Fixed-point numbers. Angles are in radians. ---- */

#define TACTUS_PI INT64_C(205887)

/* A float that each machine worked out for itself must not become simulation state. */
TACTUS_API tactus_fixed tactus_fixed_from_double(double value);
TACTUS_API double tactus_fixed_to_double(tactus_fixed value);

/* Reads a decimal such as "-12.5" or "1e-3", whatever the locale. */
TACTUS_TRY tactus_status tactus_fixed_parse(const char* text, tactus_fixed* value);

/* The shortest decimal that parses to this value, with no terminating zero. 32 bytes hold any. */
TACTUS_TRY tactus_status tactus_fixed_to_text(tactus_fixed value, char* text, size_t* count);

TACTUS_API tactus_fixed tactus_fixed_add(tactus_fixed a, tactus_fixed b);
TACTUS_API tactus_fixed tactus_fixed_subtract(tactus_fixed a, tactus_fixed b);
TACTUS_API tactus_fixed tactus_fixed_multiply(tactus_fixed a, tactus_fixed b);

/* Dividing by zero gives the largest number, the smallest or zero, by the sign of `a`. */
TACTUS_API tactus_fixed tactus_fixed_divide(tactus_fixed a, tactus_fixed b);
TACTUS_API tactus_fixed tactus_fixed_remainder(tactus_fixed a, tactus_fixed b);
TACTUS_API tactus_fixed tactus_fixed_lerp(tactus_fixed from, tactus_fixed to, tactus_fixed t);

/* These three give a whole number, not a tactus_fixed. */
TACTUS_API int64_t tactus_fixed_floor(tactus_fixed value);
TACTUS_API int64_t tactus_fixed_ceil(tactus_fixed value);
TACTUS_API int64_t tactus_fixed_round(tactus_fixed value);

TACTUS_API tactus_fixed tactus_fixed_sqrt(tactus_fixed value);
TACTUS_API tactus_fixed tactus_fixed_sin(tactus_fixed angle);
TACTUS_API tactus_fixed tactus_fixed_cos(tactus_fixed angle);
TACTUS_API tactus_fixed tactus_fixed_tan(tactus_fixed angle);
TACTUS_API tactus_fixed tactus_fixed_asin(tactus_fixed sine);
TACTUS_API tactus_fixed tactus_fixed_acos(tactus_fixed cosine);
TACTUS_API tactus_fixed tactus_fixed_atan(tactus_fixed tangent);
TACTUS_API tactus_fixed tactus_fixed_atan2(tactus_fixed y, tactus_fixed x);
TACTUS_API tactus_fixed tactus_fixed_exp(tactus_fixed exponent);
TACTUS_API tactus_fixed tactus_fixed_exp2(tactus_fixed exponent);
TACTUS_API tactus_fixed tactus_fixed_log(tactus_fixed value);
TACTUS_API tactus_fixed tactus_fixed_log2(tactus_fixed value);
TACTUS_API tactus_fixed tactus_fixed_pow(tactus_fixed base, tactus_fixed exponent);

enum {
  TACTUS_EASING_LINEAR,
  TACTUS_EASING_SINE,
  TACTUS_EASING_QUADRATIC,
  TACTUS_EASING_CUBIC,
  TACTUS_EASING_QUARTIC,
  TACTUS_EASING_QUINTIC,
  TACTUS_EASING_EXPONENTIAL,
  TACTUS_EASING_CIRCULAR,
  TACTUS_EASING_BACK,
  TACTUS_EASING_ELASTIC,
  TACTUS_EASING_BOUNCE
};

enum { TACTUS_EASE_IN, TACTUS_EASE_OUT, TACTUS_EASE_IN_OUT };

/* The eased progress at `t`, which is clamped to 0 to 1. */
TACTUS_TRY tactus_status tactus_ease(int64_t easing, int64_t end, tactus_fixed t,
                                     tactus_fixed* progress);

/* The same for the curve t^power. The power must be above zero. */
TACTUS_TRY tactus_status tactus_ease_power(tactus_fixed power, int64_t end, tactus_fixed t,
                                           tactus_fixed* progress);

/* ---- Vectors and rotations ---- */

TACTUS_API tactus_fixed tactus_vec3_dot(tactus_vec3 a, tactus_vec3 b);
TACTUS_API tactus_vec3 tactus_vec3_cross(tactus_vec3 a, tactus_vec3 b);
TACTUS_API tactus_fixed tactus_vec3_length(tactus_vec3 vector);
TACTUS_API tactus_vec3 tactus_vec3_normalize(tactus_vec3 vector);

/* The axis may have any length. */
TACTUS_API tactus_quat tactus_quat_from_axis_angle(tactus_vec3 axis, tactus_fixed angle);

/* The rotation `b` followed by `a`. */
TACTUS_API tactus_quat tactus_quat_multiply(tactus_quat a, tactus_quat b);
TACTUS_API tactus_fixed tactus_quat_dot(tactus_quat a, tactus_quat b);
TACTUS_API tactus_quat tactus_quat_normalize(tactus_quat turn);
TACTUS_API tactus_quat tactus_quat_slerp(tactus_quat from, tactus_quat to, tactus_fixed t);
TACTUS_API tactus_vec3 tactus_quat_rotate(tactus_quat turn, tactus_vec3 vector);

/* ---- Placements and motion ---- */

/* Takes a point from the world into the model's space, such as a target for a modifier. */
TACTUS_TRY tactus_status tactus_to_model_space(const tactus_placement* placement,
                                               const tactus_vec3* point, tactus_vec3* out);
TACTUS_TRY tactus_status tactus_placement_lerp(const tactus_placement* from,
                                               const tactus_placement* to, tactus_fixed t,
                                               tactus_placement* out);

/* The movement from one total to a later one. */
TACTUS_TRY tactus_status tactus_motion_between(const tactus_motion* earlier,
                                               const tactus_motion* later, tactus_motion* out);

/* Its turn in the x-y plane, which is all of it for a 2D clip. */
TACTUS_TRY tactus_status tactus_motion_angle(const tactus_motion* motion, tactus_fixed* angle);

/* ---- Hashes, for a game's own checksums. They are 64-bit XXH3, and never change. ---- */

TACTUS_TRY tactus_status tactus_hash_bytes(const void* bytes, size_t size, uint64_t seed,
                                           uint64_t* hash);

/* Folds one more value into a running hash. */
TACTUS_API uint64_t tactus_hash_combine(uint64_t hash, uint64_t value);

#endif
