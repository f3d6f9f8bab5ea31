@tool
extends "res://support/editor_check.gd"
## Presses Bake Crowd in the crowd example, watches the preview, and saves the scene.


func _ready():
	await _until(func(): return not EditorInterface.get_resource_filesystem().is_scanning(), "the scan")
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path("res://main.tscn")
	await _until(func(): return EditorInterface.get_edited_scene_root() is Node3D, "the scene")
	var crowd = EditorInterface.get_edited_scene_root().get_node("Crowd")
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(crowd)

	printerr("TEST the button bakes, and the preview plays")
	await _until(func(): return _find_button("Bake Crowd") != null, "the button")
	_find_button("Bake Crowd").pressed.emit()
	await _until(func(): return crowd.get_statistics().visible == 9, "the preview")
	await _until(func(): return "Triangles by level" in _find_button("Bake Crowd").get_parent().get_child(1).text, "the report")
	var material = crowd.get_child(0, true).batches[0].materials[0]
	for frame in 4:
		var clock = material.get_shader_parameter("tactus_clock")
		await _until(func(): return material.get_shader_parameter("tactus_clock") != clock, "a frame")
	get_viewport().get_texture().get_image().save_png("res://.godot/editor.png")

	printerr("TEST a bake can be undone")
	var history = _history_of(crowd)
	history.undo()
	await _until(func(): return crowd.library == null and crowd.get_statistics().visible == 0, "the undo")
	history.redo()
	await _save_scene()
	_check("res://main.Crowd.bake.res" in FileAccess.get_file_as_string("res://main.tscn"), "the bake has a file")

	printerr("TEST another bake goes into that file, and the game does not find it stale")
	var walker = load(crowd.source_scene).instantiate()
	var trunk = walker.get_node("Body/Trunk")
	trunk.mesh = trunk.mesh.duplicate()
	trunk.mesh.radius *= 1.5
	var changed = PackedScene.new()
	changed.pack(walker)
	walker.free()
	ResourceSaver.save(changed, "res://boxy.tscn")
	crowd.source_scene = "res://boxy.tscn"
	_find_button("Bake Crowd").pressed.emit()
	await _save_scene()
	_same(crowd.library.resource_path, "res://main.Crowd.bake.res", "the bake's file")
	printerr("FINISHED")
	get_tree().quit()
