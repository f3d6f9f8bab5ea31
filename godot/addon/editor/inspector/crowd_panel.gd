@tool
extends VBoxContainer
## Bake Crowd, and below it the bake's size and error, or what could not be baked.

const BakeFiles := preload("../bake_files.gd")

const MAX_PROBLEMS_SHOWN := 4

## The inspector makes a new panel after each action, so what the last bake said is kept here.
static var _problems := PackedStringArray()
static var _last_baked_id := 0

var _crowd: TactusCrowd3D
var _undo_redo: EditorUndoRedoManager
var _status := Label.new()


func _init(crowd: TactusCrowd3D, undo_redo: EditorUndoRedoManager) -> void:
	_crowd = crowd
	_undo_redo = undo_redo
	var button := Button.new()
	button.text = "Bake Crowd"
	button.tooltip_text = "Bake the meshes and the animations of Source Scene."
	button.pressed.connect(_bake)
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(button)
	add_child(_status)


func _ready() -> void:
	_show_status()


func _bake() -> void:
	_last_baked_id = _crowd.get_instance_id()
	var scene: PackedScene = null
	if ResourceLoader.exists(_crowd.source_scene):
		scene = load(_crowd.source_scene) as PackedScene
	if scene == null:
		_problems = ["Set Source Scene, under Baking, to a scene or a model."]
	else:
		var before := _crowd.library
		var source := scene.instantiate()
		_problems = _crowd.bake_from(source)
		source.free()
		if _crowd.library != before:
			_record(before, _crowd.library)
	_show_status()


func _record(before: TactusLibrary, baked: TactusLibrary) -> void:
	_undo_redo.create_action("Bake Crowd", UndoRedo.MERGE_DISABLE, _crowd)
	_undo_redo.add_do_property(_crowd, &"library", BakeFiles.keep_file(_crowd, before, baked, _undo_redo))
	_undo_redo.add_undo_property(_crowd, &"library", before)
	_undo_redo.commit_action()


func _show_status() -> void:
	var problems := _problems if _last_baked_id == _crowd.get_instance_id() else PackedStringArray()
	var report := _crowd.get_bake_report()
	var lines := problems.slice(0, MAX_PROBLEMS_SHOWN)
	if not report.is_empty():
		var figures := [String.humanize_size(report["texture_bytes"]), report["error_mm"], report["triangles"]]
		lines.insert(0, "%s of frames, within %.1f mm in 2 m. Triangles by level: %s." % figures)
	_status.text = "\n".join(lines)
	var color := &"success_color" if problems.is_empty() else &"warning_color"
	_status.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
