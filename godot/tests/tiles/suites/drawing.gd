extends "res://support/suite.gd"
## Pins the clock, draws quads, and reads back which frame each drew.

const QuadRow := preload("res://support/quad_row.gd")
const Strips := preload("res://support/strips.gd")
const UNEVEN: Array[int] = [2000, 250, 500, 50, 1]
const CLOSE := 0.02

var quad_row := QuadRow.new()
var clock := TactusTileClock.new()
var baker := TactusTileBaker.new()


func _ready() -> void:
	clock.automatic = false
	add_child(clock)
	add_child(quad_row)


## Compiling takes most of the time, so later tests get the same shaders.
func _exit_tree() -> void:
	var kept: Array = get_tree().root.get_meta("materials", [])
	for quad: MeshInstance3D in quad_row.quads:
		kept.append(quad.material_override)
	get_tree().root.set_meta("materials", kept)


func test_both_shaders_and_both_paths_follow_the_shared_clock() -> void:
	var tiles := await _show_every_kind()
	var times: Array[int] = [0, 205, 206, 1999, 2000, 2750, 2799, 2800, 2801, 3295, 3296, 59999, 60000]
	times.append_array([3600000, (1 << 32) - 1, 1 << 32, 1766000000123])
	for ms: int in times:
		clock.pin(ms)
		_expect_frames(tiles, _quotient(ms, 206) % 16, _uneven_frame(ms), "at %d ms" % ms)
	clock.enabled = false
	_expect_frames(tiles, 0, 0, "switched off")
	clock.enabled = true
	clock.release()
	clock.tick = 135
	_expect_frames(tiles, 10, 2, "at tick 135")


func test_both_shaders_and_both_paths_follow_luantis_clock() -> void:
	var tiles := await _show_every_kind()
	clock.kind = TactusTileClock.KIND_LUANTI
	var seconds := 0.0
	var deltas: Array[float] = [0.205, 0.001, 0.001, 2.49, 2.5, 2.51, 1000.0]
	for step: int in 19:
		deltas.append(2.5)
	deltas.append_array([2.29, 0.002, 0.002, 0.21, 9.0])
	for delta: float in deltas:
		clock.step(delta)
		seconds = fmod(_single(seconds + _single(minf(delta, 2.5))), 60.0)
		var ms := _single(seconds * 1000.0)
		_expect_frames(tiles, int(_single(ms / 206)) % 16, _uneven_frame(int(ms)), "at %f s" % seconds)
	check(seconds < 3.0, "it has wrapped")


func test_a_tile_of_600_frames_plays_on_both_paths() -> void:
	for tile: String in ["array", "single"]:
		Strips.add(baker, tile, Strips.numbered(600), {frame_ms = 10})
	baker.configure_tile("single", {single_image = true})
	var tiles := baker.bake()
	var cells: Array[int] = [quad_row.add_tile(tiles, "array"), quad_row.add_tile(tiles, "single")]
	await get_tree().process_frame
	for frame: int in [0, 255, 256, 511, 512, 599, 600, 300, 1]:
		_capture_at(frame * 10)
		for cell: int in cells:
			same(_frame_in(cell), frame % 600, "cell %d" % cell)


func test_phases_are_opt_in_and_a_one_shot_holds() -> void:
	for tile: String in ["plain", "ahead", "single"]:
		Strips.add(baker, tile, Strips.numbered(10), {frame_ms = 1000})
	baker.configure_tile("ahead", {phase_ms = 3000})
	baker.configure_tile("single", {phase_ms = 3000, single_image = true})
	var frames: Array[Dictionary] = []
	for row: int in 3:
		frames.append({frame = {x = 0, y = row * 4, w = 4, h = 4}, duration = 600})
	var tag := {name = "once", from = 0, to = 2, repeat = "1"}
	baker.add_image("sheet", Strips.numbered(3))
	_add_json("sheet.json", {frames = frames, meta = {image = "sheet", frameTags = [tag]}})
	var tiles := baker.bake()
	for tile: String in ["plain", "ahead", "single", "sheet#once"]:
		quad_row.add_tile(tiles, tile)
	quad_row.add_tile(tiles, "ahead", 0.55)
	await get_tree().process_frame
	_capture_at(1100)
	same(range(5).map(_frame_in), [1, 4, 4, 1, 9])
	_capture_at(8000)
	same(range(5).map(_frame_in), [8, 1, 1, 2, 6])
	clock.kind = TactusTileClock.KIND_LUANTI
	quad_row.capture()
	same(range(5).map(_frame_in), [8, 8, 8, 2, 8])


