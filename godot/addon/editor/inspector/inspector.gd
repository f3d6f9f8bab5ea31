@tool
extends EditorInspectorPlugin
## Adds the addon's panels and property editors to the inspector.

const BakePanel := preload("bake_panel.gd")
const CrowdPanel := preload("crowd_panel.gd")
const FitPanel := preload("fit_panel.gd")
const NetworkPanel := preload("network_panel.gd")
const PhaseSyncBox := preload("phase_sync_box.gd")
const PropertyEditors := preload("property_editors.gd")

## These are shown in seconds.
const LABELS := {"history_ticks": "History", "max_rewind_ticks": "Max Rewind"}

## What each kind of hit shape has no use for.
const UNUSED_BY_KIND := {
	TactusHitShape.KIND_SPHERE: ["end", "size", "rotation"],
	TactusHitShape.KIND_CAPSULE: ["size", "rotation"],
	TactusHitShape.KIND_BOX: ["end", "radius"],
}

var undo_redo: EditorUndoRedoManager


func _can_handle(object: Object) -> bool:
	return object.get_class().begins_with("Tactus") or object.get_class() in PhaseSyncBox.CLASSES


func _parse_begin(object: Object) -> void:
	if object is AnimationNode:
		add_custom_control(PhaseSyncBox.new(object as AnimationNode, undo_redo))


func _parse_category(object: Object, category: String) -> void:
	if category == "TactusPlayer":
		add_custom_control(BakePanel.new(object as TactusPlayer, undo_redo))
	elif category == "TactusCrowd3D":
		add_custom_control(CrowdPanel.new(object as TactusCrowd3D, undo_redo))
	elif category == "TactusSync" and (object as TactusSync)._find_player() != null:
		add_custom_control(NetworkPanel.new((object as TactusSync)._find_player(), undo_redo))


func _parse_property(
	object: Object, _type: Variant.Type, property: String, _hint: PropertyHint, _text: String, usage: int, _wide: bool
) -> bool:
	# A script may have a variable with one of the same names.
	if object is AnimationNode or usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
		return false
	if object is TactusHitShape and property in UNUSED_BY_KIND.get(object.kind, []):
		return true
	if object is TactusPlayer and property == "hit_shapes":
		add_custom_control(FitPanel.new(object as TactusPlayer, undo_redo))
	var editor := PropertyEditors.editor_for(object, property, undo_redo)
	if editor == null:
		return false
	if LABELS.has(property):
		add_property_editor_for_multiple_properties(LABELS[property], [property], editor)
	else:
		add_property_editor(property, editor)
	return true
