// Animated tiles for any shader. Call tile_cursor() in vertex(), keep its result in a flat varying,
// and give that to the other functions. See docs/tile-shaders.md in the Tactus repository.
//
// Define before including:
//   TILE_SINGLE_IMAGE  one image at a time, and not arrays
//   TILE_NO_MIXING     no tile here fades between frames, so skip the test
//   TILE_FILTER        a filter hint; filter_nearest_mipmap by default

#ifndef TILE_FILTER
#define TILE_FILTER filter_nearest_mipmap
#endif

// Milliseconds, as their low and high 32 bits, and then whether phase offsets apply.
global uniform ivec4 tactus_tile_clock;

uniform sampler2D tile_table : filter_nearest, repeat_disable;

#ifdef TILE_SINGLE_IMAGE
uniform float tile_base_layer;
uniform sampler2D tile_color : source_color, TILE_FILTER, repeat_enable;
uniform sampler2D tile_normal : TILE_FILTER, repeat_enable;
uniform sampler2D tile_specular : TILE_FILTER, repeat_enable;
uniform sampler2D tile_next_color : source_color, TILE_FILTER, repeat_enable;
uniform sampler2D tile_next_normal : TILE_FILTER, repeat_enable;
uniform sampler2D tile_next_specular : TILE_FILTER, repeat_enable;
#define TILE_AT(layer, uv) uv
#define TILE_NEXT_COLOR tile_next_color
#define TILE_NEXT_NORMAL tile_next_normal
#define TILE_NEXT_SPECULAR tile_next_specular
#else
uniform sampler2DArray tile_color : source_color, TILE_FILTER, repeat_enable;
uniform sampler2DArray tile_normal : TILE_FILTER, repeat_enable;
uniform sampler2DArray tile_specular : TILE_FILTER, repeat_enable;
#define TILE_AT(layer, uv) vec3(uv, layer)
#define TILE_NEXT_COLOR tile_color
#define TILE_NEXT_NORMAL tile_normal
#define TILE_NEXT_SPECULAR tile_specular
#endif

// src/flipbook/layer_table.cpp writes the table.
const uint TILE_EVEN = 1u;
const uint TILE_LOOPS = 2u;
const uint TILE_MIXES = 4u;
const uint TILE_MIXES_ALPHA = 8u;
const uint TILE_MIXING_STEP_MS = 50u;

// Frames, loop length, phase and frames to an array.
uvec4 tile_header(uint slot) {
	return uvec4(texelFetch(tile_table, ivec2(int(slot & 255u) * 3, int(slot >> 8u)), 0));
}

// Start, length, flags and class.
uvec4 tile_timing(uint slot) {
	return uvec4(texelFetch(tile_table, ivec2(int(slot & 255u) * 3 + 1, int(slot >> 8u)), 0));
}

// The 64-bit clock modulo a period of at most 2^24 ms.
uint tile_clock_modulo(uint period_ms) {
	uint low = uint(tactus_tile_clock.x);
	if (tactus_tile_clock.y == 0) {
		return low % period_ms;
	}
	uint rest = uint(tactus_tile_clock.y) % period_ms;
	for (int shift = 24; shift >= 0; shift -= 8) {
		rest = ((rest << 8u) | ((low >> uint(shift)) & 255u)) % period_ms;
	}
	return rest;
}

uint tile_frame_among_uneven(uint base, uint count, uint ms) {
	uint first = 0u;
	uint last = count - 1u;
	while (first < last) {
		uint middle = (first + last + 1u) >> 1u;
		if (tile_timing(base + middle).x <= ms) {
			first = middle;
		} else {
			last = middle - 1u;
		}
	}
	return first;
}

