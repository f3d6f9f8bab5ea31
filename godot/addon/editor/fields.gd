@tool
extends RefCounted
## Controls that each edit one value. They show decimals and seconds, and give the integers that are stored.

const ONE := 65536


static func tick_rate() -> int:
	return ProjectSettings.get_setting("physics/common/physics_ticks_per_second")


static func decimal() -> Number:
	return Number.new("-4,4,0.001,or_less,or_greater", ONE)


static func seconds(longest: float = 2.0) -> Number:
	return Number.new("0,%s,0.001,or_greater" % longest, tick_rate(), "s")


## [param none] is the label of the empty name, if that is allowed.
static func names(listed: PackedStringArray, none: String = "") -> Choice:
	return live_names(func() -> PackedStringArray: return listed, none)


## For names that may change while the field is shown. [param list_names] returns them.
static func live_names(list_names: Callable, none: String = "") -> Choice:
	var list_labels := func() -> Dictionary:
		var labels := {} if none.is_empty() else {"": none}
		for name: String in list_names.call():
			labels[name] = name
		return labels
	return Choice.new(list_labels)


## [param labels] has the text for each value.
static func choice(labels: Dictionary) -> Choice:
	return Choice.new(func() -> Dictionary: return labels)


static func label(text: String) -> Label:
	var made := Label.new()
	made.text = text
	made.auto_translate = false
	return made


static func button(text: String, action: Callable, icon: StringName = &"") -> Button:
	var made := Button.new()
	made.text = text
	if not icon.is_empty():
		made.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	made.pressed.connect(action)
	return made


static func clear(container: Node) -> void:
	for child: Node in container.get_children():
		container.remove_child(child)
		child.queue_free()


class Field extends HBoxContainer:
	signal edited(value: Variant)

	## Does not emit [signal edited].
	func show_value(_value: Variant) -> void:
		pass

	func _add(control: Control) -> void:
		size_flags_horizontal = SIZE_EXPAND_FILL
		control.size_flags_horizontal = SIZE_EXPAND_FILL
		add_child(control)


class Number extends Field:
	var slider := EditorSpinSlider.new()
	var _unit: int

	## [param hint] is as for PROPERTY_HINT_RANGE. With a [param unit], the value is an integer, and that many show as 1.
	func _init(hint: String, unit: int = 0, suffix: String = "") -> void:
		var parts := hint.split(",")
		_unit = unit
		slider.min_value = parts[0].to_float()
		slider.max_value = parts[1].to_float()
		slider.step = parts[2].to_float()
		slider.allow_lesser = "or_less" in parts
		slider.allow_greater = "or_greater" in parts
		slider.suffix = suffix
		slider.value_changed.connect(func(_shown: float) -> void: edited.emit(_stored()))
		_add(slider)

	func show_value(value: Variant) -> void:
		# Otherwise a step of less than a tick would be rounded away at once.
		if value != _stored():
			slider.set_value_no_signal(float(value) / maxi(_unit, 1))
			slider.queue_redraw()

	func _stored() -> Variant:
		if _unit == 0:
			return slider.value
		return roundi(slider.value * _unit)


## A Vector2 or a Vector3.
class Vector extends Field:
	var _value: Variant

	func _init(hint: String, axes: int) -> void:
		for axis: int in axes:
			var number := Number.new(hint)
			number.slider.label = "xyz"[axis]
			number.edited.connect(_on_axis_edited.bind(axis))
			_add(number)

	func show_value(value: Variant) -> void:
		_value = value
		for axis: int in get_child_count():
			(get_child(axis) as Number).show_value(value[axis])

	func _on_axis_edited(number: float, axis: int) -> void:
		_value[axis] = number
		edited.emit(_stored())

	func _stored() -> Variant:
		return _value


