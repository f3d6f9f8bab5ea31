shader_type spatial;

#define TILE_BLEND
#include "res://addons/tactus/tiles/tile_material.gdshaderinc"
