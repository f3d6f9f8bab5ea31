@tool
extends EditorProperty
## A list of dictionaries with the same keys, as a form for each.

const Fields := preload("../fields.gd")

## If it is set, the property is one dictionary, whose keys are this field of the records.
var key := ""

## If it is set too, that dictionary's values are this field, and not whole records.
var only_value := ""

var _defaults: Dictionary
var _make_field: Callable
var _forms := VBoxContainer.new()

## For each record, its fields by key.
var _fields: Array[Dictionary] = []


## [param make_field] takes a key of [param defaults], and returns a new field for it.
func _init(noun: String, defaults: Dictionary, make_field: Callable) -> void:
	_defaults = defaults
	_make_field = make_field
	add_child(Fields.button("Add " + noun, _add, &"Add"))
	add_child(_forms)
	set_bottom_editor(_forms)


func _update_property() -> void:
	var records := _records()
	# Making them again would end a drag, or take the focus.
	if records.size() != _fields.size():
		Fields.clear(_forms)
		_fields.clear()
		for index: int in records.size():
			_add_form(index)
	for index: int in records.size():
		for field_key: String in _defaults:
			(_fields[index][field_key] as Fields.Field).show_value(records[index][field_key])


func _add_form(index: int) -> void:
	var form := GridContainer.new()
	form.columns = 2
	form.size_flags_horizontal = SIZE_EXPAND_FILL
	_fields.append({})
	for field_key: String in _defaults:
		var field: Fields.Field = _make_field.call(field_key)
		field.edited.connect(_edit.bind(index, field_key))
		_fields[index][field_key] = field
		form.add_child(Fields.label(field_key.capitalize()))
		form.add_child(field)
	var remove := Fields.button("", _remove.bind(index), &"Remove")
	remove.size_flags_vertical = SIZE_SHRINK_BEGIN
	var row := HBoxContainer.new()
	row.add_child(form)
	row.add_child(remove)
	_forms.add_child(row)
	_forms.add_child(HSeparator.new())


## Copies, with every field.
func _records() -> Array[Dictionary]:
	var stored: Variant = get_edited_object().get(get_edited_property())
	var records: Array[Dictionary] = []
	for item: Variant in stored:
		var value: Variant = item if key.is_empty() else stored[item]
		var record := {only_value: value} if not only_value.is_empty() else {}
		if value is Dictionary:
			record = value.duplicate()
		if not key.is_empty():
			record[key] = str(item)
		record.merge(_defaults)
		records.append(record)
	return records


func _store(records: Array[Dictionary]) -> void:
	if key.is_empty():
		emit_changed(get_edited_property(), Array(records.duplicate(), TYPE_NIL, &"", null))
		return
	var by_key := {}
	for record: Dictionary in records:
		var record_key := StringName(record[key])
		record.erase(key)
		by_key[record_key] = record if only_value.is_empty() else record[only_value]
	if by_key.size() == records.size():
		emit_changed(get_edited_property(), by_key)
	else:
		# Two have one key, and one of them would be lost.
		_update_property()


func _add() -> void:
	var records := _records()
	var added := _defaults.duplicate()
	if added.has("name"):
		var taken := records.map(func(record: Dictionary) -> String: return record["name"])
		var number := 1
		while added["name"] in taken:
			number += 1
			added["name"] = "%s_%d" % [_defaults["name"], number]
	records.append(added)
	_store(records)


func _remove(index: int) -> void:
	var records := _records()
	records.remove_at(index)
	_store(records)


func _edit(value: Variant, index: int, field_key: String) -> void:
	var records := _records()
	records[index][field_key] = value
	_store(records)
