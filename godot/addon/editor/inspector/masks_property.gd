@tool
extends EditorProperty
## Edits masks on the tree of bones. A tick or a weight goes for a bone and all below it.

const Fields := preload("../fields.gd")

enum { BONE_COLUMN, WEIGHT_COLUMN }

var _joints: Array
var _undo_redo: EditorUndoRedoManager
var _shown := ""
var _items: Array[TreeItem] = []

var _body := VBoxContainer.new()
var _list := OptionButton.new()
var _name := Fields.Text.new()
var _tree := Tree.new()


func _init(joints: Array, undo_redo: EditorUndoRedoManager) -> void:
	_joints = joints
	_undo_redo = undo_redo
	var add := Fields.button("Add Mask", _add, &"Add")
	add.disabled = joints.is_empty()
	add.tooltip_text = "Bake an animation with bones first." if joints.is_empty() else ""
	add_child(add)

	_list.fit_to_longest_item = false
	_list.clip_text = true
	_list.size_flags_horizontal = SIZE_EXPAND_FILL
	_list.item_selected.connect(_on_mask_selected)
	_name.edited.connect(_rename)
	var row := HBoxContainer.new()
	for control: Control in [_list, _name, Fields.button("", _remove, &"Remove")]:
		row.add_child(control)
	_build_tree()
	_body.add_child(row)
	_body.add_child(_tree)
	add_child(_body)
	set_bottom_editor(_body)


func _update_property() -> void:
	var names := _masks().keys().map(func(mask: Variant) -> String: return str(mask))
	_body.visible = not names.is_empty()
	if names.is_empty():
		return
	if _shown not in names:
		_shown = names[0]
	_list.clear()
	for mask: String in names:
		_list.add_item(mask)
	_list.select(names.find(_shown))
	_name.show_value(_shown)
	var weights := _weights()
	for joint: int in _joints.size():
		_items[joint].set_checked(BONE_COLUMN, weights[joint] != 0)
		_items[joint].set_range(WEIGHT_COLUMN, float(weights[joint]) / Fields.ONE)


func _build_tree() -> void:
	var editor_scale := EditorInterface.get_editor_scale()
	_tree.custom_minimum_size.y = 280 * editor_scale
	_tree.auto_translate = false
	_tree.columns = 2
	_tree.hide_root = true
	_tree.set_column_expand(WEIGHT_COLUMN, false)
	_tree.set_column_custom_minimum_width(WEIGHT_COLUMN, roundi(70 * editor_scale))
	_tree.add_theme_constant_override(&"item_margin", roundi(8 * editor_scale))
	_tree.item_edited.connect(_on_item_edited)
	var root := _tree.create_item()
	for joint: Dictionary in _joints:
		var item := _tree.create_item(root if joint["parent"] < 0 else _items[joint["parent"]])
		item.set_cell_mode(BONE_COLUMN, TreeItem.CELL_MODE_CHECK)
		item.set_text(BONE_COLUMN, joint["name"].trim_suffix(":").get_file())
		item.set_cell_mode(WEIGHT_COLUMN, TreeItem.CELL_MODE_RANGE)
		item.set_range_config(WEIGHT_COLUMN, 0, 1, 0.01)
		item.set_editable(BONE_COLUMN, true)
		item.set_editable(WEIGHT_COLUMN, true)
		_items.append(item)


func _masks() -> Dictionary:
	return get_edited_object().get(get_edited_property()).duplicate()


## Of each joint, in the mask that is shown. Parents come before their children.
func _weights() -> PackedInt64Array:
	var entries: Dictionary = _masks()[_shown]
	var weights := PackedInt64Array()
	for joint: Dictionary in _joints:
		var inherited := 0 if joint["parent"] < 0 else weights[joint["parent"]]
		# A script may have used the name that Godot's import gave the bone.
		var bone_name: String = joint["node"].get_bone_name(joint["bone"]) if joint["bone"] >= 0 else ""
		weights.append(entries.get(joint["name"], entries.get(bone_name, inherited)))
	return weights


func _on_item_edited() -> void:
	var item := _tree.get_edited()
	var is_tick := _tree.get_edited_column() == BONE_COLUMN
	var share := float(item.is_checked(BONE_COLUMN)) if is_tick else item.get_range(WEIGHT_COLUMN)
	_set_branch(_items.find(item), roundi(share * Fields.ONE))


## The mask keeps only the bones whose weight is not their parent's.
func _set_branch(top: int, weight: int) -> void:
	var weights := _weights()
	var branch := {}
	var entries := {}
	for joint: int in _joints.size():
		var parent: int = _joints[joint]["parent"]
		if joint == top or branch.has(parent):
			branch[joint] = true
			weights[joint] = weight
		if weights[joint] != (0 if parent < 0 else weights[parent]):
			entries[_joints[joint]["name"]] = weights[joint]
	var masks := _masks()
	masks[_shown] = entries
	emit_changed(get_edited_property(), masks)


func _on_mask_selected(index: int) -> void:
	_shown = _list.get_item_text(index)
	_update_property()


func _add() -> void:
	var masks := _masks()
	var number := 1
	while masks.has("mask_%d" % number):
		number += 1
	_shown = "mask_%d" % number
	masks[StringName(_shown)] = {}
	emit_changed(get_edited_property(), masks)


func _rename(new_name: String) -> void:
	var masks := _masks()
	if new_name.is_empty() or masks.has(new_name):
		_update_property()
		return
	masks[StringName(new_name)] = masks[_shown]
	masks.erase(_shown)
	var object := get_edited_object()
	_undo_redo.create_action("Rename Mask", UndoRedo.MERGE_DISABLE, object)
	_undo_redo.add_do_property(object, &"masks", masks)
	_undo_redo.add_undo_property(object, &"masks", _masks())
	if object is TactusPlayer:
		var controllers: Dictionary = object.controllers.duplicate(true)
		for controller: Dictionary in controllers.values():
			if controller.get("mask", "") == _shown:
				controller["mask"] = new_name
		_undo_redo.add_do_property(object, &"controllers", controllers)
		_undo_redo.add_undo_property(object, &"controllers", object.controllers)
	_shown = new_name
	_undo_redo.commit_action()
	_update_property()


func _remove() -> void:
	var masks := _masks()
	masks.erase(_shown)
	emit_changed(get_edited_property(), masks)
