@tool
extends RefCounted
## The triangles of a skeleton's skinned meshes, shared out among its bones. They are in its space, at rest.

## A bone with less of the surface than this, such as a finger, gives its triangles to its parent.
const SMALLEST_SHARE := 0.015

## By bone: three corners for each triangle, and their area.
var _corners: Array[PackedVector3Array] = []
var _areas := PackedFloat64Array()
var _skeleton: Skeleton3D


func _init(skeleton: Skeleton3D, meshes: Array[Node]) -> void:
	_skeleton = skeleton
	_corners.resize(skeleton.get_bone_count())
	_areas.resize(skeleton.get_bone_count())
	for instance: MeshInstance3D in meshes:
		if instance.mesh is ArrayMesh and instance.visible and instance.get_node_or_null(instance.skeleton) == skeleton:
			var skin := instance.skin if instance.skin != null else skeleton.create_skin_from_rest_transforms()
			_add_mesh(instance.mesh, skin)
	var total := 0.0
	for area: float in _areas:
		total += area
	for root: int in skeleton.get_parentless_bones():
		_merge_small_bones(root, total * SMALLEST_SHARE)


## Points that are spread evenly over a bone's triangles, or none if it has none. They are the same every time.
func sample(bone: int, count: int) -> PackedVector3Array:
	var points := PackedVector3Array()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var corners := _corners[bone]
	var due := 0.0
	for first: int in range(0, corners.size(), 3):
		var a := corners[first]
		var b := corners[first + 1]
		var c := corners[first + 2]
		due += count * _area_of(a, b, c) / _areas[bone]
		while due > points.size():
			points.append(a.lerp(b.lerp(c, random.randf()), sqrt(random.randf())))
	return points


func _add_mesh(mesh: ArrayMesh, skin: Skin) -> void:
	var bones := PackedInt32Array()
	var binds: Array[Transform3D] = []
	for bind: int in skin.get_bind_count():
		var bone_name := skin.get_bind_name(bind)
		var bone := skin.get_bind_bone(bind) if bone_name.is_empty() else _skeleton.find_bone(bone_name)
		# The engine also takes the first bone for one that is missing.
		bones.append(bone if bone >= 0 and bone < _skeleton.get_bone_count() else 0)
		binds.append(_skeleton.get_bone_global_rest(bones[bind]) * skin.get_bind_pose(bind))
	for surface: int in mesh.get_surface_count():
		var is_skinned := mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_BONES != 0
		if is_skinned and mesh.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES:
			_add_surface(mesh.surface_get_arrays(surface), bones, binds)


func _add_surface(arrays: Array, bones: PackedInt32Array, binds: Array[Transform3D]) -> void:
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var slots: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	var order: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] != null else range(vertices.size())
	@warning_ignore("integer_division")
	var per_vertex := weights.size() / vertices.size()
	for first: int in range(0, order.size() - 2, 3):
		var corners := PackedVector3Array([Vector3.ZERO, Vector3.ZERO, Vector3.ZERO])
		var weight_by_bone := {}
		for corner: int in 3:
			var vertex := order[first + corner]
			for slot: int in range(vertex * per_vertex, (vertex + 1) * per_vertex):
				var bind := slots[slot]
				if weights[slot] > 0 and bind < binds.size():
					corners[corner] += binds[bind] * vertices[vertex] * weights[slot]
					weight_by_bone[bones[bind]] = weight_by_bone.get(bones[bind], 0.0) + weights[slot]
		var area := _area_of(corners[0], corners[1], corners[2])
		if area > 0:
			var heaviest: int = weight_by_bone.find_key(weight_by_bone.values().max())
			_corners[heaviest].append_array(corners)
			_areas[heaviest] += area


func _merge_small_bones(bone: int, smallest_area: float) -> void:
	for child: int in _skeleton.get_bone_children(bone):
		_merge_small_bones(child, smallest_area)
	var parent := _skeleton.get_bone_parent(bone)
	if parent >= 0 and _areas[bone] < smallest_area:
		_corners[parent].append_array(_corners[bone])
		_areas[parent] += _areas[bone]
		_corners[bone].clear()
		_areas[bone] = 0


func _area_of(a: Vector3, b: Vector3, c: Vector3) -> float:
	return (b - a).cross(c - a).length() / 2
