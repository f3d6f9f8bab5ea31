extends RefCounted
## Plays the duel by input events, and checks the prediction, the feet and the hits.

const Devices := preload("devices.gd")
const PlayerInput := preload("../fighter/player_input.gd")
const Steps := preload("steps.gd")

## Less than a round trip, so the server cannot have answered.
const PROMPT_TICKS := 6
const LUNGE_METRES := 2.0
const ANKLE_HEIGHT := 0.11
const LUNGE_DISTANCE := 3.0
const TICKS_TO_REACH := 21
const TICKS_TO_CONFIRM := 90
const SPARK_TICKS := 5

var _steps: Steps
var _fighter: Fighter
var _skeleton: Skeleton3D
var _rival: Fighter
var _rivals_last_place: Vector3
var _lunges := 0


func _init(steps: Steps) -> void:
	_steps = steps
	_fighter = steps.client.characters.duel.fighters[0]
	_skeleton = _fighter.get_node(^"Model/Skeleton3D")
	_rival = steps.client.characters.duel.fighters[1]


## It starts on the slope, with one foot above the other.
func check_feet() -> void:
	var heights := PackedFloat32Array()
	for bone: String in ["foot.l", "foot.r"]:
		var ankle := _skeleton.global_transform * _pose_of(bone).origin
		var ray := PhysicsRayQueryParameters3D.create(ankle + Vector3.UP, ankle + Vector3.DOWN, _fighter.collision_mask)
		var ground: Vector3 = _fighter.get_world_3d().direct_space_state.intersect_ray(ray)["position"]
		_steps.check(absf(ankle.y - ground.y - ANKLE_HEIGHT) < 0.01, "%s is %.3f m up." % [bone, ankle.y - ground.y])
		heights.append(ground.y)
	_steps.check(absf(heights[0] - heights[1]) > 0.05, "It is not on a slope.")
	_steps.report("Feet", "both on the ground, %.0f cm apart in height" % (100 * absf(heights[0] - heights[1])))


func check_devices() -> void:
	await _check_move("S", Vector3.MODEL_REAR, func(is_on: bool) -> void: Devices.key(KEY_S, is_on))
	await _check_move("The stick", Vector3.MODEL_RIGHT, func(is_on: bool) -> void: Devices.tilt(JOY_AXIS_LEFT_X, is_on))

	var yaw := _fighter.rotation.y
	Devices.click()
	Devices.move_mouse(Vector2(-0.2, -0.3) / PlayerInput.MOUSE_RADIANS_PER_PIXEL)
	await _steps.wait_ticks(PROMPT_TICKS)
	var pitch := asin(_pose_of("spine").basis.z.y)
	_steps.check(absf(angle_difference(yaw + 0.2, _fighter.rotation.y)) < 0.01, "The mouse did not turn it at once.")
	_steps.check(absf(pitch - 0.3) < 0.02, "The mouse aimed it %.2f up, and not 0.3." % pitch)

	# Away from the rival, who would stop it.
	Devices.tilt(JOY_AXIS_RIGHT_X, -1)
	await _steps.until("the right stick to turn it", func() -> bool:
		return _fighter.basis.z.dot(_rival.position - _fighter.position) < 0)
	Devices.tilt(JOY_AXIS_RIGHT_X, 0)
	var start := _fighter.position
	Devices.tap(JOY_BUTTON_A)
	_lunges += 1
	await _steps.wait_ticks(PROMPT_TICKS)
	_steps.check(_fighter.player.get(&"parameters/Lunge/active"), "The lunge did not start at once.")
	var grip := _skeleton.global_transform * _pose_of("hand.r") * Fighter.GRIP
	var slip := grip.distance_to((_fighter.get_node(^"Sword/Model") as Node3D).global_position)
	_steps.check(slip < 0.02, "The sword is %.2f m from the hand." % slip)
	await _steps.wait_ticks(TICKS_TO_CONFIRM)
	var metres := (_fighter.position - start).slide(Vector3.UP).length()
	_steps.check(absf(metres - LUNGE_METRES) < 0.2, "The lunge went %.2f m." % metres)
	_steps.report("Input", "keys, mouse and gamepad show within %d ticks; a lunge goes %.2f m" % [PROMPT_TICKS, metres])