// Gives the frame's layer, the next frame's, how far to mix towards it, and the frame's slot in
// the table. `phase` is a share of the loop, from 0 to 1. Flipbook::at() does the same in C++.
vec4 tile_cursor(float base_layer, float phase) {
	uint base = uint(base_layer + 0.5);
	uvec4 header = tile_header(base);
	uint count = header.x;
	uint loop_ms = header.y;
	uint per_array = header.w;
	if (count <= 1u) {
		return vec4(float(base), float(base), 0.0, float(base));
	}
	bool spans_arrays = per_array < count;
	uint own_phase = spans_arrays ? 0u : uint(fract(phase) * float(loop_ms));
	uint ahead_ms = tactus_tile_clock.z != 0 ? header.z + own_phase : 0u;

	uvec4 first = tile_timing(base);
	uint flags = first.z;
	bool loops = (flags & TILE_LOOPS) != 0u;
	uint ms;
	if (loops) {
		ms = (tile_clock_modulo(loop_ms) + ahead_ms) % loop_ms;
	} else {
		uint run_ms = tactus_tile_clock.y == 0 ? min(uint(tactus_tile_clock.x), loop_ms) : loop_ms;
		ms = min(run_ms + ahead_ms, loop_ms - 1u);
	}
	uint frame;
	if ((flags & TILE_EVEN) != 0u) {
		frame = ms / first.y;
	} else {
		frame = tile_frame_among_uneven(base, count, ms);
	}

	bool is_last = frame + 1u == count;
	uint layer = base + frame % per_array;
	uint next_layer = is_last && !spans_arrays ? base : layer + 1u;
	float weight = 0.0;
	if ((flags & TILE_MIXES) != 0u && (loops || !is_last)) {
		uvec4 timing = tile_timing(base + frame);
		uint elapsed_ms = ms - timing.x;
		weight = float(elapsed_ms - elapsed_ms % TILE_MIXING_STEP_MS) / float(timing.y);
	}
	return vec4(float(layer), float(next_layer), weight, float(base + frame));
}

vec3 tile_decode_srgb(vec3 stored) {
	vec3 curved = pow((stored + 0.055) / 1.055, vec3(2.4));
	return mix(stored / 12.92, curved, step(0.04045, stored));
}

vec3 tile_encode_srgb(vec3 light) {
	vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
	return mix(light * 12.92, curved, step(0.0031308, light));
}

// In the renderer's own color space, like any source_color texture.
vec4 tile_color_at(vec4 cursor, vec2 uv) {
	vec4 color = texture(tile_color, TILE_AT(cursor.x, uv));
#ifndef TILE_NO_MIXING
	if (cursor.z > 0.0) {
		vec4 next = texture(TILE_NEXT_COLOR, TILE_AT(cursor.y, uv));
		if ((tile_timing(uint(cursor.w)).z & TILE_MIXES_ALPHA) != 0u) {
			color.a = mix(color.a, next.a, cursor.z);
		}
		// Minecraft mixes the stored bytes, and not light.
		if (OUTPUT_IS_SRGB) {
			color.rgb = mix(color.rgb, next.rgb, cursor.z);
		} else {
			vec3 stored = mix(tile_encode_srgb(color.rgb), tile_encode_srgb(next.rgb), cursor.z);
			color.rgb = tile_decode_srgb(stored);
		}
	}
#endif
	return color;
}

// LabPBR's _n: the normal with Y down, ambient occlusion and height.
vec4 tile_normal_at(vec4 cursor, vec2 uv) {
	vec4 normal = texture(tile_normal, TILE_AT(cursor.x, uv));
#ifndef TILE_NO_MIXING
	if (cursor.z > 0.0) {
		normal = mix(normal, texture(TILE_NEXT_NORMAL, TILE_AT(cursor.y, uv)), cursor.z);
	}
#endif
	return normal;
}

// LabPBR's _s, with alpha as plain emission from 0 to 1.
vec4 tile_specular_at(vec4 cursor, vec2 uv) {
	vec4 specular = texture(tile_specular, TILE_AT(cursor.x, uv));
#ifndef TILE_NO_MIXING
	if (cursor.z > 0.0) {
		vec4 next = texture(TILE_NEXT_SPECULAR, TILE_AT(cursor.y, uv));
		specular.ra = mix(specular.ra, next.ra, cursor.z);
	}
#endif
	// Green and blue are ranges of codes, which neither a mipmap nor a mix may average.
	specular.gb = textureLod(tile_specular, TILE_AT(cursor.x, uv), 0.0).gb;
	specular.a = min(specular.a * (255.0 / 254.0), 1.0);
	return specular;
}

vec4 tile_stored_average(uint slot) {
	return texelFetch(tile_table, ivec2(int(slot & 255u) * 3 + 2, int(slot >> 8u)), 0) / 255.0;
}

// The frame's average color, in the renderer's color space. It takes tile_cursor()'s base layer.
vec4 tile_average(vec4 cursor, float base_layer) {
	uint slot = uint(cursor.w);
	vec4 average = tile_stored_average(slot);
	if (cursor.z > 0.0) {
		uint base = uint(base_layer + 0.5);
		uint next = base + (slot - base + 1u) % tile_header(base).x;
		average = mix(average, tile_stored_average(next), cursor.z);
	}
	return vec4(OUTPUT_IS_SRGB ? average.rgb : tile_decode_srgb(average.rgb), average.a);
}

// The number that the game gave this frame, from 0 to 255.
int tile_class(vec4 cursor) {
	return int(tile_timing(uint(cursor.w)).w);
}
