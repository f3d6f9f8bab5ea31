@tool
extends EditorPlugin
## Works the editor as a user does, for the tests that run inside it.


func _run(tests):
	for test in tests:
		printerr("TEST ", test.get_method())
		await test.call()
	printerr("FINISHED")
	get_tree().quit()


func _history_of(object):
	return get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(object))


func _select(node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await _frames(2)


func _frames(count):
	for frame in count:
		await get_tree().process_frame


func _editors_of(property):
	var editors = EditorInterface.get_inspector().find_children("", "EditorProperty", true, false)
	return editors.filter(func(editor): return editor.get_edited_property() == property)


## Unfolds the inspector's sections around it, and scrolls to it.
func _reveal(control):
	var inspector = EditorInterface.get_inspector()
	if control == null or not inspector.is_ancestor_of(control):
		return await _frames(1)
	for section in inspector.find_children("", "EditorInspectorSection", true, false):
		if section.is_ancestor_of(control):
			section.unfold()
	await _frames(2)
	if is_instance_valid(control) and inspector.is_ancestor_of(control):
		inspector.ensure_control_visible(control)
		await _frames(1)


func _find_button(text, within = EditorInterface.get_inspector()):
	for button in within.find_children("", "Button", true, false).filter(func(found): return found.text == text):
		return button
	return null


## With the mouse.
func _press(text, within = EditorInterface.get_inspector()):
	await _until(func(): return _find_button(text, within) != null, text)
	if _find_button(text, within) == null:
		return
	var button = null
	# The inspector may make its controls again meanwhile.
	while not is_instance_valid(button) or not button.is_inside_tree():
		button = _find_button(text, within)
		await _reveal(button)
	var place = button.get_global_rect().get_center()
	_mouse_button(place, true)
	_mouse_button(place, false)


func _mouse_button(place, is_down, button = MOUSE_BUTTON_LEFT):
	var click = InputEventMouseButton.new()
	click.button_index = button
	click.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
	click.pressed = is_down
	click.position = place
	click.global_position = place
	get_viewport().push_input(click)


func _items_of(list):
	list.get_popup().about_to_popup.emit()
	return range(list.item_count).map(list.get_item_text)


func _pick(list, text):
	var index = _items_of(list).find(text)
	_check(index >= 0, "%s is in %s" % [text, _items_of(list)])
	list.get_popup().index_pressed.emit(index)
	await _frames(1)


func _all(control, kind):
	return control.find_children("", kind, true, false)


## The control that follows a label in a grid.
func _beside(text, within):
	for label in _all(within, "Label").filter(func(found): return found.text == text):
		return label.get_parent().get_child(label.get_index() + 1)
	_check(false, "there is a label \"%s\"" % text)


func _preview_panel():
	return _all(EditorInterface.get_base_control(), "VBoxContainer").filter(func(found): return "timeline" in found)[0]


## What the bake panel says.
func _status():
	var button = _find_button("Bake All")
	return button.get_parent().get_parent().get_child(1).text if button != null else ""


func _status_says(text):
	await _until(func(): return text in _status(), text)


func _until(condition, what):
	var deadline = Time.get_ticks_msec() + 20000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().create_timer(0.1).timeout
	_check(condition.call(), "it waited for %s, and the panel says \"%s\"" % [what, _status()])


func _check(condition, message):
	if not condition:
		printerr("FAIL ", message)


func _same(actual, expected, what):
	_check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


func _save_scene():
	# Saving runs frames of its own, so it must not be called from a timer.
	await _frames(1)
	EditorInterface.save_scene()


func _photograph(title):
	await _frames(2)
	# An idle editor does not draw.
	EditorInterface.get_base_control().queue_redraw()
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png("res://.godot/%s.png" % title)
