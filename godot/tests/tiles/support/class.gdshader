// A game's own shader, which shows two classes as colors.
shader_type spatial;
render_mode unshaded;

#include "res://addons/tactus/tiles/tile.gdshaderinc"

varying flat vec4 cursor;

void vertex() {
	cursor = tile_cursor(UV2.x, 0.0);
}

void fragment() {
	ALBEDO = vec3(float(tile_class(cursor) == 5), float(tile_class(cursor) == 200), 0.0);
}
