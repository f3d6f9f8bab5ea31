@tool
extends MeshInstance3D
## Draws one hit shape in the viewport, with its handles, and follows its bone.

const Handles := preload("handles.gd")
const Wireframe := preload("../../shapes/wireframe.gd")

const COLOR := Color(0.1, 0.95, 0.35)
const SELECTED_COLOR := Color(1, 0.7, 0.2)

## A TactusHitShape, or a dictionary for one of a pack's, which cannot be edited.
var shape: Variant
var index: int

var is_selected := false:
	set(value):
		if value != is_selected:
			is_selected = value
			_redraw()

var _carrier: Node3D
var _bone: int
var _bone_pose := Transform3D.IDENTITY
var _label := Label3D.new()


func _init(shown: Variant, place_in_list: int, joint: Dictionary) -> void:
	shape = shown
	index = place_in_list
	_carrier = joint["node"]
	_bone = joint["bone"]
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	# After the preview, which moves nodes.
	process_priority = 1001
	_label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	_label.no_depth_test = true
	_label.fixed_size = true
	_label.pixel_size = 0.001
	_label.offset.y = 50
	_label.top_level = true
	add_child(_label)
	if shape is TactusHitShape:
		shape.changed.connect(_redraw)
	if _bone >= 0:
		# The skeleton's modifiers have moved the bones only while this is emitted.
		_carrier.connect(&"skeleton_updated" if _carrier.has_signal(&"skeleton_updated") else &"pose_updated", _read_pose)
	_redraw()


func _ready() -> void:
	if _bone >= 0:
		_read_pose()


func _process(_delta: float) -> void:
	_follow()


## For the copy that a drag changes.
func show_copy(copy: TactusHitShape) -> void:
	shape = copy
	_redraw()


## A shape that is not selected has only its center.
func handle_points() -> PackedVector3Array:
	if not shape is TactusHitShape:
		return []
	var points := Handles.points_of(shape)
	return points if is_selected else points.slice(0, 1)


func _read_pose() -> void:
	var skeleton := _carrier as Skeleton3D
	if _bone < skeleton.get_bone_count():
		_bone_pose = skeleton.get_bone_global_pose(_bone)
		_follow()


func _follow() -> void:
	var is_present := is_instance_valid(_carrier) and _carrier.is_inside_tree()
	var place := _carrier.global_transform * _bone_pose if is_present else transform
	visible = is_present and place.basis.determinant() != 0
	# Setting it on every frame would keep an idle editor drawing.
	if visible and place != transform:
		transform = place
		_place_label()


func _place_label() -> void:
	if shape is TactusHitShape:
		_label.position = transform * handle_points()[Handles.CENTER]


func _redraw() -> void:
	var color := SELECTED_COLOR if is_selected else COLOR
	mesh = ArrayMesh.new()
	_add_surface(Mesh.PRIMITIVE_LINES, Wireframe.of(shape), _material(color))
	if shape is TactusHitShape:
		var dots := _material(Color.WHITE)
		dots.albedo_texture = EditorInterface.get_editor_theme().get_icon(&"Editor3DHandle", &"EditorIcons")
		dots.use_point_size = true
		dots.point_size = dots.albedo_texture.get_width() * (1.0 if is_selected else 0.6)
		dots.render_priority = 1
		_add_surface(Mesh.PRIMITIVE_POINTS, handle_points(), dots)
	_label.visible = is_selected
	_label.text = "%d: %s" % [index, shape.bone]
	_place_label()


func _add_surface(primitive: Mesh.PrimitiveType, points: PackedVector3Array, material: Material) -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	(mesh as ArrayMesh).add_surface_from_arrays(primitive, arrays)
	mesh.surface_set_material(mesh.get_surface_count() - 1, material)


func _material(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.no_depth_test = true
	material.disable_fog = true
	material.albedo_color = color
	return material
