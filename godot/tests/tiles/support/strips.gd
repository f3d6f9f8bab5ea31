extends RefCounted
## Images whose every frame has a color that spells its number.

const SIDE := 4
const DIGITS := 9
const DARKEST := 48
const STEP := 24


static func color_of(number: int) -> Color:
	var bytes: Array[int] = []
	for place: int in [1, DIGITS, DIGITS * DIGITS]:
		@warning_ignore("integer_division")
		bytes.append(DARKEST + STEP * (number / place % DIGITS))
	return Color8(bytes[0], bytes[1], bytes[2])


## It is -1 for a color that is not close to one of ours.
static func number_in(color: Color) -> int:
	var number := 0
	for byte: int in [color.b8, color.g8, color.r8]:
		var digit := roundi(float(byte - DARKEST) / STEP)
		if digit < 0 or digit >= DIGITS or absi(byte - DARKEST - digit * STEP) > 6:
			return -1
		number = number * DIGITS + digit
	return number


static func of_colors(colors: Array[Color], side := SIDE) -> Image:
	var image := Image.create(side, side * colors.size(), false, Image.FORMAT_RGBA8)
	for frame: int in colors.size():
		image.fill_rect(Rect2i(0, frame * side, side, side), colors[frame])
	return image


## With a hole, the top left quarter of each frame is clear.
static func numbered(frames: int, has_hole := false) -> Image:
	var colors: Array[Color] = []
	for frame: int in frames:
		colors.append(color_of(frame))
	var image := of_colors(colors)
	for frame: int in frames if has_hole else 0:
		image.fill_rect(Rect2i(0, frame * SIDE, SIDE >> 1, SIDE >> 1), Color(0, 0, 0, 0))
	return image


static func add(baker: TactusTileBaker, tile: String, image: Image, options := {}) -> void:
	baker.add_image(tile, image)
	baker.add_strip(tile, options)
