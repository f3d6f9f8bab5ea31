/* Versions, errors and the values that every part of the C interface uses. */
#ifndef TACTUS_C_BASE_H
#define TACTUS_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TACTUS_BUILDING_C_INTERFACE)
#define TACTUS_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TACTUS_VISIBLE __attribute__((visibility("default")))
#else
#define TACTUS_VISIBLE
#endif

#ifdef __cplusplus
#define TACTUS_API extern "C" TACTUS_VISIBLE
#else
#define TACTUS_API TACTUS_VISIBLE
#endif

/* For a call whose status must be read or cast to void. GCC's own attribute would forbid the cast.
 */
#if defined(__cplusplus) && __cplusplus >= 201703L
#define TACTUS_TRY extern "C" [[nodiscard]] TACTUS_VISIBLE
#elif defined(__clang__)
#define TACTUS_TRY TACTUS_API __attribute__((warn_unused_result))
#elif defined(__GNUC__) && __GNUC__ >= 11 && !defined(__cplusplus)
#define TACTUS_TRY __extension__ [[nodiscard]] TACTUS_API
#else
#define TACTUS_TRY TACTUS_API
#endif

/* ---- Versions ---- */

/* It rises when a release adds a function, a field or a constant. */
#define TACTUS_INTERFACE_VERSION 2

/* A library suits a program if this is at least the program's TACTUS_INTERFACE_VERSION. */
TACTUS_API uint32_t tactus_interface_version(void);

/* The release, such as "0.1.0". */
TACTUS_API const char* tactus_version(void);

/* It rises whenever the same pack and inputs would give other bits. Peers must agree on it. */
TACTUS_API uint32_t tactus_rules_version(void);

/* ---- Errors ---- */

typedef int32_t tactus_status;
enum {
  TACTUS_OK = 0,

  /* A null pointer, an index out of range, or a number that is none of its constants. */
  TACTUS_BAD_ARGUMENT = 1,

  /* Damaged bytes, an unknown name, a stale entity, or anything else that Tactus will not do. */
  TACTUS_REFUSED = 2,

  /* The array that was given is too small. The count says how large it must be. */
  TACTUS_NO_ROOM = 3,
  TACTUS_NO_MEMORY = 4,

  /* A callback threw an exception. Free the object that called it. */
  TACTUS_CALLBACK_THREW = 5
};

/* Why this thread's last failed call failed. It lasts until the next one does. */
TACTUS_API const char* tactus_last_error(void);

/* For a library that adds to this one, as the baker's does. */
TACTUS_API void tactus_set_last_error(const char* message);

/* ---- Values ---- */

/* A count of simulation steps. */
typedef int64_t tactus_tick;

/* Q48.16. */
typedef int64_t tactus_fixed;
#define TACTUS_ONE INT64_C(65536)

/* For a field that may be left to its default. */
#define TACTUS_DEFAULT INT64_MIN

/* It has no terminating zero. It lasts as long as the handle that it came from. From a callback it
 * lasts for the call, and from a sample until that is filled again or freed. */
typedef struct tactus_text {
  const char* data;
  size_t size;
} tactus_text;

typedef struct tactus_vec3 {
  tactus_fixed x, y, z;
} tactus_vec3;

/* Where it is a field of a struct that you fill, all zeros is no turn. */
typedef struct tactus_quat {
  tactus_fixed x, y, z, w;
} tactus_quat;

enum {
  TACTUS_VALUE_NONE,
  TACTUS_VALUE_BOOL,
  TACTUS_VALUE_INTEGER,
  TACTUS_VALUE_FIXED,
  TACTUS_VALUE_VEC2,
  TACTUS_VALUE_VEC3,
  TACTUS_VALUE_VEC4,
  TACTUS_VALUE_QUAT,
  TACTUS_VALUE_TEXT,
  TACTUS_VALUE_RESOURCE
};

/* A property's value or an event's argument. The last two types are in `text`. */
typedef struct tactus_value {
  int64_t type;
  int64_t numbers[4];
  tactus_text text;
} tactus_value;

/* Something that a World animates. A generation of zero is no entity. */
typedef struct tactus_entity {
  uint32_t index, generation;
} tactus_entity;

/* Where an entity is in the world, or on its parent's joint. */
typedef struct tactus_placement {
  tactus_vec3 position;
  tactus_quat rotation;

  /* Usually TACTUS_ONE. Zero is taken for a mistake, and refused, unless the axes are given. */
  tactus_fixed scale;

  /* To mirror or stretch it, the new x, y and z axes. Otherwise leave them as zeros. */
  tactus_vec3 axes[3];
} tactus_placement;

/* A movement of a character, in the frame that it had before it moved. */
typedef struct tactus_motion {
  tactus_vec3 position;
  tactus_quat rotation;

  /* To add to its scale. */
  tactus_vec3 scale;
} tactus_motion;

/* What a client was showing. Send it with a shot. */
typedef struct tactus_view {
  tactus_fixed time;
  tactus_tick confirmed;
} tactus_view;

/* For drawing. A matrix is three rows of (x axis, y axis, z axis, translation). */
typedef struct tactus_matrix {
  float rows[3][4];
} tactus_matrix;

/* A net id. Add TACTUS_REPLACEMENT for its second slot, which holds a model that replaces the
 * first, such as a disguise. */
typedef uint64_t tactus_address;
#define TACTUS_REPLACEMENT UINT64_C(4294967296)

#endif
