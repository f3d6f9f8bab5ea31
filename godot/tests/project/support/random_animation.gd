extends RefCounted
## Seeded animations with every kind of track that has values, for a puppet.

const Make = preload("res://support/make.gd")

const VALUE_PATHS = {
	".:flag": TYPE_BOOL,
	".:count": TYPE_INT,
	".:number": TYPE_FLOAT,
	".:angle": TYPE_FLOAT,
	".:vector2": TYPE_VECTOR2,
	".:vector2i": TYPE_VECTOR2I,
	".:vector3": TYPE_VECTOR3,
	".:vector3i": TYPE_VECTOR3I,
	".:vector4": TYPE_VECTOR4,
	".:color": TYPE_COLOR,
	".:quaternion": TYPE_QUATERNION,
	".:rect": TYPE_RECT2,
	".:recti": TYPE_RECT2I,
	".:plane": TYPE_PLANE,
	".:box": TYPE_AABB,
	".:transform2d": TYPE_TRANSFORM2D,
	".:transform3d": TYPE_TRANSFORM3D,
	".:text": TYPE_STRING,
	".:label": TYPE_STRING_NAME,
	".:resource": TYPE_OBJECT,
	"Sprite:position": TYPE_VECTOR2,
	"Sprite:modulate": TYPE_COLOR,
	"Sprite:offset:x": TYPE_FLOAT,
	"Sprite:flip_h": TYPE_BOOL,
	"Sprite:z_index": TYPE_INT,
}
const BEZIER_PATH = "Sprite:offset:y"
const TRANSFORM_PATHS = ["Prop", "Skeleton:hips", "Skeleton:head"]
const STEPPED_TYPES = [TYPE_STRING, TYPE_STRING_NAME, TYPE_OBJECT]

var random = RandomNumberGenerator.new()
var resources = [Gradient.new(), Curve.new()]

## What the next animation may have.
var loops = [Animation.LOOP_NONE, Animation.LOOP_LINEAR, Animation.LOOP_PINGPONG]
var has_discrete_tracks = true

## A player with none takes short cuts, so half of the seeds have none.
var has_bones


func _init(seed_value):
	random.seed = seed_value
	has_bones = seed_value % 2 == 0


func pick(choices):
	return choices[random.randi_range(0, choices.size() - 1)]


func make():
	var ticks = random.randi_range(8, 40) + pick([0, 0, 0.5])
	var made = Make.animation(ticks, pick(loops))
	for path in VALUE_PATHS:
		if has_discrete_tracks or VALUE_PATHS[path] not in STEPPED_TYPES:
			_add_value_track(made, path, VALUE_PATHS[path], ticks)
	for path in TRANSFORM_PATHS if has_bones else ["Prop"]:
		_add_track(made, path, Animation.TYPE_POSITION_3D, ticks, func(): return _vector3(0.5))
		_add_track(made, path, Animation.TYPE_ROTATION_3D, ticks, _quaternion)
		_add_track(made, path, Animation.TYPE_SCALE_3D, ticks, _scale)
	_add_track(made, "Face:smile", Animation.TYPE_BLEND_SHAPE, ticks, func(): return _real(1))
	_add_bezier_track(made, ticks)
	var keys = {}
	for tick in _key_ticks(ticks):
		keys[tick] = ["note", tick, _real(10)]
	return Make.calls(made, keys)


## All that make() animates, by a name for it.
static func read(puppet):
	var values = {}
	for path in VALUE_PATHS.keys() + [BEZIER_PATH, "Prop:transform", "Face:blend_shapes/smile"]:
		var node = puppet.get_node(path.get_slice(":", 0))
		values[path] = node.get_indexed(path.substr(path.find(":")))
	for bone in Make.BONES.size():
		values[Make.BONES[bone]] = puppet.get_node("Skeleton").get_bone_pose(bone)
	return values


func _add_value_track(into, path, type, ticks):
	var index = _add_track(into, path, Animation.TYPE_VALUE, ticks, func(): return _value(type))
	if type in STEPPED_TYPES or has_discrete_tracks and random.randi_range(0, 3) == 0:
		into.value_track_set_update_mode(index, Animation.UPDATE_DISCRETE)
	elif path == ".:angle":
		var how = pick([Animation.INTERPOLATION_LINEAR_ANGLE, Animation.INTERPOLATION_CUBIC_ANGLE])
		into.track_set_interpolation_type(index, how)


func _add_track(into, path, type, ticks, make_value):
	var index = Make.track(into, path, {}, type)
	into.track_set_interpolation_type(index, random.randi_range(0, 2))
	into.track_set_interpolation_loop_wrap(index, pick([true, false]))
	var is_eased = pick([true, false])
	for tick in _key_ticks(ticks):
		var easing = pick([1.0, 0.0, 0.3, 2.5, -2.0, -0.75]) if is_eased else 1.0
		into.track_insert_key(index, Make.seconds(tick), make_value.call(), easing)
	return index


func _add_bezier_track(into, ticks):
	var index = Make.track(into, BEZIER_PATH, {}, Animation.TYPE_BEZIER)
	var reach = pick([0.015, 0.1])
	for tick in _key_ticks(ticks):
		var before = Vector2(-random.randf() * reach, _real(2))
		var after = Vector2(random.randf() * reach, _real(2))
		into.bezier_track_insert_key(index, Make.seconds(tick), _real(5), before, after)


## On ticks and between them, often at the ends, and at least two ticks apart.
func _key_ticks(length):
	var ticks = [0] if pick([true, false]) else []
	var tick = random.randi_range(2, 6)
	while tick < length - 2:
		ticks.append(tick + pick([0, 0, 0.25]))
		tick += random.randi_range(3, 14)
	if ticks.is_empty() or pick([true, false]):
		ticks.append(length)
	return ticks


func _value(type):
	match type:
		TYPE_BOOL:
			return pick([true, false])
		TYPE_INT:
			return random.randi_range(-100, 100)
		TYPE_FLOAT:
			return _real(5)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return type_convert(Vector2(_real(9), _real(9)), type)
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return type_convert(_vector3(9), type)
		TYPE_VECTOR4:
			return Vector4(_real(5), _real(5), _real(5), _real(5))
		TYPE_COLOR:
			return Color(random.randf(), random.randf(), random.randf(), random.randf())
		TYPE_QUATERNION:
			return _quaternion()
		TYPE_RECT2, TYPE_RECT2I:
			return type_convert(Rect2(_real(9), _real(9), _real(9), _real(9)), type)
		TYPE_PLANE:
			return Plane(_vector3(1), _real(5))
		TYPE_AABB:
			return AABB(_vector3(5), _vector3(5))
		TYPE_BASIS:
			return Basis(_quaternion())
		TYPE_TRANSFORM2D:
			return Transform2D(_real(0.7), Vector2(1.5 + _real(0.5), 1), _real(0.3), _value(TYPE_VECTOR2))
		TYPE_TRANSFORM3D:
			return Transform3D(Basis(_quaternion()) * Basis.from_scale(_scale()), _vector3(5))
		TYPE_OBJECT:
			return pick(resources)
	return type_convert(pick(["", "idle", "\"é\"\n", "a:b#Color"]), type)


func _real(reach):
	return random.randf_range(-reach, reach)


func _vector3(reach):
	return Vector3(_real(reach), _real(reach), _real(reach))


func _scale():
	return Vector3.ONE + _vector3(0.3)


func _quaternion():
	return Quaternion.from_euler(_vector3(0.7))
