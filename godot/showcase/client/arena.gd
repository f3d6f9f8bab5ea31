extends Node3D
## All that is only seen: the scenery, the stands, the wall of tiles and the captions.

const Characters := preload("../common/characters.gd")
const SCENERY := preload("scenery.tscn")
const Seats := preload("../common/seats.gd")
const Wall := preload("wall.gd")

const SHIRTS: PackedColorArray = [
	Color("ffc24b"), Color("ff7a4d"), Color("f0508c"), Color("9d6bff"), Color("4d9bff"), Color("3fe0cf")
]
const STAND_COLOR := Color("1b1836")
const STAND_SEGMENTS := 64

var tile_clock := TactusTileClock.new()
var scenery: Node3D = SCENERY.instantiate()

var _characters: Characters


## A model of the user's keeps more of its own colors.
func _init(characters: Characters, is_sample: bool) -> void:
	_characters = characters
	tile_clock.tick_source = characters.guest.get_path()
	(scenery.get_node(^"GuestPodium") as Node3D).position = Characters.GUEST_PLACE
	(scenery.get_node(^"CreaturePodium") as Node3D).position = Characters.CREATURE_PLACE
	for child: Node in [tile_clock, scenery, Wall.new(), _make_stands(characters.seats.rows)]:
		add_child(child)
	_dress_crowd(1.0 if is_sample else 0.45)


func _process(_delta: float) -> void:
	var layers := PackedStringArray()
	for layer: String in ["base", "upper", "stunt"]:
		var controller := _characters.guest.get_controller(layer)
		if controller.is_playing():
			layers.append(Characters.Clips.title_of(controller.animation))
	(scenery.get_node(^"GuestPodium/Caption") as Label3D).text = " + ".join(layers)


func _dress_crowd(strength: float) -> void:
	var colors := PackedColorArray()
	for spot: Vector2 in _characters.seats.spots:
		var place := pingpong(4 * spot.x - 1.5 + randfn(0, 0.035), 0.999) * (SHIRTS.size() - 1)
		var shirt := SHIRTS[int(place)].lerp(SHIRTS[int(place) + 1], fmod(place, 1))
		colors.append(Color.WHITE.lerp(shirt.lightened(0.25 * randf()), strength))
	_characters.crowd.set_member_colors(_characters.crowd.get_members(), colors)


static func _make_stands(rows: int) -> MeshInstance3D:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_normal(Vector3.UP)
	for row: int in range(-1, rows):
		for segment: int in STAND_SEGMENTS:
			for corner: Vector2 in Wall.Mesher.CORNERS:
				var depth := row + 1 - corner.y
				var across := (segment + corner.x) / STAND_SEGMENTS
				surface.add_vertex(Seats.place_at(across, Seats.radius_of(depth), Seats.height_of(depth)).origin)
	var look := StandardMaterial3D.new()
	look.albedo_color = STAND_COLOR
	look.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var stands := MeshInstance3D.new()
	stands.mesh = surface.commit()
	stands.material_override = look
	return stands
