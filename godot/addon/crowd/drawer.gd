@tool
extends Node3D
## The hidden child of a TactusCrowd3D. Just before each frame, it tells the crowd where the camera
## is, and passes what has changed to the engine.

const Batch := preload("batch.gd")
const LayeredTexture := preload("layered_texture.gd")
const Materials := preload("materials.gd")

## The field of view that detail_distance is meant for.
const USUAL_FIELD_DEGREES := 75.0

## The bounds that the engine is given grow in steps, so that walking does not change them.
const BOUNDS_SLACK := 0.125

var batches: Array[Batch] = []

var _textures := {}
var _parameters := {}
var _bounds := AABB()
var _counts := PackedInt64Array()
var _exact := 0
var _bytes_uploaded := 0
var _usec := 0


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(prepare_frame)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(prepare_frame)


func prepare_frame() -> void:
	if not is_visible_in_tree():
		return
	var start := Time.get_ticks_usec()
	var frame: Dictionary = _crowd().call(&"_take_frame", _view())
	if frame.is_empty() or frame.has("model"):
		_rebuild(frame.get("model", {}), frame.get("has_mirrored", false))
	if frame.is_empty():
		return
	_bytes_uploaded = 0
	for key: Variant in frame["uploads"]:
		_upload(key, frame["uploads"][key])
	_cover(AABB(frame["low"], frame["high"] - frame["low"]).grow(_crowd().extra_cull_margin))
	_counts = frame["counts"]
	for index: int in batches.size():
		_bytes_uploaded += batches[index].show_members(_counts[index])
		if _counts[index] > 0:
			for material: ShaderMaterial in batches[index].materials:
				material.set_shader_parameter(&"tactus_clock", frame["clock"])
	_exact = frame["exact"]
	_usec = Time.get_ticks_usec() - start


func set_shader_parameter(uniform: StringName, value: Variant) -> void:
	_parameters[uniform] = value
	for material: ShaderMaterial in _materials():
		material.set_shader_parameter(uniform, value)


func get_statistics() -> Dictionary:
	var statistics := {"visible": 0, "shadow_only": 0, "draw_calls": 0, "triangles": 0}
	for index: int in _counts.size():
		if _is_for_shadows(index):
			statistics["shadow_only"] += _counts[index]
		elif _counts[index] > 0:
			statistics["visible"] += _counts[index]
			statistics["draw_calls"] += batches[index].multimesh.mesh.get_surface_count()
			statistics["triangles"] += _counts[index] * batches[index].triangles
	statistics.merge({"exact": _exact, "bytes_uploaded": _bytes_uploaded, "usec": _usec})
	return statistics


func _crowd() -> TactusCrowd3D:
	return get_parent() as TactusCrowd3D


func _is_for_shadows(batch: int) -> bool:
	return 2 * batch >= batches.size()


func _materials() -> Array[ShaderMaterial]:
	var all: Array[ShaderMaterial] = []
	for batch: Batch in batches:
		all.append_array(batch.materials)
	return all


## Six planes and the eye, in the crowd's space; then the crowd's scale, and the camera's zoom.
## It is empty where there is no one camera: the editor has several views, and so has a headset.
func _view() -> PackedFloat32Array:
	var camera := _crowd().get_node_or_null(_crowd().camera) as Camera3D
	var has_other_views := false
	if camera == null:
		camera = get_viewport().get_camera_3d()
		has_other_views = get_tree().get_nodes_in_group(&"_viewports").any(_is_another_view)
	var numbers := PackedFloat32Array()
	if camera == null or Engine.is_editor_hint() or is_zero_approx(global_basis.get_scale().x):
		return numbers
	var to_local_space := global_transform.affine_inverse()
	for plane: Plane in camera.get_frustum():
		var local := Plane() if has_other_views or camera.get_viewport().use_xr else to_local_space * plane
		numbers.append_array([local.x, local.y, local.z, -local.d])
	var eye := to_local_space * camera.get_camera_transform().origin
	var scales := global_basis.get_scale().abs()
	var zoom := 0.0
	if camera.projection != Camera3D.PROJECTION_ORTHOGONAL:
		zoom = absf(camera.get_camera_projection().y.y) * tan(deg_to_rad(USUAL_FIELD_DEGREES / 2))
	numbers.append_array([eye.x, eye.y, eye.z, scales[scales.min_axis_index()], zoom])
	return numbers


## A split screen, a mirror or a map, which may see members that the camera does not.
func _is_another_view(viewport: Viewport) -> bool:
	var camera := viewport.get_camera_3d()
	if camera == null or viewport == get_viewport() or viewport.find_world_3d() != get_world_3d():
		return false
	var is_off := viewport is SubViewport and (viewport as SubViewport).render_target_update_mode == SubViewport.UPDATE_DISABLED
	return not is_off and not viewport.disable_3d and camera.cull_mask & _crowd().layers != 0


## An empty model draws nothing.
func _rebuild(model: Dictionary, has_mirrored: bool) -> void:
	for batch: Batch in batches:
		batch.free()
	batches.clear()
	_textures.clear()
	_counts.clear()
	_bounds = AABB()
	if model.is_empty():
		return
	var crowd := _crowd()
	var maker := Materials.new(crowd, model["images"], has_mirrored)
	var materials := maker.for_surfaces(model["surfaces"])
	var casting := Batch.SHADOW_CASTING_SETTING_OFF
	if crowd.cast_shadows:
		casting = Batch.SHADOW_CASTING_SETTING_ON
	for shadows: int in [casting, Batch.SHADOW_CASTING_SETTING_SHADOWS_ONLY]:
		for level: int in model["surfaces"][0]["levels"].size():
			var batch := Batch.new()
			batch.set_up(model["surfaces"], level, materials)
			batch.cast_shadow = shadows as Batch.ShadowCastingSetting
			batch.layers = crowd.layers
			batch.gi_mode = Batch.GI_MODE_DISABLED
			batches.append(batch)
			add_child(batch)
			batch.force_update_transform()
	_parameters.merge(model["uniforms"], true)
	for uniform: StringName in _parameters:
		set_shader_parameter(uniform, _parameters[uniform])


## The key is a uniform's name, or the index of a batch.
func _upload(key: Variant, upload: Dictionary) -> void:
	if key is String and not _textures.has(key):
		_textures[key] = LayeredTexture.new()
	var texture: LayeredTexture = _textures[key] if key is String else batches[key].members
	var is_replaced := texture.is_replaced_by(upload)
	_bytes_uploaded += texture.apply(upload)
	if is_replaced:
		for material: ShaderMaterial in _materials() if key is String else batches[key].materials:
			texture.bind(material, key if key is String else "tactus_members")


func _cover(bounds: AABB) -> void:
	if not _bounds.encloses(bounds):
		_bounds = bounds.grow(BOUNDS_SLACK * bounds.get_longest_axis_size())
		for batch: Batch in batches:
			batch.custom_aabb = _bounds
