extends Camera3D
## Keeps both fighters in view, with the guest and the creature behind them.

const BACKDROP := Vector3(0, 0, -13)
const EASING_PER_SECOND := 4.0

var _fighters: Array[Fighter]
var _center := Vector3.ZERO
var _distance := 10.0


func _init(fighters: Array[Fighter]) -> void:
	_fighters = fighters
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	fov = 44
	far = 400


func _process(delta: float) -> void:
	var one := _fighters[0].position
	var other := _fighters[1].position
	var share := 1 - exp(-EASING_PER_SECOND * delta)
	_center = _center.lerp((one + other) / 2, share)
	_distance = lerpf(_distance, 3.6 + 0.8 * one.distance_to(other), share)
	var back := (_center - BACKDROP).slide(Vector3.UP).normalized()
	look_at_from_position(_center + back * _distance + Vector3.UP * 1.7, _center + Vector3.UP * 1.15)
