@tool
extends RefCounted
## Remembers all that is saved of some objects, and puts it back.

const KEPT := PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE

## By the object's id, and then by property.
var _values := {}


func take(ids: Array) -> void:
	restore()
	for id: int in ids:
		if is_instance_id_valid(id):
			_values[id] = _values_of(instance_from_id(id))


func restore() -> void:
	for id: int in _values:
		if is_instance_id_valid(id):
			_restore_object(instance_from_id(id), _values[id])
	_values.clear()


func _values_of(object: Object) -> Dictionary:
	var values := {}
	for property: Dictionary in object.get_property_list():
		if property["usage"] & KEPT:
			values[property["name"]] = object.get(property["name"])
	return values


func _restore_object(object: Object, values: Dictionary) -> void:
	for meta: StringName in object.get_meta_list():
		if not values.has("metadata/" + meta):
			object.remove_meta(meta)
	# Twice, since one property may change another: a sprite's animation resets its frame.
	for _attempt: int in 2:
		for property: String in values:
			var value: Variant = object.get(property)
			if typeof(value) != typeof(values[property]) or value != values[property]:
				object.set(property, values[property])
