extends SceneTree
## Compiles every script in the project, whose settings make a missing type an error.


func _initialize() -> void:
	for path: String in _scripts_under("res://"):
		printerr("TEST ", path)
		if load(path) == null:
			printerr("FAIL it does not compile")
	printerr("FINISHED")
	quit()


func _scripts_under(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			paths.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts_under(folder.path_join(child)))
	return paths
