extends RefCounted
## Sorts a model's vertices by the joint that moves them most, and fits hit shapes to them.

const MAX_SHAPES := 16

## At rest, in the space of the model's root.
var bounds := AABB()

## The pack's name for each of the engine's.
var _joints := {}

## A box for each joint, in its own space, and that box's size in the model's.
var _boxes := {}
var _sizes := {}


func _init(root: Node3D, joints: PackedStringArray) -> void:
	for joint: String in joints:
		_joints[joint.validate_node_name()] = joint
	var meshes := root.find_children("", "MeshInstance3D", true, false)
	var skinned := meshes.filter(func(mesh: MeshInstance3D) -> bool: return mesh.skin != null)

	# Beside a skin, the rigid meshes are what it wears and carries.
	for mesh: MeshInstance3D in meshes if skinned.is_empty() else skinned:
		if mesh.skin != null:
			_add_skinned(mesh, mesh.get_node(mesh.skeleton), root)
		elif mesh.mesh != null:
			_add_box(mesh.name, mesh.get_aabb(), _transform_in(root, mesh))


## One for each of the largest parts, along its longest side.
func fit_capsules() -> Array[TactusHitShape]:
	var largest := _boxes.keys()
	largest.sort_custom(func(one: String, other: String) -> bool: return _sizes[one] > _sizes[other])
	var shapes: Array[TactusHitShape] = []
	for joint: String in largest.slice(0, MAX_SHAPES):
		var box: AABB = _boxes[joint]
		var length := box.get_longest_axis_size()
		var shape := TactusHitShape.new()
		shape.bone = joint
		shape.kind = TactusHitShape.KIND_CAPSULE
		shape.radius = (box.size.x + box.size.y + box.size.z - length) / 3.6
		var reach := box.get_longest_axis() * maxf(length / 2 - 0.8 * shape.radius, 0.01 * length)
		shape.position = box.get_center() - reach
		shape.end = box.get_center() + reach
		shapes.append(shape)
	return shapes


func _add_skinned(mesh: MeshInstance3D, skeleton: Skeleton3D, root: Node3D) -> void:
	var placement := _transform_in(root, skeleton)
	var boxes := _boxes_by_bind(mesh.mesh, mesh.skin)
	for bind: int in boxes:
		var title := mesh.skin.get_bind_name(bind)
		var bone := mesh.skin.get_bind_bone(bind) if title.is_empty() else skeleton.find_bone(title)
		var rest := placement * skeleton.get_bone_global_rest(bone)
		_add_box(skeleton.get_bone_name(bone), boxes[bind], rest)


static func _boxes_by_bind(mesh: Mesh, skin: Skin) -> Dictionary:
	var boxes := {}
	for surface: int in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		if arrays[Mesh.ARRAY_WEIGHTS] == null:
			continue
		var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
		var stride := floori(float(weights.size()) / points.size())
		for vertex: int in points.size():
			var heaviest := vertex * stride
			for slot: int in range(heaviest, heaviest + stride):
				heaviest = slot if weights[slot] > weights[heaviest] else heaviest
			var bind: int = arrays[Mesh.ARRAY_BONES][heaviest]
			var point := skin.get_bind_pose(bind) * points[vertex]
			boxes[bind] = (boxes.get(bind, AABB(point, Vector3.ZERO)) as AABB).expand(point)
	return boxes


func _add_box(title: String, box: AABB, rest: Transform3D) -> void:
	bounds = bounds.merge(rest * box) if bounds.has_surface() else rest * box
	var joint: String = _joints.get(title.validate_node_name(), "")
	if not joint.is_empty():
		_boxes[joint] = box.merge(_boxes.get(joint, box))
		_sizes[joint] = (rest * (_boxes[joint] as AABB)).size.length()


static func _transform_in(root: Node3D, node: Node3D) -> Transform3D:
	return Transform3D() if node == root else _transform_in(root, node.get_parent()) * node.transform
