@tool
extends EditorExportPlugin
## Brings imported models up to date before an export. It also puts the addon into an export of
## selected scenes or resources, since none of those names its files.

const ModelWatcher := preload("model_watcher.gd")

const EXTENSION := "res://addons/tactus/tactus.gdextension"
const FOLDERS: PackedStringArray = [
	"res://addons/tactus/crowd",
	"res://addons/tactus/debug",
	"res://addons/tactus/shapes",
	"res://addons/tactus/tiles",
]

## EditorExportPreset's EXPORT_SELECTED_SCENES and EXPORT_SELECTED_RESOURCES.
const SELECTIONS: Array[int] = [1, 2]


func _get_name() -> String:
	return "Tactus"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	ModelWatcher.import_stale_models()
	if _is_selection():
		_add_addon(features)


func _add_addon(features: PackedStringArray) -> void:
	_add_as_it_is(EXTENSION)
	add_file("res://.godot/extension_list.cfg", (EXTENSION + "\n").to_utf8_buffer(), false)
	var extension := ConfigFile.new()
	extension.load(EXTENSION)
	for platform: String in extension.get_section_keys("libraries"):
		var tags := platform.split(".")
		if Array(tags).all(features.has):
			add_shared_object(extension.get_value("libraries", platform), tags, "")
	for folder: String in FOLDERS:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() != "uid":
				_add_as_it_is(folder.path_join(file))


func _is_selection() -> bool:
	# A plugin can see the preset from Godot 4.4.
	if not has_method(&"get_export_preset"):
		return false
	var preset: Object = call(&"get_export_preset")
	return preset.call(&"get_export_filter") in SELECTIONS


func _add_as_it_is(path: String) -> void:
	add_file(path, FileAccess.get_file_as_bytes(path), false)
