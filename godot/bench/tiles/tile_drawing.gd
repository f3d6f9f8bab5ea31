extends SubViewport
## The time and the draw calls of a frame: under overdraw, and for a wall of many tiles.

const Rounds := preload("res://tile_rounds.gd")
const Samples := preload("res://tile_samples.gd")
const LAYERS := 40
const SMALL_FACE_PIXELS := 32.0
const WALL_TILES := 64
const CHUNKS := 8
const FACES_PER_CHUNK := 16

## The engine's timer reports a frame this late.
const SETTLING_FRAMES := 4

## Without a depth test, every layer is shaded.
const OVERDRAW := "render_mode depth_test_disabled;\n"
const STILL_SHADER := """shader_type spatial;
uniform sampler2DArray tile_color : source_color, filter_nearest_mipmap, repeat_enable;
void fragment() {
	ALBEDO = texture(tile_color, vec3(UV, UV2.x)).rgb * COLOR.rgb;
}
"""

## False if a side has drawn nothing, which would make its figures meaningless.
var has_drawn := true

var _clock: TactusTileClock
var _frames: int
var _tiles := Samples.bake(WALL_TILES, 100)
var _stock: Array[StandardMaterial3D] = []


func _init(clock: TactusTileClock, pixels: Vector2i, frames: int) -> void:
	_clock = clock
	_frames = frames
	size = pixels
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	RenderingServer.viewport_set_measure_render_time(get_viewport_rid(), true)
	var camera := Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	camera.position = Vector3(0.5, _height() / 2, 2)
	add_child(camera)
	add_child(DirectionalLight3D.new())


func measure() -> Dictionary:
	var figures := await _measure_overdraw("overdraw", 1)
	figures.merge(await _measure_overdraw("small_faces", ceili(size.x / SMALL_FACE_PIXELS)))
	figures.merge(await _measure_wall())
	return figures


func _measure_overdraw(work: String, faces_across: int) -> Dictionary:
	var surface := _begin_surface()
	for layer: int in LAYERS:
		for face: int in faces_across * faces_across:
			_add_face(surface, _cell_of(face, faces_across), faces_across, 0)
	var mesh := surface.commit()
	var mixed := Samples.bake(1, 400, {}, true)
	_stock = [Samples.standard_material()]
	_stock[0].no_depth_test = true
	var sides := {
		"on": _layers(mesh, _overdrawn(_tiles, _tiles.get_material("0").shader.code)),
		"still": _layers(mesh, _overdrawn(_tiles, STILL_SHADER)),
		"mixed": _layers(mesh, _overdrawn(mixed, mixed.get_material("0").shader.code)),
		"stock": _layers(mesh, _stock[0]),
	}
	var rounds := await _compare(sides)
	return {
		work + "_vs_still": rounds.ratio("on", "still", "gpu_ms"),
		work + "_interpolated_vs_still": rounds.ratio("mixed", "still", "gpu_ms"),
		work + "_animated_texture_vs_tactus": rounds.ratio("stock", "on", "gpu_ms"),
		work + "_ms": rounds.typical("on", "gpu_ms"),
		work + "_still_ms": rounds.typical("still", "gpu_ms"),
	}


func _measure_wall() -> Dictionary:
	_stock.clear()
	for tile: int in WALL_TILES:
		_stock.append(Samples.standard_material())
	var ours := Samples.materials_of(_tiles)
	var rounds := await _compare({"on": _wall(ours), "off": _wall(ours), "stock": _wall(_stock)})
	return {
		wall_draw_calls = rounds.typical("on", "draw_calls"),
		wall_off_draw_calls = rounds.typical("off", "draw_calls"),
		wall_animated_texture_draw_calls = rounds.typical("stock", "draw_calls"),
		wall_frame_ms = rounds.typical("on", "frame_ms"),
		wall_frame_vs_off = rounds.ratio("on", "off", "frame_ms"),
		wall_animated_texture_frame_ms = rounds.typical("stock", "frame_ms"),
		wall_animated_texture_frame_vs_tactus = rounds.ratio("stock", "on", "frame_ms"),
	}


func _compare(scenes: Dictionary) -> Rounds:
	var sides := {}
	for side: String in scenes:
		scenes[side].visible = false
		add_child(scenes[side])
		sides[side] = _sample.bind(side, scenes[side])
	var rounds := Rounds.new()
	await rounds.run(sides)
	for scene: Node in scenes.values():
		scene.free()
	return rounds


func _sample(side: String, scene: Node3D) -> Dictionary:
	_clock.enabled = side != "off" and side != "stock"
	for tile: int in _stock.size():
		_stock[tile].albedo_texture = Samples.animated_texture(_tiles, str(tile)) if side == "stock" else null
	scene.visible = true
	var gpu_ms: Array[float] = []
	var frame_ms: Array[float] = []
	for frame: int in SETTLING_FRAMES + _frames:
		var start := Time.get_ticks_usec()
		_clock.tick += 1
		await RenderingServer.frame_post_draw
		if frame >= SETTLING_FRAMES:
			frame_ms.append((Time.get_ticks_usec() - start) / 1000.0)
			gpu_ms.append(RenderingServer.viewport_get_measured_render_time_gpu(get_viewport_rid()))
	var draw_calls := get_render_info(RENDER_INFO_TYPE_VISIBLE, RENDER_INFO_DRAW_CALLS_IN_FRAME)
	var picture := get_texture().get_image()
	has_drawn = has_drawn and picture.get_pixel(1, 1) != picture.get_pixelv(size / 3)
	scene.visible = false
	return {gpu_ms = Rounds.median(gpu_ms), frame_ms = Rounds.median(frame_ms), draw_calls = draw_calls}


func _overdrawn(tiles: TactusTileSet, code: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code.replace("spatial;\n", "spatial;\n" + OVERDRAW)
	tiles.bind_array_material("0", material)
	return material


func _layers(mesh: Mesh, material: Material) -> Node3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	return instance


## Each chunk has a surface for each material that it uses, and the same tiles on every side.
func _wall(materials: Array) -> Node3D:
	var random := RandomNumberGenerator.new()
	random.seed = 2
	var wall := Node3D.new()
	for chunk: int in CHUNKS * CHUNKS:
		var surfaces := {}
		for face: int in FACES_PER_CHUNK * FACES_PER_CHUNK:
			var tile := random.randi_range(0, WALL_TILES - 1)
			if not surfaces.has(materials[tile]):
				surfaces[materials[tile]] = _begin_surface()
			var cell := _cell_of(chunk, CHUNKS) * FACES_PER_CHUNK + _cell_of(face, FACES_PER_CHUNK)
			_add_face(surfaces[materials[tile]], cell, CHUNKS * FACES_PER_CHUNK, _tiles.get_base_layer(str(tile)))
		var mesh := ArrayMesh.new()
		for material: Material in surfaces:
			surfaces[material].set_material(material)
			surfaces[material].commit(mesh)
		wall.add_child(_layers(mesh, null))
	return wall


func _begin_surface() -> SurfaceTool:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_normal(Vector3.BACK)
	return surface


func _add_face(surface: SurfaceTool, cell: Vector2, cells_across: int, base_layer: int) -> void:
	surface.set_uv2(Vector2(base_layer, 0))
	for uv: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 0), Vector2(1, 1), Vector2(0, 1)]:
		var place := (cell + uv) / cells_across
		surface.set_uv(uv)
		surface.add_vertex(Vector3(place.x, (1 - place.y) * _height(), 0))


func _height() -> float:
	return float(size.y) / size.x


static func _cell_of(index: int, across: int) -> Vector2:
	return Vector2(index % across, floori(float(index) / across))
