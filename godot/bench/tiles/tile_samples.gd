extends RefCounted
## The same tiles for both sides: 16 pixels square, with 8 frames of noise.

const SIDE := 16
const FRAMES := 8


static func bake(count: int, frame_ms: int, settings := {}, interpolate := false) -> TactusTileSet:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var baker := TactusTileBaker.new()
	for tile: int in count:
		var bytes := PackedByteArray()
		bytes.resize(SIDE * SIDE * FRAMES * 3)
		for offset: int in range(0, bytes.size(), 4):
			bytes.encode_u32(offset, random.randi())
		baker.add_image(str(tile), Image.create_from_data(SIDE, SIDE * FRAMES, false, Image.FORMAT_RGB8, bytes))
		baker.add_strip(str(tile), {frame_ms = frame_ms, interpolate = interpolate})
		baker.configure_tile(str(tile), settings)
	return baker.bake()


static func materials_of(tiles: TactusTileSet) -> Array[Material]:
	var materials: Array[Material] = []
	for tile: String in tiles.get_tile_names():
		materials.append(tiles.get_material(tile))
	return materials


## The engine steps each of these before every frame for as long as it exists.
static func animated_texture(tiles: TactusTileSet, tile: String) -> AnimatedTexture:
	var texture := AnimatedTexture.new()
	var frame_ms: PackedInt64Array = tiles.get_tile_info(tile).frame_ms
	texture.frames = frame_ms.size()
	for frame: int in frame_ms.size():
		texture.set_frame_texture(frame, tiles.get_frame_texture(tile, frame))
		texture.set_frame_duration(frame, frame_ms[frame] / 1000.0)
	return texture


## As near as the engine's own material comes to the tile shader.
static func standard_material() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	return material
