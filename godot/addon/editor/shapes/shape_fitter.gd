@tool
extends RefCounted
## Fits a sphere, a capsule or a box to each part of a player's skinned meshes.

const SkinSurface := preload("skin_surface.gd")

const SAMPLES := 300

## The share of a part's surface that may stick out at each side, so that a horn does not swell the head.
const OUTLIERS := 0.04

## The share of a part's surface that is within a sphere's or a capsule's radius.
const WITHIN_RADIUS := 0.65


static func fit(player: TactusPlayer) -> Array[TactusHitShape]:
	var shapes: Array[TactusHitShape] = []
	var surfaces := {}
	for joint: Dictionary in player._get_joints():
		if joint["bone"] < 0:
			continue
		var skeleton: Skeleton3D = joint["node"]
		if not surfaces.has(skeleton):
			var meshes := player.get_node(player.root_node).find_children("", "MeshInstance3D", true, false)
			surfaces[skeleton] = SkinSurface.new(skeleton, meshes)
		var points := (surfaces[skeleton] as SkinSurface).sample(joint["bone"], SAMPLES)
		var rest := skeleton.get_bone_global_rest(joint["bone"])
		if not points.is_empty() and rest.basis.determinant() != 0:
			var shape := _best_shape(rest.affine_inverse() * points, rest.basis.get_rotation_quaternion().inverse())
			shape.bone = joint["name"]
			shape.resource_name = joint["name"]
			shapes.append(shape)
	return shapes


## It tries each kind along the bone's axes, the model's, and the points' own.
static func _best_shape(points: PackedVector3Array, model_axes: Quaternion) -> TactusHitShape:
	var candidates: Array[TactusHitShape] = []
	for frame: Quaternion in [Quaternion.IDENTITY, model_axes, Quaternion(Vector3.UP, _longest_direction(points))]:
		var box := _box_around(points, frame)
		candidates.append(box)
		candidates.append(_capsule_around(points, box.position, Basis(frame)[box.size.max_axis_index()]))
	candidates.append(_sphere_around(points, candidates[0].position))
	var errors := candidates.map(_error_of.bind(points))
	return candidates[errors.find(errors.min())]


## By power iteration on the points' covariance.
static func _longest_direction(points: PackedVector3Array) -> Vector3:
	var mean := Vector3.ZERO
	for point: Vector3 in points:
		mean += point / points.size()
	var direction := Vector3(0.3, 0.9, 0.2).normalized()
	for _round: int in 16:
		var next := Vector3.ZERO
		for point: Vector3 in points:
			next += (point - mean) * (point - mean).dot(direction)
		direction = next.normalized() if next.length() > 0 else direction
	return direction


static func _box_around(points: PackedVector3Array, frame: Quaternion) -> TactusHitShape:
	var low := Vector3.ZERO
	var high := Vector3.ZERO
	for axis: int in 3:
		var places := Array(points).map(func(point: Vector3) -> float: return point.dot(Basis(frame)[axis]))
		low[axis] = _quantile(places, OUTLIERS)
		high[axis] = _quantile(places, 1 - OUTLIERS)
	var box := TactusHitShape.new()
	box.kind = TactusHitShape.KIND_BOX
	box.position = frame * ((low + high) / 2)
	box.size = high - low
	box.rotation = frame
	return box


static func _sphere_around(points: PackedVector3Array, center: Vector3) -> TactusHitShape:
	var sphere := TactusHitShape.new()
	sphere.position = center
	var distances := Array(points).map(func(point: Vector3) -> float: return point.distance_to(center))
	sphere.radius = _quantile(distances, WITHIN_RADIUS)
	return sphere


static func _capsule_around(points: PackedVector3Array, center: Vector3, along: Vector3) -> TactusHitShape:
	var distances := Array(points).map(func(point: Vector3) -> float: return (point - center).cross(along).length())
	var radius := _quantile(distances, WITHIN_RADIUS)
	var starts: Array[float] = []
	var ends: Array[float] = []
	for index: int in points.size():
		# How far along an end can be from the point, with the point still under its cap.
		var reach := sqrt(maxf(radius ** 2 - distances[index] ** 2, 0))
		starts.append((points[index] - center).dot(along) + reach)
		ends.append((points[index] - center).dot(along) - reach)
	var capsule := TactusHitShape.new()
	capsule.kind = TactusHitShape.KIND_CAPSULE
	capsule.position = center + along * _quantile(starts, OUTLIERS)
	capsule.end = center + along * _quantile(ends, 1 - OUTLIERS)
	capsule.radius = radius
	return capsule


## The sum of the points' distances from the shape's surface.
static func _error_of(shape: TactusHitShape, points: PackedVector3Array) -> float:
	var end := shape.end if shape.kind == TactusHitShape.KIND_CAPSULE else shape.position
	var error := 0.0
	for point: Vector3 in points:
		if shape.kind == TactusHitShape.KIND_BOX:
			var beyond := (shape.rotation.inverse() * (point - shape.position)).abs() - shape.size / 2
			error += absf(beyond[beyond.max_axis_index()])
		else:
			var on_axis := Geometry3D.get_closest_point_to_segment(point, shape.position, end)
			error += absf(point.distance_to(on_axis) - shape.radius)
	return error


static func _quantile(values: Array, share: float) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return sorted[roundi(share * (sorted.size() - 1))]
