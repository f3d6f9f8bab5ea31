extends RefCounted
## The nodes of any model, with all that the guest needs and a model file does not say.

const Anatomy := preload("anatomy.gd")
const Model := preload("res://addons/tactus/model.gd")

const HEIGHT := 1.8

## Words for the joint that carries the upper body, the best first.
const UPPER_BODY: PackedStringArray = ["chest", "spine2", "neck", "head", "torso", "spine"]

## It has a child named TactusPlayer.
var root: Node3D

## Stands it on the origin, facing +z, and as large as a person.
var fit: Transform3D
var hit_shapes: Array[TactusHitShape]

## A joint, or empty if none has a likely name.
var upper_body := ""


## [param joints] are the pack's names. It returns false after an error.
func read(file: String, is_gltf: bool, joints: PackedStringArray) -> bool:
	root = _load_gltf(file) if is_gltf else Model.load_model(file)
	if root == null:
		push_error("%s: Godot cannot make a scene of it" % file)
		return false
	var anatomy := Anatomy.new(root, joints)
	hit_shapes = anatomy.fit_capsules()

	var bounds := anatomy.bounds
	var extent := maxf(bounds.size.y, 0.7 * maxf(bounds.size.x, bounds.size.z))
	var feet := Vector3(bounds.get_center().x, bounds.position.y, bounds.get_center().z)
	var facing := Basis(Vector3.UP, 0.0 if is_gltf else PI)
	fit = Transform3D(facing * (HEIGHT / maxf(extent, 1e-6))).translated_local(-feet)

	for word: String in UPPER_BODY:
		for joint: String in joints:
			if upper_body.is_empty() and word in joint.to_lower():
				upper_body = joint
	return true


static func _load_gltf(file: String) -> Node3D:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.create_animations = false
	if document.append_from_file(file, state) != OK:
		return null
	_name_as_the_pack_does(state.get_nodes())
	var scene := document.generate_scene(state)
	if scene == null:
		return null
	var holder := Node3D.new()
	holder.add_child(scene)
	var player := TactusPlayer.new()
	player.name = "TactusPlayer"
	holder.add_child(player)
	return holder


## Masks use the pack's names for bones, and the engine has other ideas for missing or repeated names.
static func _name_as_the_pack_does(nodes: Array[GLTFNode]) -> void:
	var uses := {}
	for index: int in nodes.size():
		var title := nodes[index].original_name
		title = "node_%d" % index if title.is_empty() else title
		uses[title] = uses.get(title, 0) + 1
		nodes[index].resource_name = title if uses[title] == 1 else "%s_%d" % [title, uses[title]]
