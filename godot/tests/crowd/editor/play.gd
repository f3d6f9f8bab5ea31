extends SceneTree
## Uses the controls of the crowd example, once the editor has saved a bake into it.


func _initialize():
	var main = load("res://main.tscn").instantiate()
	var crowd = main.get_node("Crowd")
	printerr("TEST the saved scene has the bake and its materials, but not the preview")
	_check(crowd.library.get_meta("crowd_materials").size() == 2, "the materials")
	_check(crowd.get_members().is_empty(), "the preview")
	root.add_child(main)
	await process_frame

	printerr("TEST the slider and the buttons")
	main.get_node("Panel/Rows/Count").value = 300
	main.get_node("Panel/Rows/Buttons/Run").button_pressed = true
	crowd.advance(30)
	main.get_node("Panel/Rows/Buttons/Cheer").pressed.emit()
	for frame in 3:
		await RenderingServer.frame_post_draw
	_check(crowd.get_members().size() == 300, "the count")
	_check(crowd.get_current_animation(crowd.get_members()[299]) == &"run", "the gait")
	_check(crowd.get_statistics().exact > 100, "the cheer")
	_check(main.get_node("Panel/Rows/Figures").text.begins_with("300 members"), "the figures")
	root.get_texture().get_image().save_png("res://.godot/example.png")
	printerr("FINISHED")
	quit()


func _check(condition, what):
	if not condition:
		printerr("FAIL ", what)
