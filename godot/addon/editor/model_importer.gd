@tool
extends EditorImportPlugin
## Imports Blockbench projects and Bedrock geometries as scenes.

const Model := preload("../model.gd")
const EXTENSIONS: PackedStringArray = ["bbmodel", "geo.json"]
const STAMPS := "res://.godot/tactus"


## The editor watches only the model's own file, and not its animations or its texture.
## Models of one kind in one folder share a stamp, which [param known] keeps for one check.
static func is_stale(path: String, known: Dictionary) -> bool:
	var file := _stamp_file(path)
	var kin := [path.get_base_dir(), path.get_extension().to_lower()]
	if not known.has(kin):
		known[kin] = _stamp_of(path)
	return FileAccess.file_exists(file) and FileAccess.get_file_as_string(file) != known[kin]


static func _stamp_file(path: String) -> String:
	return STAMPS.path_join(path.md5_text())


static func _stamp_of(path: String) -> String:
	return str(TactusModelReader.new()._get_stamp(path))


func _import(
	path: String,
	save_path: String,
	options: Dictionary,
	_platform_variants: Array[String],
	_generated_files: Array[String]
) -> Error:
	DirAccess.make_dir_recursive_absolute(STAMPS)
	var stamp := FileAccess.open(_stamp_file(path), FileAccess.WRITE)
	if stamp != null:
		stamp.store_string(_stamp_of(path))

	var root := Model.load_model(path, options["geometry"])
	if root == null:
		return ERR_PARSE_ERROR
	var scene := PackedScene.new()
	var error := scene.pack(root)
	root.free()
	return error if error != OK else ResourceSaver.save(scene, save_path + ".scn")


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [{"name": "geometry", "default_value": ""}]


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _get_importer_name() -> String:
	return "tactus.model"


func _get_visible_name() -> String:
	return "Tactus Model"


func _get_recognized_extensions() -> PackedStringArray:
	return EXTENSIONS


func _get_resource_type() -> String:
	return "PackedScene"


func _get_save_extension() -> String:
	return "scn"


func _get_preset_count() -> int:
	return 0


func _get_priority() -> float:
	return 1.0


func _get_import_order() -> int:
	return IMPORT_ORDER_DEFAULT


func _can_import_threaded() -> bool:
	return false
