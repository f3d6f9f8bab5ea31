@tool
extends GridContainer
## A control for each input of the player that is being previewed.

signal edited(input: Dictionary, value: Variant)

const Fields := preload("../fields.gd")
const Timeline := preload("timeline.gd")

const ANY_NUMBER := "-1,1,0.001,or_less,or_greater"

var _timeline: Timeline

## The input that each field shows.
var _inputs := {}


func _init(timeline: Timeline) -> void:
	_timeline = timeline
	columns = 4
	size_flags_horizontal = SIZE_EXPAND_FILL
	add_theme_constant_override(&"h_separation", 12)


func list_inputs() -> void:
	Fields.clear(self)
	_inputs.clear()
	if _timeline.player == null:
		return
	for input: Dictionary in _timeline.player._get_inputs():
		var control := _control_for(input)
		if control != null:
			add_child(Fields.label(input["name"].trim_prefix("parameters/")))
			add_child(control)
	show_values()


func show_values() -> void:
	for field: Fields.Field in _inputs:
		var input: Dictionary = _inputs[field]
		if input["name"].ends_with("/transition_request"):
			field.show_value(_timeline.player.get(input["name"].get_base_dir() + "/current_state"))
		else:
			field.show_value(_timeline.get_input(input))


## Null for a rotation, a list or another entity's variable.
func _control_for(input: Dictionary) -> Control:
	var input_name: String = input["name"]
	if input_name.ends_with("[]") or input_name.begins_with("->"):
		return null
	if input["kind"] == "property" and input_name.ends_with("/request"):
		var row := HBoxContainer.new()
		row.add_child(Fields.button("Fire", edited.emit.bind(input, AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)))
		row.add_child(Fields.button("Abort", edited.emit.bind(input, AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT)))
		return row
	if input["kind"] == "parameter" and input["is_request"]:
		return Fields.button("Trigger", edited.emit.bind(input, true))

	var field := _field_for(input)
	if field != null:
		_inputs[field] = input
		field.edited.connect(func(value: Variant) -> void: edited.emit(input, value))
	return field


func _field_for(input: Dictionary) -> Fields.Field:
	var hint: String = input.get("hint", "")
	if hint.is_empty():
		hint = ANY_NUMBER
	if input["kind"] == "expression":
		return Fields.Flag.new()
	if input["kind"] == "variable":
		return _field_for_variable(input["name"].get_slice(".", 1))
	match typeof(_timeline.get_input(input)):
		TYPE_STRING, TYPE_STRING_NAME:
			return Fields.names(input["choices"], "(none)")
		TYPE_BOOL:
			return Fields.Flag.new()
		TYPE_FLOAT:
			return Fields.Number.new(hint)
		TYPE_VECTOR2:
			return Fields.Vector.new(hint, 2)
		TYPE_VECTOR3:
			return Fields.Vector.new(hint, 3)
	return null


## Molang declares no types, but its names follow a pattern.
func _field_for_variable(variable: String) -> Fields.Field:
	if variable.begins_with("is_") or variable.begins_with("has_"):
		return Fields.Flag.new()
	var limit := 180 if "rotation" in variable or "angle" in variable else 10
	return Fields.Number.new("%d,%d,0.01,or_less,or_greater" % [-limit, limit])
