shader_type spatial;

#include "res://addons/tactus/tiles/tile_material.gdshaderinc"