func test_frames_mix_on_their_stored_bytes() -> void:
	var colors: Array[Color] = [Color8(240, 60, 60), Color8(60, 240, 60), Color8(60, 60, 240)]
	var mixes := {frame_ms = 200, interpolate = true}
	for tile: String in ["array", "single"]:
		Strips.add(baker, tile, Strips.of_colors(colors), mixes)
	baker.configure_tile("single", {single_image = true})
	var tiles := baker.bake()
	var split := baker.bake({layers_per_array = 2})
	quad_row.add_tile(tiles, "array")
	quad_row.add_tile(tiles, "single")
	quad_row.add_tile(split, "array")
	tiles.far_fade = Vector2(1, 2)
	quad_row.add_quad(tiles.get_far_material("array"))
	_add_sprite(tiles, "array", 4)
	await get_tree().process_frame
	for ms: int in [0, 49, 50, 199, 300, 550]:
		_capture_at(ms)
		var frame := _quotient(ms, 200)
		var expected := colors[frame].lerp(colors[(frame + 1) % 3], _quotient(ms % 200, 50) / 4.0)
		for cell: int in 5:
			near(quad_row.color_in(cell), expected, CLOSE, "cell %d at %d ms" % [cell, ms])


func test_mixing_alpha_is_a_choice() -> void:
	var vanishing := Strips.of_colors([Color.WHITE, Color(1, 1, 1, 0)])
	Strips.add(baker, "tile", vanishing, {frame_ms = 200, interpolate = true})
	var sets: Array[TactusTileSet] = [baker.bake(), baker.bake({mix_alpha = false})]
	for tiles: TactusTileSet in sets:
		quad_row.add_tile(tiles, "tile")
	await get_tree().process_frame
	_capture_at(150)
	near(quad_row.color_in(0), Color.BLACK, CLOSE)
	near(quad_row.color_in(1), Color.WHITE, CLOSE)


func test_emission_and_normals_follow_the_frame() -> void:
	var white := Strips.of_colors([Color.WHITE, Color.WHITE, Color.WHITE])
	var glows: Array[Color] = [Color8(0, 0, 0, 254), Color8(0, 0, 0, 255), Color8(0, 0, 0, 55)]
	var left_flat_and_down: Array[Color] = [Color8(30, 128, 255), Color8(128, 128, 255), Color8(128, 225, 255)]
	for tile: String in ["array", "single"]:
		Strips.add(baker, tile, white, {frame_ms = 100})
		baker.add_image(tile + "_s", Strips.of_colors(glows, 16))
		baker.add_image(tile + "_n", Strips.of_colors(left_flat_and_down, 2))
	baker.configure_tile("single", {single_image = true})
	var tiles := baker.bake()
	var cells: Array[int] = [quad_row.add_tile(tiles, "array"), quad_row.add_tile(tiles, "single")]
	quad_row.environment.ambient_light_energy = 0
	await get_tree().process_frame
	for frame: int in 3:
		_capture_at(frame * 100)
		for cell: int in cells:
			near(quad_row.color_in(cell).r, [1.0, 0.0, 0.5][frame], CLOSE, "the glow of frame %d" % frame)

	# Light that skims the quads reaches only a frame that leans towards it.
	var sun := DirectionalLight3D.new()
	quad_row.add_child(sun)
	for cell: int in cells:
		(quad_row.quads[cell].material_override as ShaderMaterial).set_shader_parameter("tile_emission_energy", 0)
	for lit_frame: int in [0, 2]:
		sun.basis = Basis.looking_at(Vector3.RIGHT if lit_frame == 0 else Vector3.UP, Vector3.BACK)
		await get_tree().process_frame
		for frame: int in 3:
			_capture_at(frame * 100)
			for cell: int in cells:
				var light := quad_row.color_in(cell).r
				check(light > 0.6 if frame == lit_frame else light < 0.2, "frame %d has %f" % [frame, light])


