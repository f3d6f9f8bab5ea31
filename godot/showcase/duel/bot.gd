extends Node
## Circles its opponent, and lunges now and then. It runs on the server, while that owns its fighter.

const DISTANCE := 3.0
const MAX_LUNGE_DISTANCE := 3.4

## Beyond this far from the middle of the ring, it circles back in.
const RING_RADIUS := 5.5

## It turns slowly, so a step to the side escapes its lunge.
const TURN_SPEED := 2.0

var is_resting := false

var _fighter: Fighter
var _opponent: Fighter
var _yaw: float
var _sideways := 1.0
var _seconds_to_reverse := 2.0
var _seconds_to_lunge := 3.0
var _random := RandomNumberGenerator.new()


func _init(fighter: Fighter, opponent: Fighter) -> void:
	_fighter = fighter
	_opponent = opponent
	_yaw = fighter.rotation.y
	_random.seed = 1
	process_physics_priority = -1


func _physics_process(delta: float) -> void:
	if not _fighter.is_multiplayer_authority():
		return
	var towards := _opponent.position - _fighter.position
	if not _fighter.is_lunging():
		_yaw = rotate_toward(_yaw, atan2(towards.x, towards.z), TURN_SPEED * delta)
	var pitch := clampf(asin(towards.normalized().y), -0.4, 0.4)
	# It waits while nobody has the other fighter.
	if is_resting or _opponent.is_multiplayer_authority():
		_fighter.steer(Vector2.ZERO, _yaw, pitch)
		return
	_choose_side(delta)
	var forwards := clampf(towards.length() - DISTANCE, -0.6, 1.0)
	_fighter.steer(Vector2(0.7 * _sideways, forwards).limit_length(), _yaw, pitch)

	_seconds_to_lunge -= delta
	if _seconds_to_lunge <= 0 and towards.length() < MAX_LUNGE_DISTANCE:
		_seconds_to_lunge = _random.randf_range(2.5, 4.5)
		_fighter.lunge()


func _choose_side(delta: float) -> void:
	_seconds_to_reverse -= delta
	if _fighter.position.length() > RING_RADIUS:
		# The model faces +z, so its right is -x.
		_sideways = 1.0 if _fighter.basis.x.dot(_fighter.position) > 0 else -1.0
	elif _seconds_to_reverse <= 0:
		_seconds_to_reverse = _random.randf_range(1.5, 3.5)
		_sideways = -_sideways
