extends SceneTree
## Compiles the manual's blocks. The project's settings make an unknown member an error.


func _initialize():
	for file in DirAccess.get_files_at("res://blocks"):
		printerr("TEST ", file)
		var shader := load("res://blocks".path_join(file)) as Shader
		if shader and shader.get_shader_uniform_list().is_empty():
			printerr("FAIL it does not compile")
	printerr("FINISHED")
	quit()
