shader_type spatial;

uniform vec3 base : source_color = vec3(0.13, 0.11, 0.25);
uniform vec3 line : source_color = vec3(0.33, 0.27, 0.6);

varying vec2 place;

void vertex() {
	place = VERTEX.xz;
}

void fragment() {
	vec2 to_line = abs(fract(place - 0.5) - 0.5) / fwidth(place);
	float grid = 1.0 - min(min(to_line.x, to_line.y), 1.0);
	ALBEDO = mix(base, line, grid * exp(-0.09 * length(place)));
	ROUGHNESS = 0.8;
	SPECULAR = 0.1;
}
