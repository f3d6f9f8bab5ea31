extends Node3D
## The wall below the stands, of the voxels example's tiles.

const Mesher := preload("res://voxels/mesher.gd")
const SampleGame := preload("res://voxels/sample_game.gd")
const Seats := preload("../common/seats.gd")

const KINDS := {"m": "magma", "l": "lamp", "p": "portal", "w": "water", "d": "dial", "s": "stone"}

## From the top. It is repeated along the wall.
const PATTERN: PackedStringArray = ["wwlpplww", "wwlpplww", "mmmmmmmm"]
const RADIUS := Seats.FIRST_RADIUS - 1.3

## Its materials stop once it is freed.
var _tiles := SampleGame.bake()


func _init() -> void:
	var columns := snappedi(TAU * RADIUS, PATTERN[0].length())
	for column: int in columns:
		var mesher := Mesher.new()
		for row: int in PATTERN.size():
			var tile: String = KINDS[PATTERN[row][column % PATTERN[row].length()]] + ".png"
			var center := Vector3(0, PATTERN.size() - row - 0.5, -0.5)
			mesher.add_face(center, Mesher.FRONT, _tiles.get_material(tile), _tiles.get_base_layer(tile))
		var blocks := mesher.commit()
		blocks.transform = Seats.place_at((column + 0.5) / columns, RADIUS, 0)
		add_child(blocks)
