@tool
extends EditorPlugin
## Adds the editor's tools, and tells them which player is selected.

const BakeFiles := preload("bake_files.gd")
const BakeWatcher := preload("bake_watcher.gd")
const DebuggerPlugin := preload("../debug/editor/debugger_plugin.gd")
const ExportPlugin := preload("export_plugin.gd")
const Inspector := preload("inspector/inspector.gd")
const ModelImporter := preload("model_importer.gd")
const ModelWatcher := preload("model_watcher.gd")
const PreviewPanel := preload("preview/preview_panel.gd")
const ShapeGizmos := preload("shapes/shape_gizmos.gd")

var _bake_files := BakeFiles.new()
var _bake_watcher := BakeWatcher.new()
var _debugger := DebuggerPlugin.new()
var _export_plugin := ExportPlugin.new()
var _gizmos := ShapeGizmos.new()
var _inspector := Inspector.new()
var _model_importer := ModelImporter.new()
var _preview := PreviewPanel.new()


func _enter_tree() -> void:
	_inspector.undo_redo = get_undo_redo()
	_gizmos.undo_redo = get_undo_redo()
	add_inspector_plugin(_inspector)
	add_import_plugin(_model_importer)
	add_export_plugin(_export_plugin)
	add_debugger_plugin(_debugger)
	add_control_to_bottom_panel(_preview, "Tactus")
	for node: Node in [ModelWatcher.new(), _bake_files, _bake_watcher, _gizmos]:
		add_child(node)

	scene_changed.connect(_bake_watcher.watch_sources.unbind(1))
	project_settings_changed.connect(_bake_watcher.check_soon)
	# One is for a new action, and the other for an undo or a redo.
	get_undo_redo().history_changed.connect(_on_scene_edited)
	get_undo_redo().version_changed.connect(_on_scene_edited)
	if has_signal(&"scene_saved"):
		connect(&"scene_saved", _bake_files.on_scene_saved)
	_bake_watcher.watch_sources()


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)
	remove_import_plugin(_model_importer)
	remove_export_plugin(_export_plugin)
	_debugger.close()
	remove_debugger_plugin(_debugger)
	remove_control_from_bottom_panel(_preview)
	_preview.free()
	get_undo_redo().history_changed.disconnect(_on_scene_edited)
	get_undo_redo().version_changed.disconnect(_on_scene_edited)


func _handles(object: Object) -> bool:
	return _player_for(object) != null


func _edit(object: Object) -> void:
	var player := _player_for(object)
	_gizmos.edit(object as TactusPlayer)
	# The preview goes on while other nodes are selected, so that an aim's target can be dragged.
	if player != null:
		_preview.edit(player)
		make_bottom_panel_item_visible(_preview)


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	return AFTER_GUI_INPUT_STOP if _gizmos.take_input(camera, event) else AFTER_GUI_INPUT_PASS


## The editor calls this before it runs the game.
func _build() -> bool:
	ModelWatcher.import_stale_models()
	return true


## The editor calls this as it saves or runs a scene.
func _apply_changes() -> void:
	_preview.restore_scene()
	_bake_watcher.check_soon()


func _on_scene_edited() -> void:
	_bake_watcher.watch_sources()
	_preview.refresh()
	_gizmos.refresh()


## An imported Blockbench model stands for its player, which the scene dock does not show.
func _player_for(object: Object) -> TactusPlayer:
	if object is Node and object.has_meta(&"_tactus_model"):
		return (object as Node).get_node_or_null(^"TactusPlayer") as TactusPlayer
	return object as TactusPlayer
