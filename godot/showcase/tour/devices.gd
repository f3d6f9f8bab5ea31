extends RefCounted
## Gives the engine the events that a keyboard, a mouse and a gamepad would.


static func key(code: Key, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = is_pressed
	Input.parse_input_event(event)


static func move_mouse(pixels: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.position = DisplayServer.window_get_size() / 2.0
	event.screen_relative = pixels
	Input.parse_input_event(event)


static func click() -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = DisplayServer.window_get_size() / 2.0
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_pressed
		Input.parse_input_event(event)


static func tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	Input.parse_input_event(event)


static func tap(button: JoyButton) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_pressed
		Input.parse_input_event(event)