func test_a_cracked_tile_keeps_moving_on_both_paths() -> void:
	var tiles := _bake_for_both_paths()
	var crack := Strips.of_colors([Color(0, 0, 0, 0), Color(0, 0, 0, 0)])
	crack.fill_rect(Rect2i(0, 4, 2, 2), Strips.color_of(77))
	var materials: Array[ShaderMaterial] = []
	for tile: String in ["array", "single"]:
		materials.append(tiles.make_cracked_material(tiles.get_material(tile), ImageTexture.create_from_image(crack)))
		quad_row.add_quad(materials.back(), tiles.get_base_layer(tile))
	var whole := quad_row.add_tile(tiles, "single")
	await get_tree().process_frame
	for frame: int in [1, 2, 3]:
		for material: ShaderMaterial in materials:
			material.set_shader_parameter("tile_crack_stage", frame - 1)
		_capture_at(frame * 100)
		for cell: int in materials.size():
			same(_frame_in(cell), frame)
			same(Strips.number_in(quad_row.hole_in(cell)), frame if frame == 1 else 77, "the crack")
		same(Strips.number_in(quad_row.hole_in(whole)), frame)


func test_far_tiles_of_both_paths_move_and_fade_to_the_frames_average() -> void:
	var image := Strips.numbered(4)
	for frame: int in 4:
		image.fill_rect(Rect2i(0, frame * 4, 2, 4), Color.WHITE)
	var tiles := _bake_for_both_paths(image)
	same(tiles.get_far_material("array"), tiles.get_far_material("single"))
	for tile: String in ["array", "single"]:
		quad_row.add_quad(tiles.get_far_material(tile), tiles.get_base_layer(tile))
	await get_tree().process_frame
	for frame: int in [1, 3]:
		var average := Strips.color_of(frame).srgb_to_linear().lerp(Color.WHITE, 0.5).linear_to_srgb()
		tiles.far_fade = Vector2(50, 100)
		_capture_at(frame * 100)
		same([_frame_in(0), _frame_in(1)], [frame, frame])
		tiles.far_fade = Vector2(1, 5)
		quad_row.capture()
		for color: Color in [quad_row.color_in(0), quad_row.hole_in(0), quad_row.color_in(1)]:
			near(color, average, CLOSE, "faded")
		tiles.far_fade = Vector2(0, 24)
		quad_row.capture()
		var partly := quad_row.color_in(1).g
		check(partly > Strips.color_of(frame).g + 0.1 and partly < average.g - 0.1, "half faded")


func test_mipmaps_keep_to_their_own_frame() -> void:
	var tiles := _bake_for_both_paths(Strips.of_colors([Strips.color_of(0), Strips.color_of(728)]))
	tiles.linear_filter = true
	for tile: String in ["array", "single"]:
		quad_row.add_tile(tiles, tile, 0.0, 64.3)
	await get_tree().process_frame
	for frame: int in 2:
		_capture_at(frame * 100)
		same([_frame_in(0), _frame_in(1)], [728 * frame, 728 * frame])


func test_a_games_own_materials_and_sprites_follow_the_frame() -> void:
	Strips.add(baker, "still", Strips.numbered(1))
	Strips.add(baker, "tile", Strips.numbered(3), {frame_ms = 100})
	baker.configure_tile("tile", {classes = [5, 200, 0]})
	var tiles := baker.bake()
	var classed := ShaderMaterial.new()
	classed.shader = preload("res://support/class.gdshader")
	tiles.bind_array_material("tile", classed)
	var standard := StandardMaterial3D.new()
	tiles.bind_single_image_material("tile", standard)
	var held := StandardMaterial3D.new()
	held.albedo_texture = _add_sprite(tiles, "tile", 3)
	for material: Material in [classed, standard, held]:
		quad_row.add_quad(material, tiles.get_base_layer("tile"))
	await get_tree().process_frame
	for frame: int in 3:
		_capture_at(frame * 100)
		same([1, 2, 3].map(_frame_in), [frame, frame, frame])
		same(quad_row.color_in(0).r > 0.9, frame == 0, "class 5")
		same(quad_row.color_in(0).g > 0.9, frame == 1, "class 200")


