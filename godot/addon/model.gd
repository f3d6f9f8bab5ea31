@tool
class_name TactusModel
extends RefCounted
## Makes nodes of a Blockbench, Bedrock or GeckoLib model.
##
## The editor does this for each [code].bbmodel[/code], [code].geo.json[/code] and
## [code].entity.json[/code] file in the project. Call it yourself for a model that arrives
## while the game runs.

# As in tactus::Material.
enum _Alpha { OPAQUE, MASK, BLEND }
enum _Image { COLOR, METAL, NORMAL, OCCLUSION, EMISSION }
enum _Wrap { REPEAT, CLAMP, MIRROR }

# By a file's first two bytes. TGA has no mark.
const _LOADERS := {
	"8950": &"load_png_from_buffer",
	"ffd8": &"load_jpg_from_buffer",
	"5249": &"load_webp_from_buffer",
}


## Returns a node with a [Skeleton3D], its mesh and a [TactusPlayer], or null after an error.
## [param path] is a project, a geometry or an entity file of any name, on the disk and not inside
## an export. [param geometry] chooses one of several in the file. [param texture] and
## [param animations] name its other files, which are otherwise searched for.
static func load_model(
	path: String, geometry: String = "", texture: String = "", animations: PackedStringArray = []
) -> Node3D:
	return _load_with(TactusModelReader.new(), [path, geometry, texture] + Array(animations))


static func _load_with(reader: TactusModelReader, origin: Array) -> Node3D:
	var path: String = origin[0]
	var model := reader._read(origin)
	if model.is_empty():
		return null
	for warning: String in model["warnings"]:
		push_warning(warning)

	var root := Node3D.new()
	var title := path.get_file().get_slice(".", 0).validate_node_name()
	root.name = title if not title.is_empty() else "Model"
	# A crowd is baked from the files.
	root.set_meta(&"_tactus_model", origin)
	var skeleton := _make_skeleton(model["bones"])
	_adopt(skeleton, "Skeleton3D", root, root)

	var body := MeshInstance3D.new()
	body.mesh = _make_mesh(model, path)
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


static func _make_mesh(model: Dictionary, path: String) -> ArrayMesh:
	var textures: Array[Texture2D] = []
	for image: Dictionary in model["images"]:
		textures.append(_make_texture(image, path))
	var materials: Array[Material] = []
	for material: Dictionary in model["materials"]:
		materials.append(_make_material(material, textures))

	var mesh := ArrayMesh.new()
	for surface: Dictionary in model["surfaces"]:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, surface["arrays"])
		if surface["material"] >= 0:
			mesh.surface_set_material(mesh.get_surface_count() - 1, materials[surface["material"]])
	if materials.any(func(material: StandardMaterial3D) -> bool: return material.normal_enabled):
		mesh.regen_normal_maps()
	return mesh


static func _make_texture(file: Dictionary, path: String) -> Texture2D:
	var bytes: PackedByteArray = file["bytes"]
	if bytes.is_empty():
		return null
	var image := Image.new()
	if image.call(_loader_for(bytes), bytes) != OK:
		push_warning('%s: texture "%s" is damaged, and is left out' % [path, file["name"]])
		return null
	var texture := ImageTexture.create_from_image(image)
	texture.resource_name = file["name"]
	return texture


static func _loader_for(bytes: PackedByteArray) -> StringName:
	return _LOADERS.get(bytes.slice(0, 2).hex_encode(), &"load_tga_from_buffer")


## As the game draws an entity: with hard pixels, and no shine.
static func _make_material(given: Dictionary, textures: Array[Texture2D]) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	material.texture_repeat = given["textures"][_Image.COLOR]["wrap_u"] == _Wrap.REPEAT
	material.metallic_specular = 0.0
	material.metallic = given["metallic"]
	material.roughness = given["roughness"]
	if given["is_double_sided"]:
		material.cull_mode = BaseMaterial3D.CULL_DISABLED
	if given["is_unlit"]:
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var images: Array = given["textures"].map(func(use: Dictionary) -> Variant: return use["image"])
	if images[_Image.COLOR] != null and textures[images[_Image.COLOR]] != null:
		material.albedo_texture = textures[images[_Image.COLOR]]
		material.resource_name = material.albedo_texture.resource_name
	if images[_Image.EMISSION] != null:
		material.emission_enabled = true
		material.emission_energy_multiplier = given["emission"].r
		material.emission_texture = textures[images[_Image.EMISSION]]
	if images[_Image.METAL] != null:
		material.metallic_texture = textures[images[_Image.METAL]]
		material.metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE
		material.roughness_texture = material.metallic_texture
		material.roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN
	if images[_Image.NORMAL] != null:
		material.normal_enabled = true
		material.normal_texture = textures[images[_Image.NORMAL]]
	if given["alpha"] == _Alpha.MASK:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
		material.alpha_scissor_threshold = given["alpha_cutoff"]
	elif given["alpha"] == _Alpha.BLEND:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
	return material
