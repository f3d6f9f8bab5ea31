extends Node3D
## Steers a fighter by keyboard, mouse or gamepad, and carries the camera that follows it.

const MOUSE_RADIANS_PER_PIXEL := 0.004
const STICK_RADIANS_PER_SECOND := 3.0
const MAX_PITCH := 0.5

@export var fighter: Fighter

@onready var yaw := fighter.rotation.y
var pitch := 0.0


func _unhandled_input(event: InputEvent) -> void:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and event.is_pressed() and not is_captured:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and is_captured:
		_turn((event as InputEventMouseMotion).screen_relative * MOUSE_RADIANS_PER_PIXEL)
	elif event.is_action_pressed(&"lunge"):
		fighter.lunge()


func _physics_process(delta: float) -> void:
	_turn(Input.get_vector(&"aim_left", &"aim_right", &"aim_up", &"aim_down") * STICK_RADIANS_PER_SECOND * delta)
	fighter.steer(Input.get_vector(&"left", &"right", &"back", &"forward"), yaw, pitch)


func _process(_delta: float) -> void:
	global_position = fighter.get_global_transform_interpolated().origin
	global_rotation = Vector3(-pitch / 2, yaw, 0)


func _turn(by: Vector2) -> void:
	yaw -= by.x
	pitch = clampf(pitch - by.y, -MAX_PITCH, MAX_PITCH)
