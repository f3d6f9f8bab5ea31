extends RefCounted
## An animation with every kind of curve, on a skeleton with turned rests. Its numbers are written
## out, since the engine's own sines and random floats differ between platforms.

const Make = preload("res://support/make.gd")
const TURNS = [
	Quaternion(0, 0.28, 0, 0.96),
	Quaternion(0.36, 0.48, 0, 0.8),
	Quaternion(0.5, -0.5, 0.5, 0.5),
	Quaternion(0.1, 0.7, 0.1, -0.7),
]
const PLACES = [Vector3(0, 0.5, 0), Vector3(0.21, 0.4, -0.1), Vector3(-0.3, 0.77, 0.2), Vector3(0.1, 0.3, 0)]
const RESTS = [
	Transform3D(Vector3(0.36, 0.48, -0.8), Vector3(-0.8, 0.6, 0), Vector3(0.48, 0.64, 0.6), Vector3(0, 0.9, 0)),
	Transform3D(Vector3(-0.6, 0.8, 0), Vector3(0.8, 0.6, 0), Vector3(0, 0, -1), Vector3(0.1, 0.4, 0)),
	Transform3D(Vector3(1.1, 0, 0), Vector3(0, -0.88, 0.66), Vector3(0, -0.66, -0.88), Vector3(0, 0.3, 0.1)),
	Transform3D(Vector3(-0.28, 0.96, 0), Vector3(0.96, 0.28, 0), Vector3(0, 0, 1), Vector3(0.2, -0.4, 0)),
]
const TICKS = [2, 9.25, 17, 26]
const EASINGS = [0.3, -2.0, 2.5, 1.0]


static func puppet(parent):
	var animations = {
		"curves": curves(Animation.LOOP_LINEAR),
		"bounce": curves(Animation.LOOP_PINGPONG),
		"plain": plain(),
	}
	var made = Make.puppet(parent, animations)
	for bone in RESTS.size():
		made.get_node("Skeleton").set_bone_rest(bone, RESTS[bone])
	made.get_node("Skeleton").motion_scale = 1.25
	made.stock.root_motion_track = ^"Skeleton:hips"
	made.player.animation_source_node = ^"../Stock"
	return made


static func curves(loop):
	var made = Make.animation(31, loop)
	var cubic = Animation.INTERPOLATION_CUBIC
	var linear = Animation.INTERPOLATION_LINEAR
	_add(made, "Skeleton:hips", PLACES, cubic, Animation.TYPE_POSITION_3D)
	_add(made, "Skeleton:hips", TURNS, cubic, Animation.TYPE_ROTATION_3D)
	_add(made, "Skeleton:chest", TURNS, cubic, Animation.TYPE_ROTATION_3D)
	_ease(made, _add(made, "Skeleton:head", TURNS, linear, Animation.TYPE_ROTATION_3D))
	_ease(made, _add(made, "Skeleton:head", PLACES, cubic, Animation.TYPE_POSITION_3D))
	_add(made, "Skeleton:leg", TURNS, linear, Animation.TYPE_ROTATION_3D)
	_add(made, "Prop", TURNS, cubic, Animation.TYPE_ROTATION_3D)
	_ease(made, _add(made, ".:number", [0.1, 7.3, -2.2, 1.0], cubic))
	_add(made, ".:angle", [3.0, -3.0, 0.4, 9.0], Animation.INTERPOLATION_CUBIC_ANGLE)
	_add(made, ".:count", [0, 40, -7, 3], cubic)
	_ease(made, _add(made, ".:flag", [true, false, true, false], linear))
	_add(made, ".:transform3d", [Transform3D.IDENTITY, RESTS[0]], cubic)
	var sheared = Transform2D(Vector2(0.8, 0.6), Vector2(-0.3, 1.2), Vector2(4, 5))
	_add(made, ".:transform2d", [Transform2D.IDENTITY, sheared], cubic)
	var bezier = Make.track(made, "Sprite:offset:y", {}, Animation.TYPE_BEZIER)
	for key in TICKS.size():
		made.bezier_track_insert_key(bezier, Make.seconds(TICKS[key]), key % 2, Vector2(-0.05, 1), Vector2(0.2, 2))
	made.add_marker("middle", Make.seconds(13))
	return Make.calls(made, {3: ["arm", "bow"], 20.5: ["note", 0.1, PLACES[1]]})


## Nothing in it is sampled.
static func plain():
	var made = Make.ramp(31)
	Make.track(made, "Skeleton:head", {0: PLACES[0], 31: PLACES[1]}, Animation.TYPE_POSITION_3D)
	return made


static func _add(into, path, values, interpolation, type = Animation.TYPE_VALUE):
	var index = Make.track(into, path, {}, type)
	into.track_set_interpolation_type(index, interpolation)
	for key in values.size():
		into.track_insert_key(index, Make.seconds(TICKS[key]), values[key])
	return index


static func _ease(animation, track):
	for key in EASINGS.size():
		animation.track_set_key_transition(track, key, EASINGS[key])