## A hit that only grazes may go either way, since the server's blade is not exactly where the client's is.
func check_hits(count: int) -> void:
	var hits := _steps.client.connection.hits
	await _fight_until("hits", false, func() -> bool: return hits.count_seen() >= count)
	await _steps.wait_ticks(TICKS_TO_CONFIRM)
	var seen := hits.count_seen()
	var counts := [seen, _lunges, hits.confirmed, hits.unseen]
	_steps.report("Hits", "%d seen in %d lunges, %d confirmed, %d unseen" % counts)
	_steps.report("Rewinding", "%d of them would have missed without it" % hits.needed_rewinding)
	_steps.check(seen - hits.confirmed + hits.unseen <= seen / 3.0, "The server disagreed on too many hits.")
	_steps.check(hits.needed_rewinding > 0, "No hit needed lag compensation.")

	var connection := _steps.client.connection
	await _steps.until("it to rest where the server has it", func() -> bool:
		return _fighter.position.distance_to(connection.servers_place) < 0.01)


## It ends just after a hit that the side camera sees from the side.
func pose_for_picture() -> void:
	var connection := _steps.client.connection
	await _fight_until("a good picture", true, func() -> bool:
		var ticks_since_hit := _fighter.player.get_tick() - connection.hits.last_seen_tick()
		return ticks_since_hit == SPARK_TICKS and connection.audit.agrees())


func _fight_until(what: String, is_side_on: bool, condition: Callable) -> void:
	await _steps.until(what, func() -> bool:
		if condition.call():
			return true
		_fight(is_side_on)
		return false)
	Devices.tilt(JOY_AXIS_LEFT_X, 0)
	Devices.tilt(JOY_AXIS_LEFT_Y, 0)


func _check_move(device: String, direction: Vector3, press: Callable) -> void:
	var start := _fighter.transform
	press.call(true)
	await _steps.wait_ticks(PROMPT_TICKS)
	var moved := (start.inverse() * _fighter.position).dot(direction)
	_steps.check(moved > 0.015, "%s moved it only %.3f m in %d ticks." % [device, moved, PROMPT_TICKS])
	press.call(false)
	await _steps.wait_ticks(TICKS_TO_CONFIRM)


## One tick of a player who sees only this client's screen, and aims where the rival is going.
func _fight(is_side_on: bool) -> void:
	var step := _rival.position - _rivals_last_place
	_rivals_last_place = _rival.position
	if _fighter.is_lunging():
		return
	var towards := _rival.position + step * TICKS_TO_REACH - _fighter.position
	var input := _steps.client.input
	var turn := Vector2(
		angle_difference(input.yaw, atan2(towards.x, towards.z)), asin(towards.normalized().y) - input.pitch
	)
	Devices.move_mouse(-turn.limit_length(0.1) / PlayerInput.MOUSE_RADIANS_PER_PIXEL)
	var gap := towards.length() - LUNGE_DISTANCE
	Devices.tilt(JOY_AXIS_LEFT_Y, clampf(-2 * gap, -1, 1))
	var across := _fighter.get_viewport().get_camera_3d().basis.x
	var off_line := across.signed_angle_to(towards.slide(Vector3.UP), Vector3.UP) if is_side_on else 0.0
	Devices.tilt(JOY_AXIS_LEFT_X, clampf(-3 * off_line, -1, 1))
	var is_lined_up := turn.length() < 0.04 and absf(gap) < 0.5 and absf(off_line) < 0.35
	if is_lined_up and step.length() > 0.02 and not _rival.is_lunging():
		Devices.click()
		_lunges += 1


func _pose_of(bone: String) -> Transform3D:
	return _skeleton.get_bone_global_pose(_skeleton.find_bone(bone))
