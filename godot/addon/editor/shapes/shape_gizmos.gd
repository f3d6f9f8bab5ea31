@tool
extends Node
## Shows the selected player's hit shapes, and lets the mouse drag their handles.
##
## The engine's own gizmos are for a selected Node3D, which a player is not.

const Fields := preload("../fields.gd")
const Handles := preload("handles.gd")
const ShapeGizmo := preload("shape_gizmo.gd")

const GRAB_PIXELS := 9.0

var undo_redo: EditorUndoRedoManager

var _player: TactusPlayer
var _selected := -1

## Null unless a handle is being dragged. The drag works on a copy of the shape.
var _dragged: ShapeGizmo
var _original: TactusHitShape
var _handle := 0
var _grab_offset := Vector2.ZERO
var _changes := {}


func edit(player: TactusPlayer) -> void:
	if not is_instance_valid(_player) or player != _player:
		_selected = -1
	_player = player
	refresh()


func refresh() -> void:
	_dragged = null
	Fields.clear(self)
	if not is_instance_valid(_player):
		return
	var joints := _joints_by_name()
	var shapes := Array(_player.hit_shapes)
	if shapes.is_empty() and not joints.is_empty():
		shapes = _player._get_pack_shapes()
	for index: int in shapes.size():
		if shapes[index] != null and joints.has(shapes[index].bone):
			var gizmo := ShapeGizmo.new(shapes[index], index, joints[shapes[index].bone])
			gizmo.is_selected = index == _selected
			add_child(gizmo)


## Returns whether the event was used.
func take_input(camera: Camera3D, event: InputEvent) -> bool:
	var click := event as InputEventMouseButton
	var is_left := click != null and click.button_index == MOUSE_BUTTON_LEFT
	if _dragged == null:
		return is_left and click.pressed and not click.alt_pressed and _grab(camera, click.position)
	if event is InputEventMouseMotion:
		_drag(camera, (event as InputEventMouseMotion).position + _grab_offset)
	elif is_left:
		_commit()
	elif event.is_action_pressed(&"ui_cancel") or (click != null and click.button_index == MOUSE_BUTTON_RIGHT):
		refresh()
	return true


## A shape may name a joint of the pack, or the bone that the scene has for it.
func _joints_by_name() -> Dictionary:
	var by_joint := {}
	var by_bone := {}
	for joint: Dictionary in _player._get_joints():
		if joint["node"] != null:
			by_joint[joint["name"]] = joint
		if joint["bone"] >= 0:
			by_bone.merge({(joint["node"] as Skeleton3D).get_bone_name(joint["bone"]): joint})
	by_bone.merge(by_joint)
	return by_bone


func _grab(camera: Camera3D, mouse: Vector2) -> bool:
	var nearest := GRAB_PIXELS * EditorInterface.get_editor_scale()
	for gizmo: ShapeGizmo in get_children():
		var points := gizmo.transform * gizmo.handle_points()
		for handle: int in points.size():
			var offset := camera.unproject_position(points[handle]) - mouse
			if gizmo.visible and not camera.is_position_behind(points[handle]) and offset.length() < nearest:
				nearest = offset.length()
				_dragged = gizmo
				_handle = handle
				_grab_offset = offset
	if _dragged == null:
		return false
	_changes = {}
	_original = _dragged.shape
	_selected = _dragged.index
	EditorInterface.inspect_object(_original, "", true)
	for gizmo: ShapeGizmo in get_children():
		gizmo.is_selected = gizmo == _dragged
	return true


## A handle moves in the plane that faces the camera.
func _drag(camera: Camera3D, mouse: Vector2) -> void:
	var plane := Plane(camera.global_basis.z.normalized(), _dragged.transform * Handles.points_of(_original)[_handle])
	var point: Variant = plane.intersects_ray(camera.project_ray_origin(mouse), camera.project_ray_normal(mouse))
	if point == null:
		return
	_changes = Handles.dragged(_original, _handle, _dragged.transform.affine_inverse() * point)
	var copy := _original.duplicate() as TactusHitShape
	for property: StringName in _changes:
		copy.set(property, _changes[property])
	_dragged.show_copy(copy)


func _commit() -> void:
	var gizmo := _dragged
	_dragged = null
	if _changes.is_empty():
		return
	undo_redo.create_action("Edit Hit Shape", UndoRedo.MERGE_DISABLE, _player)
	if _is_in_another_scene(_original):
		# A change to that would not be saved with this scene, so the player takes the copy.
		var shapes := _player.hit_shapes.duplicate()
		shapes[gizmo.index] = gizmo.shape
		undo_redo.add_do_property(_player, &"hit_shapes", shapes)
		undo_redo.add_undo_property(_player, &"hit_shapes", _player.hit_shapes)
		EditorInterface.inspect_object(gizmo.shape, "", true)
	else:
		for property: StringName in _changes:
			undo_redo.add_do_property(_original, property, _changes[property])
			undo_redo.add_undo_property(_original, property, _original.get(property))
	undo_redo.commit_action()


func _is_in_another_scene(shape: TactusHitShape) -> bool:
	var file := shape.resource_path.get_slice("::", 0)
	return "::" in shape.resource_path and file != EditorInterface.get_edited_scene_root().scene_file_path
