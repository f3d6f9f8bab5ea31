// The body of the shaders beside it. TactusTileSet defines what each material needs:
//   TILE_NORMALS, TILE_SPECULAR   it has those companions
//   TILE_DOUBLE_SIDED, TILE_FAR, TILE_CRACKED
//   TILE_WAVING                   1 for plants, 2 for leaves, 3 for liquids

#include "res://addons/tactus/tiles/tile.gdshaderinc"

#ifdef TILE_DOUBLE_SIDED
render_mode cull_disabled;
#endif

varying flat vec4 cursor;

#ifdef TILE_SPECULAR
uniform float tile_emission_energy = 1.0;
#endif

#ifdef TILE_FAR
// The distances at which the fade to the average color begins and ends.
uniform vec2 tile_far_fade = vec2(48.0, 160.0);
varying flat vec3 average;
#endif

#ifdef TILE_CRACKED
// A strip of square stages, from top to bottom.
uniform sampler2D tile_crack : source_color, filter_nearest, repeat_disable;
uniform int tile_crack_stage = 0;

vec4 crack_at(vec2 uv) {
	ivec2 size = textureSize(tile_crack, 0);
	int stages = max(size.y / size.x, 1);
	ivec2 cell = ivec2(size.x, size.y / stages);
	ivec2 texel = min(ivec2(fract(uv) * vec2(cell)), cell - 1);
	texel.y += clamp(tile_crack_stage, 0, stages - 1) * cell.y;
	return tile_crack_stage < 0 ? vec4(0.0) : texelFetch(tile_crack, texel, 0);
}
#endif

#ifdef TILE_WAVING
uniform float tile_wave_size = 0.05;

// It divides a minute, so the wrap of Luanti's clock does not show.
const uint WAVE_MS = 3000u;

vec3 wave_at(vec3 place, vec2 uv) {
	float angle = TAU * float(tile_clock_modulo(WAVE_MS)) / float(WAVE_MS) + place.x + place.z * 0.7;
#if TILE_WAVING == 1
	return vec3(sin(angle), 0.0, cos(angle)) * clamp(1.0 - uv.y, 0.0, 1.0);
#elif TILE_WAVING == 2
	return vec3(sin(angle + place.y), 0.5 * sin(2.0 * angle), cos(angle + place.y));
#else
	return vec3(0.0, sin(angle) - 1.0, 0.0);
#endif
}
#endif

void vertex() {
#ifdef TILE_SINGLE_IMAGE
	cursor = tile_cursor(tile_base_layer, 0.0);
#else
	cursor = tile_cursor(UV2.x, UV2.y);
#endif
#ifdef TILE_FAR
	average = tile_average(cursor, UV2.x).rgb;
#endif
#ifdef TILE_WAVING
	VERTEX += tile_wave_size * wave_at((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, UV);
#endif
}

void fragment() {
	vec4 color = tile_color_at(cursor, UV);
#ifdef TILE_FAR
	color.rgb = mix(color.rgb, average, smoothstep(tile_far_fade.x, tile_far_fade.y, length(VERTEX)));
#endif
#ifdef TILE_CRACKED
	vec4 crack = crack_at(UV);
	color.rgb = mix(color.rgb, crack.rgb, crack.a);
#endif
	ALBEDO = color.rgb * COLOR.rgb;
#if defined(TILE_SCISSOR) || defined(TILE_BLEND)
	ALPHA = color.a;
#endif
#ifdef TILE_SCISSOR
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif

#ifdef TILE_NORMALS
	vec4 normal = tile_normal_at(cursor, UV);
	NORMAL_MAP = vec3(normal.r, 1.0 - normal.g, 1.0);
	AO = normal.b;
#endif

#ifdef TILE_SPECULAR
	vec4 specular = tile_specular_at(cursor, UV);
	bool is_metal = specular.g > 229.5 / 255.0;
	// Godot squares its roughness, as LabPBR does, and reflects 0.16 times SPECULAR squared.
	ROUGHNESS = 1.0 - specular.r;
	METALLIC = is_metal ? 1.0 : 0.0;
	SPECULAR = min(sqrt(specular.g / 0.16), 1.0);
	float glow = specular.a * tile_emission_energy;
	EMISSION = OUTPUT_IS_SRGB ? tile_encode_srgb(tile_decode_srgb(color.rgb) * glow) : color.rgb * glow;
#endif
}
