@tool
extends EditorInspectorPlugin
## Puts a bake panel at the top of a TactusPlayer's or a TactusCrowd3D's own properties, and
## the phase switch on a tree's blend nodes.

const BakePanel := preload("bake_panel.gd")
const CrowdPanel := preload("crowd_panel.gd")
const PhaseSyncBox := preload("phase_sync_box.gd")

var undo_redo: EditorUndoRedoManager


func _can_handle(object: Object) -> bool:
	return object is TactusPlayer or object is TactusCrowd3D or object.get_class() in PhaseSyncBox.CLASSES


func _parse_begin(object: Object) -> void:
	if object is AnimationNode:
		add_custom_control(PhaseSyncBox.new(object as AnimationNode, undo_redo))


func _parse_category(object: Object, category: String) -> void:
	if category == "TactusPlayer":
		add_custom_control(BakePanel.new(object as TactusPlayer, undo_redo))
	elif category == "TactusCrowd3D":
		add_custom_control(CrowdPanel.new(object as TactusCrowd3D, undo_redo))
