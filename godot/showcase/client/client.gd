extends Node
## Builds the arena, and joins the controls to the connection.

const Characters := preload("../common/characters.gd")
const Connection := preload("connection.gd")
const Controls := preload("controls.gd")
const Readout := preload("readout.gd")
const ShapeOverlay := preload("shape_overlay.gd")
const Arena := preload("arena.gd")
const Tour := preload("tour.gd")

var _characters: Characters
var _options: Dictionary
var _game_port: int
var _side_port: int


func _init(characters: Characters, options: Dictionary, game_port: int, side_port: int) -> void:
	_characters = characters
	_options = options
	_game_port = game_port
	_side_port = side_port


func _ready() -> void:
	var arena := Arena.new(_characters, _options.is_sample)
	add_child(arena)
	var connection := Connection.new(_characters, _game_port, _side_port)
	add_child(connection)

	var overlay := ShapeOverlay.new(_characters)
	_characters.hero_model.root.add_child(overlay)
	connection.hit_shapes_came.connect(overlay.add_shapes)

	var controls := Controls.new(_characters.clips, connection)
	controls.hit_shapes.toggled.connect(overlay.set_visible)
	add_child(controls)
	add_child(Readout.new(_characters, connection))
	if not (_options.screenshot as String).is_empty():
		add_child(Tour.new(_characters, connection, controls, arena.tile_clock, _options))
