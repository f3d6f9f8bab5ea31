extends Node
## Builds the arena, and joins the input and the controls to the connection.

const Arena := preload("arena.gd")
const Characters := preload("../common/characters.gd")
const Connection := preload("connection.gd")
const Controls := preload("controls.gd")
const PLAYER_INPUT := preload("../fighter/player_input.tscn")
const PlayerInput := preload("../fighter/player_input.gd")
const Quality := preload("quality.gd")
const Readout := preload("readout.gd")
const Scoreboard := preload("scoreboard.gd")
const SideCamera := preload("side_camera.gd")
const SideChannel := preload("../common/side_channel.gd")
const Teams := preload("teams.gd")

var options: Dictionary
var characters := Characters.new()
var arena: Arena
var connection: Connection
var controls: Controls
var readout: Readout

## Null while it has no fighter.
var input: PlayerInput

var _side: int
var _game_port: int
var _side_port: int
var _side_camera: SideCamera


func _init(shared_options: Dictionary, side: int, game_port: int, side_port: int) -> void:
	options = shared_options
	_side = side
	_game_port = game_port
	_side_port = side_port


func _ready() -> void:
	# A tour draws only one picture, so it can take its time.
	var is_slow: bool = Quality.is_software() and not options.is_tour
	var crowd_size: int = options.crowd if options.crowd else (Quality.SMALL_CROWD if is_slow else Quality.FULL_CROWD)
	var stream := _greet_server(crowd_size)
	add_child(characters)
	if not characters.assemble(options, crowd_size):
		get_tree().quit(1)
		return
	arena = Arena.new(characters, options.is_sample)
	if is_slow:
		Quality.lower(get_window(), arena.scenery, characters.crowd)
	connection = Connection.new(characters, _side, _game_port, stream)
	connection.channel.is_lockstep = options.is_tour
	controls = Controls.new(characters.clips, connection)
	readout = Readout.new(characters, connection)
	_side_camera = SideCamera.new(characters.duel.fighters)
	var teams := Teams.new(characters.duel.fighters)
	var scoreboard := Scoreboard.new(characters.duel, _side)
	for child: Node in [arena, teams, _side_camera, connection, controls, readout, scoreboard]:
		add_child(child)

	characters.duel.fighter_given.connect(_take_fighter)
	connection.left.connect(_give_up_fighter)
	controls.side_view.toggled.connect(_choose_camera.unbind(1))
	if options.windows > 1:
		_share_devices()
	if options.is_tour:
		add_child((load("res://tour/tour.gd") as GDScript).new(self))


## The server builds a crowd of the same size.
func _greet_server(crowd_size: int) -> StreamPeerTCP:
	var stream := StreamPeerTCP.new()
	stream.connect_to_host(SideChannel.ADDRESS, _side_port)
	while stream.poll() == OK and stream.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	stream.put_var({side = _side, crowd_size = crowd_size})
	return stream


## Every window hears a gamepad, so the first leaves it to the second.
func _share_devices() -> void:
	get_window().title = "Tactus: " + connection.fighter.name
	if _side != 0:
		return
	for action: StringName in InputMap.get_actions():
		for event: InputEvent in InputMap.action_get_events(action):
			if event is InputEventJoypadButton or event is InputEventJoypadMotion:
				InputMap.action_erase_event(action, event)


func _take_fighter(fighter: Fighter) -> void:
	input = PLAYER_INPUT.instantiate()
	input.fighter = fighter
	add_child(input)
	_choose_camera()


func _give_up_fighter() -> void:
	if input != null:
		input.queue_free()
		input = null
	_choose_camera()


func _choose_camera() -> void:
	var is_from_side := input == null or controls.side_view.button_pressed
	(_side_camera if is_from_side else input.get_node(^"Camera3D") as Camera3D).make_current()
