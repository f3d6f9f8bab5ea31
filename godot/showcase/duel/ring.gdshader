shader_type spatial;
// Circles and spokes, so that the slope can be seen.

uniform vec3 low : source_color = vec3(0.17, 0.15, 0.34);
uniform vec3 high : source_color = vec3(0.36, 0.3, 0.6);
uniform vec3 line : source_color = vec3(0.55, 0.48, 0.9);
uniform vec3 rim : source_color = vec3(0.3, 0.85, 1.0);

varying vec3 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	float radius = length(place.xz);
	vec2 polar = vec2(radius - 0.2, 16.0 * atan(place.z, place.x) / TAU);
	vec2 pixel = vec2(fwidth(radius), length(fwidth(place.xz)) * 1.8 / radius);
	vec2 to_line = abs(fract(polar - 0.5) - 0.5) / pixel;
	float grid = 1.0 - min(min(to_line.x, radius > 1.2 ? to_line.y : 1.0), 1.0);
	ALBEDO = mix(mix(low, high, clamp(place.y, 0.0, 1.0)), line, 0.6 * grid);
	EMISSION = radius > 7.0 && place.y > 0.46 ? 0.6 * rim : vec3(0.0);
	ROUGHNESS = 0.8;
	SPECULAR = 0.1;
}
