extends RefCounted
## The wireframes of placed shapes. It moves copies of a few that it keeps, since making each on every
## frame would be too slow for a game.

const Wireframe := preload("../shapes/wireframe.gd")

const MAX_CAPSULES := 256

## In radii. Capsules whose lengths are closer than this share their lines.
const LENGTH_STEP := 0.01

var _box := Wireframe.of(
		{"kind": TactusHitShape.KIND_BOX, "position": Vector3.ZERO, "size": Vector3.ONE, "rotation": Quaternion()})
var _sphere := Wireframe.of({"kind": TactusHitShape.KIND_SPHERE, "position": Vector3.ZERO, "radius": 1.0})

## Upright ones with a radius of 1, by length.
var _capsules := {}


func of_all(shapes: Array) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for shape: Dictionary in shapes:
		lines.append_array(of(shape))
	return lines


## [param shape] is as get_placed_hit_shapes() gives it.
func of(shape: Dictionary) -> PackedVector3Array:
	var start: Vector3 = shape.position
	if shape.kind == TactusHitShape.KIND_BOX:
		var rotation: Quaternion = shape.rotation
		return Transform3D(Basis(rotation) * Basis.from_scale(shape.size), start) * _box
	var radius: float = shape.radius
	var end: Vector3 = shape.get("end", start)
	if start.is_equal_approx(end):
		return Transform3D(Basis.IDENTITY * radius, start) * _sphere
	if radius == 0:
		return PackedVector3Array([start, end])
	var axes := Basis(Quaternion(Vector3.UP, start.direction_to(end))) * radius
	return Transform3D(axes, start) * _upright_capsule(snappedf(start.distance_to(end) / radius, LENGTH_STEP))


func _upright_capsule(length: float) -> PackedVector3Array:
	if not _capsules.has(length):
		if _capsules.size() == MAX_CAPSULES:
			_capsules.clear()
		_capsules[length] = Wireframe.of(
				{"kind": TactusHitShape.KIND_CAPSULE, "position": Vector3.ZERO, "end": Vector3.UP * length, "radius": 1.0})
	return _capsules[length]
