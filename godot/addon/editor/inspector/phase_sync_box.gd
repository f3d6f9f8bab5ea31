@tool
extends CheckBox
## The switch that makes a tree's blend keep its clips in step once it is baked.

const META := &"phase_sync"
const CLASSES: Array[String] = [
	"AnimationNodeBlend2",
	"AnimationNodeBlend3",
	"AnimationNodeAdd2",
	"AnimationNodeAdd3",
	"AnimationNodeSub2",
	"AnimationNodeBlendSpace1D",
	"AnimationNodeBlendSpace2D",
]

var _node: AnimationNode
var _undo_redo: EditorUndoRedoManager


func _init(node: AnimationNode, undo_redo: EditorUndoRedoManager) -> void:
	_node = node
	_undo_redo = undo_redo
	text = "Phase Sync (Tactus)"
	tooltip_text = "In a TactusPlayer, keep the clips below in step, by their markers or their lengths."
	button_pressed = node.get_meta(META, false)
	toggled.connect(_on_toggled)


func _on_toggled(is_on: bool) -> void:
	_undo_redo.create_action("Set Phase Sync", UndoRedo.MERGE_DISABLE, _node)
	_undo_redo.add_do_method(_node, &"set_meta", META, is_on)
	_undo_redo.add_undo_method(_node, &"set_meta", META, not is_on)
	_undo_redo.add_do_method(_node, &"notify_property_list_changed")
	_undo_redo.add_undo_method(_node, &"notify_property_list_changed")
	_undo_redo.commit_action()
