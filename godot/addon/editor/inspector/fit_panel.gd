@tool
extends VBoxContainer
## Fit Shapes, and below it why that found nothing.

const Fields := preload("../fields.gd")
const ShapeFitter := preload("../shapes/shape_fitter.gd")

var _player: TactusPlayer
var _undo_redo: EditorUndoRedoManager
var _problem := Label.new()


func _init(player: TactusPlayer, undo_redo: EditorUndoRedoManager) -> void:
	_player = player
	_undo_redo = undo_redo
	var button := Fields.button("Fit Shapes", _fit, &"CapsuleShape3D")
	button.tooltip_text = "Replace the hit shapes with ones that fit the visible skinned meshes."
	_problem.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_problem.hide()
	add_child(button)
	add_child(_problem)


func _fit() -> void:
	var shapes := ShapeFitter.fit(_player)
	_problem.visible = shapes.is_empty()
	if shapes.is_empty():
		var has_bones := not _player._get_joints().is_empty()
		_problem.text = "No visible mesh is skinned to its bones." if has_bones else "Bake an animation with bones first."
		_problem.add_theme_color_override(&"font_color", get_theme_color(&"warning_color", &"Editor"))
		return
	_undo_redo.create_action("Fit Shapes", UndoRedo.MERGE_DISABLE, _player)
	_undo_redo.add_do_property(_player, &"hit_shapes", shapes)
	_undo_redo.add_undo_property(_player, &"hit_shapes", _player.hit_shapes)
	_undo_redo.commit_action()
