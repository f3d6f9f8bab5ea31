@tool
extends VBoxContainer
## Bake All and Bake Current, and below them what is stale or could not be baked.

const UndoableBake := preload("../undoable_bake.gd")

## The Output panel has them all.
const MAX_PROBLEMS_SHOWN := 4

## The inspector makes a new panel after each action, so what the last bake said is kept here.
static var _problems := PackedStringArray()
static var _last_baked_id := 0

var _player: TactusPlayer
var _undo_redo: EditorUndoRedoManager
var _buttons := HBoxContainer.new()
var _status := Label.new()


func _init(player: TactusPlayer, undo_redo: EditorUndoRedoManager) -> void:
	_player = player
	_undo_redo = undo_redo
	_add_button("Bake All", "Bake every animation of the source, and the skeleton's modifiers.", _bake.bind(&""))
	_add_button("Bake Current", "Bake the one that is open in the Animation panel.", _bake_current)
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(_buttons)
	add_child(_status)


func _ready() -> void:
	get_tree().node_configuration_warning_changed.connect(_on_warnings_changed)
	_player.update_configuration_warnings()


func _add_button(text: String, tooltip: String, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tooltip
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(action)
	_buttons.add_child(button)


func _source() -> AnimationMixer:
	return _player.get_node_or_null(_player.animation_source_node) as AnimationMixer


func _has_only_packs() -> bool:
	return _player.animation_source_node.is_empty() and not _player.get_animation_list().is_empty()


func _bake_current() -> void:
	var stock := _source() as AnimationPlayer
	if stock == null:
		_bake(&"")
	elif stock.assigned_animation.is_empty():
		_say(["Open an animation in the Animation panel first."], &"warning_color")
	else:
		_bake(stock.assigned_animation)


func _bake(animation: StringName) -> void:
	_last_baked_id = _player.get_instance_id()
	_problems = UndoableBake.run(_player, _source(), animation, _undo_redo)
	_player.update_configuration_warnings()


func _on_warnings_changed(node: Node) -> void:
	if node != _player or not is_inside_tree():
		return
	for button: Button in _buttons.get_children():
		button.disabled = _source() == null and not _has_only_packs()
	var lines := _player.get_bake_warnings()
	if _last_baked_id == _player.get_instance_id():
		lines.append_array(_problems.slice(0, MAX_PROBLEMS_SHOWN))
		if _problems.size() > MAX_PROBLEMS_SHOWN:
			lines.append("The Output panel lists %d more." % (_problems.size() - MAX_PROBLEMS_SHOWN))
	if not lines.is_empty():
		_say(lines, &"warning_color")
	else:
		var state := "up to date" if _source() != null else "with no source"
		_say(["Baked animations: %d, %s." % [_player.get_animation_list().size(), state]], &"success_color")


func _say(lines: PackedStringArray, color: StringName) -> void:
	_status.text = "\n".join(lines)
	_status.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
