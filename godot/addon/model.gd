@tool
class_name TactusModel
extends RefCounted
## Makes nodes of a Blockbench, Bedrock or GeckoLib model.
##
## The editor does this for each [code].bbmodel[/code] and [code].geo.json[/code] file in the
## project. Call it yourself for a model that arrives while the game runs.

const _PNG_MARK: PackedByteArray = [0x89, 0x50, 0x4E, 0x47]
const _BONES_FOR_A_VERTEX := 4


## Returns a node with a [Skeleton3D], its mesh and a [TactusPlayer], or null after an error.
## [param path] is a project or a geometry file of any name, on the disk and not inside an export.
## [param geometry] chooses one of several in the file.
static func load_model(path: String, geometry: String = "") -> Node3D:
	var model := TactusModelReader.new()._read(path, geometry)
	if model.is_empty():
		return null
	for warning: String in model["warnings"]:
		push_warning(warning)

	var root := Node3D.new()
	var title := path.get_file().get_slice(".", 0).validate_node_name()
	root.name = title if not title.is_empty() else "Model"
	# A crowd is baked from the files.
	root.set_meta(&"_tactus_model", [path, geometry])
	var skeleton := _make_skeleton(model["bones"])
	_adopt(skeleton, "Skeleton3D", root, root)

	var body := MeshInstance3D.new()
	body.mesh = _make_mesh(model["surfaces"], path)
	body.skin = _make_skin(model["bones"])
	body.skeleton = ^".."
	_adopt(body, "Mesh", skeleton, root)

	var player := TactusPlayer.new()
	player.add_animation_library(&"", model["library"])
	player.autoplay = model["autoplay"]
	_adopt(player, "TactusPlayer", root, root)
	return root


static func _adopt(node: Node, title: String, parent: Node, root: Node) -> void:
	node.name = title
	parent.add_child(node)
	node.owner = root


static func _make_skeleton(bones: Array) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	for bone: Dictionary in bones:
		var index := skeleton.get_bone_count()
		var title := (bone["name"] as String).replace(":", "_").replace("/", "_")
		while skeleton.find_bone(title) >= 0:
			title += "_"
		skeleton.add_bone(title)
		skeleton.set_bone_parent(index, bone["parent"])
		skeleton.set_bone_rest(index, Transform3D(Basis(bone["rotation"] as Quaternion), bone["position"]))
	skeleton.reset_bone_poses()
	return skeleton


static func _make_skin(bones: Array) -> Skin:
	var skin := Skin.new()
	for index: int in bones.size():
		skin.add_bind(index, Transform3D(Basis(), -bones[index]["pivot"]))
	return skin


static func _make_mesh(surfaces: Array, path: String) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface: Dictionary in surfaces:
		var bones := PackedInt32Array()
		var weights := PackedFloat32Array()
		bones.resize(surface["bones"].size() * _BONES_FOR_A_VERTEX)
		weights.resize(bones.size())
		for vertex: int in surface["bones"].size():
			bones[vertex * _BONES_FOR_A_VERTEX] = surface["bones"][vertex]
			weights[vertex * _BONES_FOR_A_VERTEX] = 1.0

		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(surface["positions"])
		arrays[Mesh.ARRAY_NORMAL] = PackedVector3Array(surface["normals"])
		arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array(surface["uvs"])
		arrays[Mesh.ARRAY_INDEX] = PackedInt32Array(Array(surface["indices"]))
		arrays[Mesh.ARRAY_BONES] = bones
		arrays[Mesh.ARRAY_WEIGHTS] = weights
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(mesh.get_surface_count() - 1, _make_material(surface, path))
	return mesh


## As the game draws an entity: hard pixels, cut-outs, and both sides of each face.
static func _make_material(surface: Dictionary, path: String) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.resource_name = surface["image_name"]
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.metallic_specular = 0.0
	var bytes: PackedByteArray = surface["image"]
	if bytes.is_empty():
		return material

	var image := Image.new()
	var is_png := bytes.slice(0, _PNG_MARK.size()) == _PNG_MARK
	if (image.load_png_from_buffer(bytes) if is_png else image.load_tga_from_buffer(bytes)) != OK:
		push_warning('%s: texture "%s" is damaged, and is left out' % [path, surface["image_name"]])
		return material
	material.albedo_texture = ImageTexture.create_from_image(image)
	match image.detect_alpha():
		Image.ALPHA_BIT:
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
		Image.ALPHA_BLEND:
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	return material
