@tool
extends Timer
## Imports a model again when a file that goes with it changes, or the tick rate does.

const Importer := preload("model_importer.gd")
const SETTLE_SECONDS := 0.3


func _ready() -> void:
	one_shot = true
	wait_time = SETTLE_SECONDS
	timeout.connect(_on_settled)
	var files := EditorInterface.get_resource_filesystem()
	files.filesystem_changed.connect(start)
	files.sources_changed.connect(start.unbind(1))
	# An editor that is started with --import quits after its first scan.
	files.sources_changed.connect(import_stale_models.unbind(1), CONNECT_ONE_SHOT)
	ProjectSettings.settings_changed.connect(start)


func _on_settled() -> void:
	if EditorInterface.get_resource_filesystem().is_scanning():
		start()
	else:
		import_stale_models()


static func import_stale_models() -> void:
	var files := EditorInterface.get_resource_filesystem()
	var stale := _stale_models_in(files.get_filesystem())
	if not stale.is_empty():
		files.reimport_files(stale)


static func _stale_models_in(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var stale := PackedStringArray()
	var stamps := {}
	for index: int in folder.get_file_count():
		var path := folder.get_file_path(index)
		for extension: String in Importer.EXTENSIONS:
			if path.to_lower().ends_with("." + extension) and Importer.is_stale(path, stamps):
				stale.append(path)
	for index: int in folder.get_subdir_count():
		stale.append_array(_stale_models_in(folder.get_subdir(index)))
	return stale
