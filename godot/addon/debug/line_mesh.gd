extends RefCounted
## Colored lines in one World3D, drawn over everything. They are added anew for each frame.

var mesh := ArrayMesh.new()

var _material := StandardMaterial3D.new()
var _instance: RID
var _points := PackedVector3Array()
var _colors := PackedColorArray()


func _init(world: World3D) -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.disable_fog = true
	# Most shapes are inside their character's mesh.
	_material.no_depth_test = true
	_material.render_priority = Material.RENDER_PRIORITY_MAX
	_instance = RenderingServer.instance_create2(mesh.get_rid(), world.scenario)
	RenderingServer.instance_geometry_set_material_override(_instance, _material.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(_instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
	RenderingServer.instance_geometry_set_flag(_instance, RenderingServer.INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_instance)


## Each two points are one line.
func add(lines: PackedVector3Array, color: Color) -> void:
	var colors := PackedColorArray()
	colors.resize(lines.size())
	colors.fill(color)
	_points.append_array(lines)
	_colors.append_array(colors)


func is_empty() -> bool:
	return _points.is_empty()


## Shows the lines that have been added, in place of those before.
func flush() -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _points
	arrays[Mesh.ARRAY_COLOR] = _colors
	mesh.clear_surfaces()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	_points = PackedVector3Array()
	_colors = PackedColorArray()
