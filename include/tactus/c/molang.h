/* Molang expressions with their queries and variables, for use without a World. */
#ifndef TACTUS_C_MOLANG_H
#define TACTUS_C_MOLANG_H

#include "tactus/c/pack.h"

typedef struct tactus_molang tactus_molang;

/* The number that equals a Molang string. Give it wherever a variable takes a value. */
TACTUS_TRY tactus_status tactus_molang_text(const char* text, tactus_fixed* value);

/* What a query or a variable reads as while nothing has set it. */
typedef struct tactus_molang_default {
  const char* name;
  const char* expression;
} tactus_molang_default;

/* The expressions share their names. A syntax error gives its column. */
TACTUS_TRY tactus_status tactus_molang_create(const char* const* expressions,
                                              size_t expression_count,
                                              const tactus_molang_default* defaults,
                                              size_t default_count, tactus_molang** molang);

/* The variables of a Bedrock or Blockbench model, for a layer. */
TACTUS_TRY tactus_status tactus_molang_create_for_pack(const tactus_pack* pack,
                                                       tactus_molang** molang);
TACTUS_API void tactus_molang_free(tactus_molang* molang);

typedef struct tactus_molang_name {
  tactus_text text;

  /* Whether any of the expressions sets it. */
  int64_t is_assigned;
} tactus_molang_name;

TACTUS_TRY tactus_status tactus_molang_names(const tactus_molang* molang, tactus_molang_name* names,
                                             size_t* count);

/* A name that no expression has is passed over. */
TACTUS_TRY tactus_status tactus_molang_set(tactus_molang* molang, const char* name,
                                           tactus_fixed value);

/* It is TACTUS_DEFAULT if it is not set. */
TACTUS_TRY tactus_status tactus_molang_get(const tactus_molang* molang, const char* name,
                                           tactus_fixed* value);
TACTUS_TRY tactus_status tactus_molang_evaluate(tactus_molang* molang, size_t expression,
                                                tactus_fixed* value);

#endif
