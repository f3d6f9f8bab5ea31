class_name Fighter
extends CharacterBody3D
## A predicted character with a lag-compensated attack. Its owner calls steer() and lunge().
##
## The owner and the server both move it by its root motion, and TactusSync moves it on other clients.
## It runs after every TactusPlayer has stepped, since its physics priority is 1.

## Emitted on the owner as soon as it sees a hit, and on the server when it finds one.
signal struck(target: Fighter, point: Vector3)

const MOVE := &"parameters/Move/blend_position"
const LUNGE := &"parameters/Lunge/request"
const FLINCH := &"parameters/Flinch/request"
const FIRE := AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE

## The blade can hit between these times of the lunge, in seconds.
const STRIKE_BEGIN := 0.24
const STRIKE_END := 0.56

const GRIP := Vector3(0, -0.065, 0)
const STICK_CHANGE_PER_TICK := 0.125
const TURN_SPEED := 9.0
const FALL_SPEED := 4.0

## On the server: how many ticks ago the owner saw the world that its inputs are meant for.
var owner_lag := 0

var _has_struck := false

@onready var player: TactusPlayer = $TactusPlayer
@onready var sync: TactusSync = $TactusSync
@onready var sword: TactusPlayer = $Sword/TactusPlayer
@onready var _aim_pivot: Node3D = $AimPivot


func _ready() -> void:
	sword.attach_to(player, "hand.r", Transform3D(Basis(), GRIP))
	player.set_parameter("yaw", rotation.y)


func _physics_process(delta: float) -> void:
	if not multiplayer.is_server() and not is_multiplayer_authority():
		return
	rotation.y = rotate_toward(rotation.y, player.get_parameter_value("yaw"), TURN_SPEED * delta)
	# A lunge stops at what it hits.
	velocity = Vector3.ZERO if _has_struck else quaternion * player.get_root_motion_position() / delta
	velocity.y = 0.0 if is_on_floor() else -FALL_SPEED
	move_and_slide()

	if not is_striking():
		_has_struck = false
	elif not _has_struck:
		_strike()


## Call it on every tick. The stick's y is forwards, and the angles are in radians.
func steer(stick: Vector2, yaw: float, pitch: float) -> void:
	var blend_position: Vector2 = player.get(MOVE)
	player.set(MOVE, blend_position.move_toward(stick, STICK_CHANGE_PER_TICK))
	player.set_parameter("yaw", yaw)
	_aim_pivot.rotation = Vector3(-pitch, angle_difference(rotation.y, yaw), 0)


func lunge() -> void:
	if not is_lunging():
		player.set(LUNGE, FIRE)


func is_lunging() -> bool:
	return player.get(LUNGE) == FIRE or player.get(&"parameters/Lunge/internal_active")


func is_striking() -> bool:
	var seconds: float = player.get(&"parameters/LungeClip/current_position")
	return player.get(&"parameters/Lunge/active") and seconds >= STRIKE_BEGIN and seconds <= STRIKE_END


func get_health() -> float:
	return player.get_parameter_value("health")


## Only the server's call counts.
func set_health(health: float) -> void:
	if health < get_health():
		player.set(FLINCH, FIRE)
	player.set_parameter("health", health)


## The server sweeps its own blade, against the others as the owner saw them.
func _strike() -> void:
	for hit: Dictionary in sword.swing(0, owner_lag):
		var target := (hit["player"] as Node).get_parent() as Fighter
		if target == null:
			continue
		_has_struck = true
		if multiplayer.is_server():
			target.set_health(target.get_health() - 1.0)
			sword.play(&"Flash")
		struck.emit(target, hit["position"])


func _on_input_received(_peer: int, _kind: StringName, input: StringName, value: Variant) -> void:
	# A lunge keeps the lag that it began with, so that jitter cannot move its target.
	if not is_lunging():
		owner_lag = player.get_tick() - sync.get_input_tick()
	# An owner may not start again in the middle of a strike.
	if input == &"parameters/Lunge" and value != 0 and is_striking():
		sync.refuse_input()
