/* Tile sets: a pack's animated tiles, and the texture arrays that they are drawn from. */
#ifndef TACTUS_C_TILES_H
#define TACTUS_C_TILES_H

#include "tactus/c/flipbook.h"
#include "tactus/c/pack.h"

typedef struct tactus_tile_set tactus_tile_set;

/* A pack with no tiles gives an empty set. */
TACTUS_TRY tactus_status tactus_tile_set_create(const tactus_pack* pack, tactus_tile_set** set);
TACTUS_API void tactus_tile_set_free(tactus_tile_set* set);

typedef struct tactus_tile_set_info {
  size_t struct_size;
  size_t tile_count, array_count, node_count;
} tactus_tile_set_info;

TACTUS_TRY tactus_status tactus_tile_set_describe(const tactus_tile_set* set,
                                                  tactus_tile_set_info* info);

/* ---- Tiles ---- */

enum { TACTUS_TILE_OPAQUE, TACTUS_TILE_SCISSOR, TACTUS_TILE_BLEND };
enum { TACTUS_WAVING_NONE, TACTUS_WAVING_PLANT, TACTUS_WAVING_LEAVES, TACTUS_WAVING_LIQUID };

/* How a face is drawn. It is custom if it has a material of the game's own. */
typedef struct tactus_tile_look {
  int64_t alpha, waving, double_sided, liquid, custom;
} tactus_tile_look;

/* The shader picks the layer, the material's textures change, or a liquid keeps its first frame. */
enum { TACTUS_PATH_ARRAY, TACTUS_PATH_SINGLE_IMAGE, TACTUS_PATH_UNTOUCHED };

TACTUS_TRY tactus_status tactus_tile_look_path(const tactus_tile_look* look,
                                               int32_t animates_liquids, int64_t* path);

typedef struct tactus_tile {
  size_t struct_size;
  tactus_text name;
  size_t frame_count;

  /* It is not freed, and lasts as long as the set. */
  const tactus_flipbook* flipbook;
  tactus_tile_look look;

  /* Those of its first frame. */
  uint32_t array, base_layer;
} tactus_tile;

/* It gives -1 if there is none. */
TACTUS_TRY tactus_status tactus_tile_set_find_tile(const tactus_tile_set* set, const char* name,
                                                   int64_t* tile);
TACTUS_TRY tactus_status tactus_tile_set_tile(const tactus_tile_set* set, size_t tile,
                                              tactus_tile* info);

/* Alpha is not premultiplied. */
typedef struct tactus_rgba {
  uint8_t r, g, b, a;
} tactus_rgba;

/* A frame's color, and LabPBR's two companions. */
enum { TACTUS_MAP_COLOR, TACTUS_MAP_NORMAL, TACTUS_MAP_SPECULAR };

typedef struct tactus_tile_frame {
  size_t struct_size;

  /* By TACTUS_MAP. Equal pictures have the same number, and a missing one has -1. */
  int64_t pictures[3];

  /* Where it is drawn from. A long tile runs on through several arrays. */
  uint32_t array, layer;

  /* In sRGB. */
  tactus_rgba average;

  /* The game's own number for what it is made of. */
  uint32_t material_class;
} tactus_tile_frame;

TACTUS_TRY tactus_status tactus_tile_set_frame(const tactus_tile_set* set, size_t tile,
                                               size_t frame, tactus_tile_frame* info);

typedef struct tactus_size {
  uint32_t width, height;
} tactus_size;

/* Row by row from the top left. */
typedef struct tactus_picture {
  tactus_size size;
  const tactus_rgba* pixels;
} tactus_picture;

/* At its own size. It lasts as long as the set. A missing companion gives one neutral pixel. */
TACTUS_TRY tactus_status tactus_tile_set_picture(const tactus_tile_set* set, size_t tile,
                                                 size_t frame, int64_t map,
                                                 tactus_picture* picture);

/* The color at its own size, with any mixing done. */
TACTUS_TRY tactus_status tactus_tile_set_shown_pixels(const tactus_tile_set* set, size_t tile,
                                                      const tactus_shown_frame* shown,
                                                      tactus_rgba* pixels, size_t* count);

/* ---- Arrays ---- */

typedef struct tactus_tile_array {
  size_t struct_size;
  size_t layer_count;

  /* By TACTUS_MAP. It is zero for a companion that no layer has. */
  tactus_size sizes[3];
  int64_t has_alpha;
} tactus_tile_array;

TACTUS_TRY tactus_status tactus_tile_set_array(const tactus_tile_set* set, size_t array,
                                               tactus_tile_array* info);

typedef struct tactus_tile_layer {
  uint32_t tile, frame;
} tactus_tile_layer;

/* What is in each layer. */
TACTUS_TRY tactus_status tactus_tile_set_layers(const tactus_tile_set* set, size_t array,
                                                tactus_tile_layer* layers, size_t* count);

/* At the array's size for that map. */
TACTUS_TRY tactus_status tactus_tile_set_layer_pixels(const tactus_tile_set* set, size_t array,
                                                      size_t layer, int64_t map,
                                                      tactus_rgba* pixels, size_t* count);

/* The texture that a shader finds a frame's layer in, with four floats to a texel.
 * docs/tile-shaders.md gives its layout. The size is set even if there is no room. */
TACTUS_TRY tactus_status tactus_tile_set_layer_table(const tactus_tile_set* set, size_t array,
                                                     int32_t animates_liquids, tactus_size* size,
                                                     float* floats, size_t* count);

/* ---- What Luanti's nodes draw ---- */

/* It gives -1 if there is none. */
TACTUS_TRY tactus_status tactus_tile_set_find_node(const tactus_tile_set* set, const char* name,
                                                   int64_t* node);
TACTUS_TRY tactus_status tactus_tile_set_node_name(const tactus_tile_set* set, size_t node,
                                                   tactus_text* name);

/* Each of the first two is empty, or has all six faces: +Y -Y +X -X +Z -Z. */
enum { TACTUS_FACES_TILES, TACTUS_FACES_OVERLAY, TACTUS_FACES_SPECIAL };

typedef struct tactus_tile_face {
  /* -1 if the face is blank. */
  int64_t tile;
  tactus_tile_look look;
} tactus_tile_face;

TACTUS_TRY tactus_status tactus_tile_set_node_faces(const tactus_tile_set* set, size_t node,
                                                    int64_t list, tactus_tile_face* faces,
                                                    size_t* count);

#endif
