extends RefCounted
## Draws a small game's textures, and bakes them in memory as if a server had sent them.

const SIDE := 16
const CRACK_STAGES := 5
const CLEAR := Color(0, 0, 0, 0)

## In the order of the wall, from the bottom left.
const WALL: Array[String] = [
	"magma", "stone", "lamp", "belt", "dial", "flame",
	"water", "fan", "portal", "magma", "belt", "stone",
	"lamp", "flame", "stone", "water", "fan", "dial",
]


static func bake() -> TactusTileSet:
	var baker := TactusTileBaker.new()
	var kinds := {
		stone = _node(baker, "stone", 1, 0, _stone),
		magma = _node(baker, "magma", 16, 3, _magma),
		lamp = _node(baker, "lamp", 12, 1.5, _lamp),
		belt = _node(baker, "belt", 8, 0.5, _belt),
		dial = _node(baker, "dial", 300, 6, _dial),
		fan = _node(baker, "fan", 8, 0.6, _fan, {use_texture_alpha = "clip"}),
		flame = _node(baker, "flame", 12, 1, _flame, {drawtype = "plantlike", waving = 1}),
		portal = _node(baker, "portal", 16, 1.5, _portal, {use_texture_alpha = "blend"}),
		water = _node(baker, "water", 16, 2, _water, {drawtype = "liquid", use_texture_alpha = "blend"}),
	}
	baker.add_image("magma_s.png", _strip(16, _magma_glow))
	var nodes := {}
	for kind: String in WALL:
		nodes["sample:%02d_%s" % [nodes.size(), kind]] = kinds[kind]
	baker.add_file("nodes.json", JSON.stringify({nodes = nodes}).to_utf8_buffer())
	return baker.bake()


static func crack() -> Texture2D:
	return ImageTexture.create_from_image(_strip(CRACK_STAGES, _crack))


static func _node(
	baker: TactusTileBaker, kind: String, frames: int, seconds: float, paint: Callable, fields := {}
) -> Dictionary:
	baker.add_image(kind + ".png", _strip(frames, paint))
	var animation := {type = "vertical_frames", length = seconds}
	var definition := fields.duplicate()
	definition.tiles = [{name = kind + ".png", animation = animation}]
	return definition


## paint() takes a place from -1 to 1, and the angle of the loop so far.
static func _strip(frames: int, paint: Callable) -> Image:
	var image := Image.create(SIDE, SIDE * frames, false, Image.FORMAT_RGBA8)
	for frame: int in frames:
		for y: int in SIDE:
			for x: int in SIDE:
				var place := Vector2(x + 0.5, y + 0.5) * 2 / SIDE - Vector2.ONE
				image.set_pixel(x, frame * SIDE + y, paint.call(place, TAU * frame / frames))
	return image


static func _stone(place: Vector2, _turn: float) -> Color:
	return Color(0.42, 0.42, 0.45).lightened(hash(place) % 5 * 0.04)


static func _heat(place: Vector2, turn: float) -> float:
	var across := sin(PI * place.x + turn + sin(TAU * place.y))
	return smoothstep(0.0, 0.8, absf(across * sin(PI * place.y - turn)))


static func _magma(place: Vector2, turn: float) -> Color:
	return Color(0.25, 0.06, 0.04).lerp(Color(0.9, 0.42, 0.08), _heat(place, turn))


## In LabPBR, alpha is emission, and 255 is none.
static func _magma_glow(place: Vector2, turn: float) -> Color:
	return Color8(0, 10, 0, int(160 * _heat(place, turn)))


static func _lamp(place: Vector2, turn: float) -> Color:
	var ring := maxf(absf(place.x), absf(place.y))
	return Color(0.1, 0.4, 0.45).lerp(Color(0.8, 1, 0.95), 0.5 + 0.5 * sin(7 * ring - turn))


static func _belt(place: Vector2, turn: float) -> Color:
	var is_stripe := sin(TAU * (place.x + 0.6 * absf(place.y)) - turn) > 0.3
	return Color(0.9, 0.75, 0.1) if is_stripe and absf(place.y) < 0.75 else Color(0.15, 0.15, 0.17)


static func _dial(place: Vector2, turn: float) -> Color:
	if place.length() > 0.9:
		return Color(0.4, 0.26, 0.13)
	var hand := place.rotated(-turn)
	return Color(0.7, 0.1, 0.1) if absf(hand.x) < 0.11 and hand.y < 0.1 else Color(0.93, 0.9, 0.8)


static func _fan(place: Vector2, turn: float) -> Color:
	var is_frame := maxf(absf(place.x), absf(place.y)) > 0.87
	var is_blade := place.length() < 0.8 and sin(3 * place.angle() - turn) > 0
	return Color(0.7, 0.74, 0.78) if is_frame or is_blade else CLEAR


static func _flame(place: Vector2, turn: float) -> Color:
	var height := place.y + 0.5 - absf(place.x) + 0.35 * sin(8 * place.x + turn) * cos(3 * place.x - turn)
	return Color(0.9, 0.2, 0.05).lerp(Color(1, 0.9, 0.3), minf(height, 1)) if height > 0 else CLEAR


static func _portal(place: Vector2, turn: float) -> Color:
	var swirl := 0.5 + 0.5 * sin(2 * place.angle() + 6 * place.length() - turn)
	return Color(0.3, 0.05, 0.6, 0.7).lerp(Color(0.8, 0.45, 1, 0.9), swirl)


static func _water(place: Vector2, turn: float) -> Color:
	return Color(0.1, 0.35, 0.8, 0.7).lightened(0.15 + 0.15 * sin(TAU * place.y + sin(PI * place.x) + turn))


static func _crack(place: Vector2, turn: float) -> Color:
	var is_line := absf(sin(2.5 * place.angle() + 2 * place.length())) * place.length() < 0.17
	return Color(0, 0, 0, 0.8) if is_line and place.length() < 0.3 + turn / TAU else CLEAR
