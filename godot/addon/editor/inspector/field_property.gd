@tool
extends EditorProperty
## A property that is edited with one field.

const Fields := preload("../fields.gd")

var _field: Fields.Field


func _init(field: Fields.Field) -> void:
	_field = field
	field.edited.connect(_on_edited)
	add_child(field)
	if field is Fields.Vector:
		set_bottom_editor(field)


func _update_property() -> void:
	_field.show_value(_value())


func _value() -> Variant:
	return get_edited_object().get(get_edited_property())


func _on_edited(value: Variant) -> void:
	emit_changed(get_edited_property(), type_convert(value, typeof(_value())))
