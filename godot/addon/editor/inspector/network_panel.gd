@tool
extends VBoxContainer
## Lists the controllers and inputs of a TactusSync's player, and edits the project settings that say who sets each.

const Fields := preload("../fields.gd")

## The setting that lists a name for each choice. The server sets whatever is in none.
const CONTROLLER_CHOICES := {"": "Server", "predicted_controllers": "Owner", "client_controllers": "Each client"}
const PARAMETER_CHOICES := {"": "Not sent", "replicated_parameters": "Server", "predicted_inputs": "Owner"}
const INPUT_CHOICES := {"": "Server", "predicted_inputs": "Owner"}

var _undo_redo: EditorUndoRedoManager
var _rows := GridContainer.new()
var _refreshers: Array[Callable] = []


func _init(player: TactusPlayer, undo_redo: EditorUndoRedoManager) -> void:
	_undo_redo = undo_redo
	var title := Fields.label("Choose who sets each of these. Whatever the owner sets is predicted.")
	title.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_rows.columns = 2
	add_child(title)
	add_child(_rows)
	add_child(HSeparator.new())

	for controller: String in ["base"] + player.controllers.keys():
		_add_row(controller, "%s (controller)" % controller, CONTROLLER_CHOICES)
	for input: Dictionary in player._get_inputs():
		var input_name: String = input["name"]
		if input["kind"] == "modifier":
			if input_name.ends_with(".weight"):
				_add_row(input_name.get_basename(), "%s (modifier)" % input_name.get_basename(), INPUT_CHOICES)
		elif input["kind"] != "expression":
			var choices := PARAMETER_CHOICES if input["kind"] == "parameter" else INPUT_CHOICES
			_add_row(input_name, input_name.trim_prefix("parameters/"), choices)


func _ready() -> void:
	ProjectSettings.settings_changed.connect(_show_choices)
	_show_choices()


func _show_choices() -> void:
	for refresh: Callable in _refreshers:
		refresh.call()


func _add_row(listed: String, text: String, choices: Dictionary) -> void:
	var label := Fields.label(text)
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	label.size_flags_stretch_ratio = 2
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.tooltip_text = listed
	label.mouse_filter = MOUSE_FILTER_PASS
	var choice := Fields.choice(choices)
	choice.size_flags_horizontal = SIZE_FILL
	choice.custom_minimum_size.x = 100 * EditorInterface.get_editor_scale()
	choice.edited.connect(_choose.bind(listed, choices))
	_refreshers.append(_show_choice.bind(choice, listed, choices))
	_rows.add_child(label)
	_rows.add_child(choice)


func _show_choice(choice: Fields.Choice, listed: String, choices: Dictionary) -> void:
	var chosen := ""
	for setting: String in choices.keys().slice(1):
		if listed in _names_in(setting):
			chosen = setting
	choice.show_value(chosen)


func _choose(chosen: String, listed: String, choices: Dictionary) -> void:
	_undo_redo.create_action("Choose Who Sets " + listed, UndoRedo.MERGE_DISABLE, ProjectSettings)
	for setting: String in choices.keys().slice(1):
		var names := Array(_names_in(setting)).filter(func(other: String) -> bool: return other != listed)
		if setting == chosen:
			names.append(listed)
		_undo_redo.add_do_method(ProjectSettings, &"set_setting", "tactus/network/" + setting, PackedStringArray(names))
		_undo_redo.add_undo_method(ProjectSettings, &"set_setting", "tactus/network/" + setting, _names_in(setting))
	_undo_redo.add_do_method(ProjectSettings, &"save")
	_undo_redo.add_undo_method(ProjectSettings, &"save")
	_undo_redo.commit_action()


func _names_in(setting: String) -> PackedStringArray:
	return ProjectSettings.get_setting("tactus/network/" + setting)
