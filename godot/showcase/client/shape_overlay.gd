extends MeshInstance3D
## Draws the capsules that the server had at the tick that the client shows. The client does not pose
## them, so they leave the hero whenever it is wrong.

const Characters := preload("../common/characters.gd")

const COLOR := Color(0.35, 1, 0.6)
const SEGMENTS := 10
const TICKS_KEPT := 600

var _characters: Characters
var _lines := ImmediateMesh.new()
var _shapes_by_tick := {}
var _shown: Array = []


func _init(characters: Characters) -> void:
	_characters = characters
	mesh = _lines
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	var look := StandardMaterial3D.new()
	look.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	look.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	look.albedo_color = COLOR
	look.no_depth_test = true
	look.cull_mode = BaseMaterial3D.CULL_DISABLED
	material_override = look


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_draw_shapes)


func _process(_delta: float) -> void:
	_shown = _shapes_by_tick.get(_characters.hero.get_tick(), _shown) if _characters.is_following() else []


func add_shapes(tick: int, shapes: Array) -> void:
	_shapes_by_tick[tick] = shapes
	_shapes_by_tick.erase(tick - TICKS_KEPT)


func _draw_shapes() -> void:
	_lines.clear_surfaces()
	if _shown.is_empty():
		return
	var eye := to_local(get_viewport().get_camera_3d().global_position)
	_lines.surface_begin(Mesh.PRIMITIVE_TRIANGLES)
	for shape: Dictionary in _shown:
		_outline(shape.position, shape.end, shape.radius, eye)
	_lines.surface_end()


## The capsule's silhouette, as a thin band: half a circle around each end.
func _outline(from: Vector3, to: Vector3, radius: float, eye: Vector3) -> void:
	var sight := (from + to) / 2 - eye
	var across := (to - from).cross(sight).normalized()
	var along := sight.cross(across).normalized()
	var width := 0.0016 * sight.length()
	var band := PackedVector3Array()
	for end: Array in [[to, 1], [from, -1]]:
		for step: int in SEGMENTS + 1:
			var angle := PI * step / SEGMENTS
			var out: Vector3 = (across * cos(angle) + along * sin(angle)) * end[1]
			band.append_array([end[0] + out * radius, end[0] + out * (radius + width)])
	for index: int in band.size():
		for corner: int in 3:
			_lines.surface_add_vertex(band[(index + corner) % band.size()])
