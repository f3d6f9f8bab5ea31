@tool
extends RefCounted
## Where a hit shape's handles are, and what dragging each one does. All points are in the bone's space.

## Every shape has these two. A box has one for each axis in place of the radius, and a capsule has its ends too.
enum { CENTER, RADIUS, START, END }


static func points_of(shape: TactusHitShape) -> PackedVector3Array:
	var start := shape.position
	if shape.kind == TactusHitShape.KIND_BOX:
		var axes := Basis(shape.rotation.normalized())
		var half := shape.size / 2
		return [start, start + axes.x * half.x, start + axes.y * half.y, start + axes.z * half.z]
	if shape.kind == TactusHitShape.KIND_SPHERE:
		return [start, start + Vector3.RIGHT * shape.radius]
	var center := (start + shape.end) / 2
	var along := Vector3.UP if start.is_equal_approx(shape.end) else start.direction_to(shape.end)
	return [center, center + Quaternion(Vector3.UP, along) * Vector3.RIGHT * shape.radius, start, shape.end]


## The properties that change when a handle is dragged to [param point].
static func dragged(shape: TactusHitShape, handle: int, point: Vector3) -> Dictionary:
	var is_capsule := shape.kind == TactusHitShape.KIND_CAPSULE
	if handle == CENTER:
		var motion := point - points_of(shape)[CENTER]
		return {&"position": shape.position + motion, &"end": shape.end + motion} if is_capsule else {&"position": point}
	if shape.kind == TactusHitShape.KIND_BOX:
		var axis := handle - RADIUS
		var size := shape.size
		size[axis] = 2 * absf(Basis(shape.rotation.normalized())[axis].dot(point - shape.position))
		return {&"size": size}
	if handle == RADIUS:
		var end := shape.end if is_capsule else shape.position
		return {&"radius": point.distance_to(Geometry3D.get_closest_point_to_segment(point, shape.position, end))}
	return {&"position": point} if handle == START else {&"end": point}
