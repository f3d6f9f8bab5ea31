extends Node3D
## A wall of blocks, near and far. Name a pack after "--" to see it in place of the sample game.

const SampleGame := preload("res://sample_game.gd")
const Mesher := preload("res://mesher.gd")
const COLUMNS := 6
const NEAR_ORIGIN := Vector3(-3, 0, 0)
const FAR_ORIGINS: Array[Vector3] = [Vector3(5, -5, -14), Vector3(6, 6, -30), Vector3(33, 12, -52)]
const FLAT_COVERAGE := 0.6
const CRACK_STAGE_MS := 400
const ICON_SIDE := 40
const MAX_ICONS := 20
const KEYS := "P: pause    L: Luanti's clock    A: animation on or off"

var pack_file := ""

## Materials stop moving once their set is freed.
var _tiles: TactusTileSet
var _cracked: Array[ShaderMaterial] = []

@onready var _clock: TactusTileClock = $Clock


func _ready() -> void:
	for argument: String in OS.get_cmdline_user_args():
		if argument.ends_with(".tactus"):
			pack_file = argument
	_tiles = SampleGame.bake() if pack_file.is_empty() else load(pack_file) as TactusTileSet
	if _tiles == null:
		($Caption as Label).text = "%s is not a pack of tiles." % pack_file
		return
	_tiles.animate_liquids = true
	_tiles.far_fade = Vector2(30, 70)
	($Caption as Label).text = _tiles.get_summary() + "\n" + KEYS

	var blocks := _blocks()
	_build_near(blocks)
	for origin: Vector3 in FAR_ORIGINS:
		_build_far(blocks, origin)
	_fill_inventory()


func _process(_delta: float) -> void:
	var stage := floori(float(_clock.get_ms()) / CRACK_STAGE_MS) % SampleGame.CRACK_STAGES
	for material: ShaderMaterial in _cracked:
		material.set_shader_parameter("tile_crack_stage", stage)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_P:
			get_tree().paused = not get_tree().paused
		KEY_L:
			var is_luanti := _clock.kind == TactusTileClock.KIND_LUANTI
			_clock.kind = TactusTileClock.KIND_SHARED if is_luanti else TactusTileClock.KIND_LUANTI
		KEY_A:
			_clock.enabled = not _clock.enabled


## The six faces of each node. A pack with no nodes gives a block for each tile.
func _blocks() -> Array[Array]:
	var blocks: Array[Array] = []
	for node: String in _tiles.get_node_names():
		var faces := _tiles.get_node_faces(node)
		var flowing := _tiles.get_node_faces(node, "special_tiles")
		if node.ends_with("_flowing") and not flowing.is_empty():
			faces.fill(flowing[0])
		if not faces.is_empty():
			blocks.append(faces)
	if blocks.is_empty():
		for tile: String in _tiles.get_tile_names():
			var face := _tiles.get_tile_info(tile)
			face.tile = tile
			face.material = _tiles.get_material(tile)
			face.far_material = _tiles.get_far_material(tile)
			blocks.append([face, face, face, face, face, face])
	return blocks


func _build_near(blocks: Array[Array]) -> void:
	var crack := SampleGame.crack()
	var mesher := Mesher.new()
	for index: int in blocks.size():
		# The ends of the bottom row are being dug.
		var is_dug := index == 0 or index == COLUMNS - 1
		var sides := [Mesher.FRONT] if _is_flat(blocks[index]) else range(Mesher.NORMALS.size())
		for side: int in sides:
			var face: Dictionary = blocks[index][side]
			if face.is_empty():
				continue
			var material: ShaderMaterial = face.material
			if is_dug and side == Mesher.FRONT:
				material = _tiles.make_cracked_material(material, crack)
				_cracked.append(material)
			mesher.add_face(NEAR_ORIGIN + _place_of(index), side, material, face.base_layer)
	$Near.add_child(mesher.commit())


## Torches and plants are not cubes, and a pack has no shapes, so they are told by their empty space.
func _is_flat(block: Array) -> bool:
	var front: Dictionary = block[Mesher.FRONT]
	if front.is_empty() or front.path != "single_image":
		return false
	return _tiles.get_tile_info(front.tile).average.a < FLAT_COVERAGE


## A far tier has coarser cells, and only the faces that the camera can see.
func _build_far(blocks: Array[Array], origin: Vector3) -> void:
	var mesher := Mesher.new()
	for index: int in blocks.size():
		var face: Dictionary = blocks[index][Mesher.FRONT]
		if not face.is_empty():
			mesher.add_face(_place_of(index), Mesher.FRONT, face.far_material, face.base_layer)
	var tier := mesher.commit()
	tier.position = origin
	tier.scale *= 2
	$Far.add_child(tier)


func _fill_inventory() -> void:
	for info: Dictionary in _tiles.get_report():
		if info.frames > 1 and $Inventory.get_child_count() < MAX_ICONS:
			var texture := TactusTileTexture.new()
			texture.tile_set = _tiles
			texture.tile = info.name
			var icon := TextureRect.new()
			icon.texture = texture
			icon.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
			icon.custom_minimum_size = Vector2(ICON_SIDE, ICON_SIDE)
			$Inventory.add_child(icon)


static func _place_of(index: int) -> Vector3:
	return Vector3(index % COLUMNS, floori(float(index) / COLUMNS), 0) * 1.1
