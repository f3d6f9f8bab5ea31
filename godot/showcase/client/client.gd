extends Node
## Dresses the stage, and joins the controls to the connection.

const Cast := preload("../common/cast.gd")
const Connection := preload("connection.gd")
const Controls := preload("controls.gd")
const Readout := preload("readout.gd")
const ShapeOverlay := preload("shape_overlay.gd")
const Stage := preload("stage.gd")
const Tour := preload("tour.gd")

var _cast: Cast
var _options: Dictionary
var _game_port: int
var _side_port: int


func _init(cast: Cast, options: Dictionary, game_port: int, side_port: int) -> void:
	_cast = cast
	_options = options
	_game_port = game_port
	_side_port = side_port


func _ready() -> void:
	var stage := Stage.new(_cast, _options.is_sample)
	add_child(stage)
	var connection := Connection.new(_cast, _game_port, _side_port)
	add_child(connection)

	var overlay := ShapeOverlay.new(_cast)
	_cast.figure.root.add_child(overlay)
	connection.hit_shapes_came.connect(overlay.add_shapes)

	var controls := Controls.new(_cast.clips, connection)
	controls.hit_shapes.toggled.connect(overlay.set_visible)
	add_child(controls)
	add_child(Readout.new(_cast, connection))
	if not (_options.screenshot as String).is_empty():
		add_child(Tour.new(_cast, connection, controls, stage.tile_clock, _options))
