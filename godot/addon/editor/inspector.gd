@tool
extends EditorInspectorPlugin
## Puts the bake panel at the top of a TactusPlayer's own properties.

const BakePanel := preload("bake_panel.gd")

var undo_redo: EditorUndoRedoManager


func _can_handle(object: Object) -> bool:
	return object is TactusPlayer


func _parse_category(object: Object, category: String) -> void:
	if category == "TactusPlayer":
		add_custom_control(BakePanel.new(object as TactusPlayer, undo_redo))