func test_a_luanti_nodes_look_is_drawn_and_liquids_opt_in() -> void:
	var glass := Strips.of_colors([Color(1, 0, 0, 0.6), Color(0, 1, 0, 0.6)])
	baker.add_image("glass.png", glass)
	baker.add_image("lava.png", Strips.numbered(2))
	var animation := {type = "vertical_frames", length = 0.2}
	var portal := {drawtype = "plantlike", waving = 1, use_texture_alpha = "blend"}
	portal.tiles = [{name = "glass.png", animation = animation}]
	var lava := {drawtype = "liquid", tiles = [{name = "lava.png", animation = animation, backface_culling = true}]}
	_add_json("nodes.json", {nodes = {portal = portal, lava = lava}})
	var untouched := baker.bake()
	var opted_in := baker.bake()
	opted_in.animate_liquids = true
	quad_row.add_quad(untouched.get_node_faces("portal")[0].material)
	quad_row.add_tile(untouched, "lava.png")
	quad_row.add_tile(opted_in, "lava.png")
	quad_row.quads[0].transform = Transform3D(Basis(Vector3.UP, PI), Vector3.RIGHT)
	await get_tree().process_frame
	_capture_at(100)
	same([_frame_in(1), _frame_in(2)], [0, 1])
	var from_behind := quad_row.color_in(0)
	check(from_behind.r < 0.05 and from_behind.g > 0.5 and from_behind.g < 0.9, str(from_behind))


## Even and uneven frames, on both paths, with and without a hole; and then still layers.
func _show_every_kind() -> TactusTileSet:
	Strips.add(baker, "still", Strips.of_colors([Strips.color_of(500)]))
	var names: Array[String] = []
	for kind: int in 8:
		var is_even := kind & 1 == 0
		names.append("kind %d" % kind)
		var image := Strips.numbered(16 if is_even else UNEVEN.size(), kind & 2 != 0)
		Strips.add(baker, names[kind], image, {frame_ms = [206] if is_even else UNEVEN})
		baker.configure_tile(names[kind], {single_image = kind & 4 != 0})
	Strips.add(baker, "still, with a hole", Strips.numbered(1, true))
	var tiles := baker.bake()
	for tile: String in names + ["still", "still, with a hole"]:
		quad_row.add_tile(tiles, tile)
	same(tiles.get_material("still"), tiles.get_material("kind 1"))
	await get_tree().process_frame
	return tiles


func _expect_frames(tiles: TactusTileSet, even: int, uneven: int, when: String) -> void:
	quad_row.capture()
	for kind: int in 8:
		var expected := even if kind & 1 == 0 else uneven
		same(_frame_in(kind), expected, "kind %d %s" % [kind, when])
		same(tiles.get_frame("kind %d" % kind), expected, "the report " + when)
		same(Strips.number_in(quad_row.hole_in(kind)), -1 if kind & 2 != 0 else expected, "the hole")
	same([_frame_in(8), _frame_in(9)], [500, 0], "the still layers " + when)


func _bake_for_both_paths(image: Image = Strips.numbered(4)) -> TactusTileSet:
	for tile: String in ["array", "single"]:
		Strips.add(baker, tile, image, {frame_ms = 100})
	baker.configure_tile("single", {single_image = true})
	return baker.bake()


func _add_json(file: String, contents: Dictionary) -> void:
	baker.add_file(file, JSON.stringify(contents).to_utf8_buffer())


func _add_sprite(tiles: TactusTileSet, tile: String, cell: int) -> Texture2D:
	var texture := TactusTileTexture.new()
	texture.tile_set = tiles
	texture.tile = tile
	var sprite := Sprite2D.new()
	sprite.texture = texture
	sprite.centered = false
	sprite.position.x = cell * QuadRow.CELL
	sprite.scale *= float(QuadRow.CELL) / Strips.SIDE
	quad_row.add_child(sprite)
	return texture


func _capture_at(ms: int) -> void:
	clock.pin(ms)
	quad_row.capture()


func _frame_in(cell: int) -> int:
	return Strips.number_in(quad_row.color_in(cell))


static func _uneven_frame(ms: int) -> int:
	var left := ms % 2801
	var frame := 0
	while left >= UNEVEN[frame]:
		left -= UNEVEN[frame]
		frame += 1
	return frame


static func _quotient(number: int, divisor: int) -> int:
	@warning_ignore("integer_division")
	return number / divisor


## Rounded to 32 bits.
static func _single(number: float) -> float:
	return PackedFloat32Array([number])[0]
