shader_type spatial;

#define TILE_SCISSOR
#include "res://addons/tactus/tiles/tile_material.gdshaderinc"
