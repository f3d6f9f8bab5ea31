extends Node
## Plays the finished tutorial. The host walks, and the client walks and then shoots at the host's head as it sees it.


func _ready():
	var arguments = OS.get_cmdline_user_args()
	await get_tree().process_frame
	var main = get_tree().current_scene
	main.port = int(arguments[1])
	var key = InputEventKey.new()
	key.keycode = KEY_H if arguments[0] == "host" else KEY_J
	key.pressed = true
	get_viewport().push_input(key)
	printerr("LISTENING")
	await _until(func(): return main.find_children("", "TactusPlayer", true, false).size() == 2, "both characters")
	if arguments[0] == "host":
		await _host(main)
	else:
		await _join(main)
	printerr("FINISHED")
	get_tree().quit()


func _host(main):
	var guest = main.get_node(str(multiplayer.get_peers()[0]))
	await _until(func(): return _pace_of(guest) == 1 and guest.position.x > 1.1, "the client's walk")
	Input.action_press("ui_right")
	await _until(func(): return main.get_node("1").position.x > -0.3, "its own walk")
	# It walks to and fro, and so stays in view.
	while multiplayer.get_peers().size() == 1:
		var x = main.get_node("1").position.x
		if absf(x) > 0.8:
			Input.action_release("ui_right" if x > 0 else "ui_left")
			Input.action_press("ui_left" if x > 0 else "ui_right")
		await get_tree().physics_frame


func _join(main):
	var own = main.get_node(str(multiplayer.get_unique_id()))
	var host = main.get_node("1")
	await _until(own.get_node("TactusSync").is_following, "the server")
	Input.action_press("ui_right")
	await _until(func(): return own.pace > 0.3, "its own walk")
	_check(absf(_pace_of(own) - own.pace) < 0.001, "its own pace shows at once")
	await _until(func(): return own.position.x > 1.2 and _pace_of(host) > 0, "the host's answer")
	Input.action_release("ui_right")
	await _until(func(): return _pace_of(host) == 1 and host.position.x > -0.5, "the host's walk")

	var skeleton = host.find_children("", "Skeleton3D")[0]
	for shot in [[Vector3(0, 0.6, 0), "Missed"], [Vector3(0, 0.1, 0), "Hit on the head"]]:
		var click = InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = true
		var target = skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone("head")) * shot[0]
		click.position = get_viewport().get_camera_3d().unproject_position(target)
		get_viewport().push_input(click, true)
		await _until(func(): return main.label.text == shot[1], shot[1])


func _pace_of(character):
	return character.player.get("parameters/blend_position")


func _until(condition, what):
	var deadline = Time.get_ticks_msec() + 20000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().physics_frame
	_check(condition.call(), "it waited for " + what)


func _check(condition, message):
	if not condition:
		printerr("FAIL ", message)
