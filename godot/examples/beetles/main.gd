extends Node3D
## Beetles walk in a ring, and take turns to fly. Space makes them toss their horns.
##
## The model is the plain Bedrock files in beetle/. This script only sets their queries and
## variables; the animation controller and the Molang do the rest.

const BEETLE := "res://beetle/beetle.geo.json"
const COUNT := 6
const RADIUS := 2.2
const TICKS_FOR_A_FLIGHT := 240

var players: Array[TactusPlayer] = []
var clacks := 0

var _ring := Node3D.new()


func _ready() -> void:
	add_child(_ring)
	for index: int in COUNT:
		var beetle: Node3D = (load(BEETLE) as PackedScene).instantiate()
		beetle.transform = Transform3D(Basis(), Vector3.RIGHT * RADIUS).rotated(Vector3.UP, TAU * index / COUNT)
		_ring.add_child(beetle)
		var player: TactusPlayer = beetle.get_node(^"TactusPlayer")
		player.animation_event.connect(_on_event)
		players.append(player)


func _physics_process(delta: float) -> void:
	var speed := ($Speed as Slider).value
	_ring.rotate_y(speed * delta / RADIUS)
	for index: int in COUNT:
		var player := players[index]
		var turn := floori(float(player.get_tick()) / TICKS_FOR_A_FLIGHT)
		player.set_variable(&"query.ground_speed", speed)
		player.set_variable(&"query.target_y_rotation", -20)
		player.set_variable(&"variable.is_flying", (turn + index) % 3 == 0)
	($Status as Label).text = "Speed %.2f. Space tosses their horns: %d clacks." % [speed, clacks]


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_select"):
		toss()


func toss() -> void:
	for player: TactusPlayer in players:
		player.get_controller("horn").play_once(&"animation.beetle.toss")


func _on_event(event: StringName, _arguments: Array) -> void:
	if event == &"clack":
		clacks += 1
