@tool
extends RefCounted
## The lines that show a hit shape, in the editor and in a game. Each two points are one line.

const SEGMENTS := 24


## [param shape] is a TactusHitShape, or a dictionary from get_placed_hit_shapes().
static func of(shape: Variant) -> PackedVector3Array:
	match shape.kind:
		TactusHitShape.KIND_CAPSULE:
			return _capsule(shape.position, shape.end, shape.radius)
		TactusHitShape.KIND_BOX:
			var rotation: Quaternion = shape.rotation
			return Transform3D(Basis(rotation.normalized()), shape.position) * _box(shape.size)
	return _sphere(shape.position, shape.radius)


static func _sphere(center: Vector3, radius: float) -> PackedVector3Array:
	var axes := Basis.IDENTITY * radius
	return _arc(center, axes.x, axes.y, TAU) + _arc(center, axes.y, axes.z, TAU) + _arc(center, axes.z, axes.x, TAU)


static func _capsule(from: Vector3, to: Vector3, radius: float) -> PackedVector3Array:
	if from.is_equal_approx(to):
		return _sphere(from, radius)
	var axes := Basis(Quaternion(Vector3.UP, from.direction_to(to))) * radius
	var lines := _arc(from, axes.x, axes.z, TAU) + _arc(to, axes.x, axes.z, TAU)
	for side: Vector3 in [axes.x, axes.z]:
		lines += _arc(from, side, -axes.y, PI) + _arc(to, side, axes.y, PI)
		lines.append_array([from + side, to + side, from - side, to - side])
	return lines


static func _box(size: Vector3) -> PackedVector3Array:
	var box := AABB(-size / 2, size)
	var lines := PackedVector3Array()
	# Each bit of a corner's number is an axis, so an edge joins two that differ in one bit.
	for corner: int in 8:
		for bit: int in [1, 2, 4]:
			if corner & bit == 0:
				lines.append_array([box.get_endpoint(corner), box.get_endpoint(corner | bit)])
	return lines


## It begins at [param start], and turns towards [param quarter]. Both are from the center.
static func _arc(center: Vector3, start: Vector3, quarter: Vector3, angle: float) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for segment: int in roundi(SEGMENTS * angle / TAU):
		for step: int in [segment, segment + 1]:
			lines.append(center + start * cos(TAU * step / SEGMENTS) + quarter * sin(TAU * step / SEGMENTS))
	return lines