## A quaternion, as three angles in degrees.
class Rotation extends Vector:
	func _init() -> void:
		super("-180,180,0.1", 3)

	func show_value(value: Variant) -> void:
		var turn := (value as Quaternion).normalized()
		# Other angles give the same rotation, and must not replace those being dragged.
		if _value == null or not turn.is_equal_approx(_stored()):
			super(turn.get_euler() * rad_to_deg(1))

	func _stored() -> Variant:
		return Quaternion.from_euler(_value * deg_to_rad(1))


class Choice extends Field:
	var list := OptionButton.new()
	var _list_labels: Callable
	var _labels := {}
	var _value: Variant

	func _init(list_labels: Callable) -> void:
		_list_labels = list_labels
		list.clip_text = true
		list.fit_to_longest_item = false
		list.auto_translate = false
		list.item_selected.connect(_on_selected)
		list.get_popup().about_to_popup.connect(_fill)
		_add(list)

	func show_value(value: Variant) -> void:
		if value is NodePath or value is StringName:
			value = str(value)
		_value = value
		_fill()

	## A value that is not in the list is kept, and marked.
	func _fill() -> void:
		var labels: Dictionary = _list_labels.call().duplicate()
		if not labels.has(_value):
			labels[_value] = "(choose)" if str(_value).is_empty() else "%s (missing)" % _value
		if labels != _labels:
			_labels = labels
			list.clear()
			for value: Variant in labels:
				list.add_item(labels[value])
		list.select(labels.keys().find(_value))

	func _on_selected(index: int) -> void:
		_value = _labels.keys()[index]
		edited.emit(_value)


class Flag extends Field:
	var box := CheckBox.new()

	func _init() -> void:
		box.toggled.connect(edited.emit)
		_add(box)

	func show_value(value: Variant) -> void:
		box.set_pressed_no_signal(bool(value))


## A click on the resource opens it in the inspector.
class Picker extends Field:
	var picker := EditorResourcePicker.new()

	func _init(type: String) -> void:
		picker.base_type = type
		picker.resource_changed.connect(edited.emit)
		picker.resource_selected.connect(_open.unbind(2))
		_add(picker)

	func show_value(value: Variant) -> void:
		picker.edited_resource = value

	func _open() -> void:
		EditorInterface.inspect_object.call_deferred(picker.edited_resource, "", true)


class Text extends Field:
	var line := LineEdit.new()
	var _shown := ""

	func _init() -> void:
		line.text_submitted.connect(_submit.unbind(1))
		line.focus_exited.connect(_submit)
		_add(line)

	func show_value(value: Variant) -> void:
		_shown = _to_text(value)
		line.text = _shown

	func _submit() -> void:
		if line.text != _shown:
			_shown = line.text
			edited.emit(_from_text(line.text))

	func _to_text(value: Variant) -> String:
		return str(value)

	func _from_text(text: String) -> Variant:
		return text.strip_edges()


## A transition's conditions, as in "speed > 0.5, !grounded".
class Conditions extends Text:
	var _comparison := RegEx.create_from_string(r"^(.*[<>=]\s*)(-?\d*\.?\d+)\s*$")

	func _to_text(value: Variant) -> String:
		return ", ".join(_with_numbers(value, _shortest_decimal))

	func _from_text(text: String) -> Variant:
		return _with_numbers(text.split(",", false), func(shown: float) -> String: return str(roundi(shown * ONE)))

	func _with_numbers(conditions: PackedStringArray, convert: Callable) -> PackedStringArray:
		var converted := PackedStringArray()
		for condition: String in conditions:
			var found := _comparison.search(condition)
			if found != null:
				condition = found.get_string(1) + convert.call(found.get_string(2).to_float())
			converted.append(condition.strip_edges())
		return converted

	func _shortest_decimal(fixed: float) -> String:
		var places := 0
		while roundi(String.num(fixed / ONE, places).to_float() * ONE) != roundi(fixed) and places < 5:
			places += 1
		return String.num(fixed / ONE, places)
