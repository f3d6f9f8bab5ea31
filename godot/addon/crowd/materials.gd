@tool
extends RefCounted
## Finds the material of each of a crowd's surfaces, and makes a copy of it that animates.

const Mirroring := preload("mirroring.gd")
const StandardShader := preload("standard_shader.gd")

## By the order of tactus::Material::Alpha.
const TRANSPARENCIES: Array[BaseMaterial3D.Transparency] = [
	BaseMaterial3D.TRANSPARENCY_DISABLED,
	BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
	BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
]

## By the order of tactus::Material::images, the properties that each image goes to.
const IMAGE_PROPERTIES: Array[Array] = [
	["albedo_texture"],
	["metallic_texture", "roughness_texture"],
	["normal_texture"],
	["ao_texture"],
	["emission_texture"],
]

var _crowd: TactusCrowd3D
var _files: Array
var _has_mirrored: bool

## By the index of the file, and by the code.
var _textures := {}
var _shaders := {}


func _init(crowd: TactusCrowd3D, image_files: Array, has_mirrored: bool) -> void:
	_crowd = crowd
	_files = image_files
	_has_mirrored = has_mirrored


func for_surfaces(surfaces: Array) -> Array[ShaderMaterial]:
	var baked: Array = _crowd.library.get_meta(&"crowd_materials", [])
	var materials: Array[ShaderMaterial] = []
	for surface: Dictionary in surfaces:
		var source: Material = null
		if materials.size() < _crowd.materials.size():
			source = _crowd.materials[materials.size()] as Material
		var index: Variant = surface["source_material"]
		if source == null and index != null and index < baked.size():
			source = baked[index] as Material
		source = source if source != null else _from_pack(surface)
		materials.append(_animated(source, surface["is_flat"]))
	return materials


func _warn(material: Material, cause: String) -> void:
	var label := material.resource_path if material.resource_name.is_empty() else material.resource_name
	push_warning('%s: material "%s": %s' % [_crowd.get_path(), label, cause])


func _animated(source: Material, is_flat: bool) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	var custom := source as ShaderMaterial
	if custom != null and custom.shader != null:
		material.shader = _animated_shader(custom)
		if _has_mirrored and "cull_disabled" not in material.shader.code:
			_warn(source, "its shader needs cull_disabled, or mirrored members are drawn inside out")
		for uniform: Dictionary in custom.shader.get_shader_uniform_list():
			material.set_shader_parameter(uniform["name"], custom.get_shader_parameter(uniform["name"]))
	else:
		var standard := source as BaseMaterial3D if source is BaseMaterial3D else StandardMaterial3D.new()
		var made := StandardShader.new(standard, is_flat, _has_mirrored)
		material.shader = _shader_of(made.code)
		for uniform: String in made.parameters:
			material.set_shader_parameter(uniform, made.parameters[uniform])
		var left_out := StandardShader.left_out_of(standard)
		if not left_out.is_empty():
			_warn(source, "a crowd is drawn without its " + ", ".join(left_out))
	material.render_priority = source.render_priority
	if source.next_pass != null:
		material.next_pass = _animated(source.next_pass, is_flat)
	return material


func _shader_of(code: String) -> Shader:
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]


## A shader that does not know of crowds gets the include, and a first line in vertex().
func _animated_shader(material: ShaderMaterial) -> Shader:
	var shader := material.shader
	for uniform: Dictionary in shader.get_shader_uniform_list():
		if uniform["name"] == "tactus_clock":
			return shader
	var code := RegEx.create_from_string(r'(?s)("[^"\n]*")|//[^\n]*|/\*.*?\*/').sub(shader.code, "$1", true)
	if "crowd.gdshaderinc" in code:
		return shader
	if "world_vertex_coords" in code:
		_warn(material, "with world_vertex_coords, the crowd's own transform must be the identity")

	# The copy has no path for its own includes to start from.
	var includes := RegEx.create_from_string(r'#include\s+"([^":]+)"').search_all(code)
	for found: RegExMatch in includes:
		var path := shader.resource_path.get_base_dir().path_join(found.get_string(1))
		code = code.replace(found.get_string(), '#include "%s"' % path)
	var animate := "COLOR *= TACTUS_ANIMATE;"
	if _has_mirrored:
		code = _with_mirroring(code)
		animate += "\n\t" + Mirroring.VERTEX
	return _shader_of(_with_first_line(code, "vertex", animate, StandardShader.INCLUDE))


static func _with_mirroring(code: String) -> String:
	var cull_mode := RegEx.create_from_string(r"\bcull_(back|front|disabled)\b")
	var found := cull_mode.search(code)
	var added := Mirroring.VARYING if found != null else "render_mode cull_disabled;\n" + Mirroring.VARYING
	code = RegEx.create_from_string(r"shader_type\s+\w+\s*;").sub(cull_mode.sub(code, "cull_disabled"), "$0\n" + added)
	return _with_first_line(code, "fragment", Mirroring.fragment(found.get_string(1) if found != null else "back"))


## It adds the function if there is none. [param before] goes above it.
static func _with_first_line(code: String, function: String, line: String, before := "") -> String:
	var opening := RegEx.create_from_string(r"\bvoid\s+%s\s*\(\s*\)\s*\{" % function)
	if opening.search(code) == null:
		code += "\nvoid %s() {\n}\n" % function
	return opening.sub(code, "\n%s\nvoid %s() {\n\t%s\n" % [before, function, line])


## As the engine imports glTF, and as TactusModel makes a Bedrock model.
func _from_pack(fields: Dictionary) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	var mappings := {}
	for index: int in IMAGE_PROPERTIES.size():
		var mapping: Dictionary = fields["textures"][index]
		for property: String in IMAGE_PROPERTIES[index]:
			material.set(property, _texture(mapping["image"]))
			mappings[property] = mapping
	material.set_meta(StandardShader.MAPPINGS, mappings)
	material.albedo_color = (fields["color"] as Color).linear_to_srgb()
	material.vertex_color_use_as_albedo = fields["has_colors"]
	material.metallic = fields["metallic"]
	material.roughness = fields["roughness"]
	material.metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE
	material.roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN
	material.normal_enabled = material.normal_texture != null
	material.normal_scale = fields["normal_scale"]
	material.ao_enabled = material.ao_texture != null
	material.emission = (fields["emission"] as Color).linear_to_srgb()
	material.emission_enabled = fields["emission"] != Color.BLACK
	if material.emission_texture != null:
		material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY
	material.transparency = TRANSPARENCIES[fields["alpha"]]
	material.alpha_scissor_threshold = fields["alpha_cutoff"]
	if fields["is_double_sided"]:
		material.cull_mode = BaseMaterial3D.CULL_DISABLED
	if not fields["has_shine"]:
		material.metallic_specular = 0.0
	if fields["is_unlit"]:
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	if fields["is_pixelated"]:
		material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	return material


func _texture(index: Variant) -> Texture2D:
	if index != null and not _textures.has(index):
		var image := _decode(_files[index])
		if image.is_empty():
			push_warning("%s: image %d of its library cannot be read" % [_crowd.get_path(), index])
			_textures[index] = null
		else:
			image.generate_mipmaps()
			_textures[index] = ImageTexture.create_from_image(image)
	return _textures.get(index)


static func _decode(file: PackedByteArray) -> Image:
	var image := Image.new()
	match file.slice(0, 2).hex_encode():
		"8950":
			image.load_png_from_buffer(file)
		"ffd8":
			image.load_jpg_from_buffer(file)
		"5249":
			image.load_webp_from_buffer(file)
		_:
			image.load_tga_from_buffer(file)
	return image
