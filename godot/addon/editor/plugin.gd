@tool
extends EditorPlugin
## Adds the Bake buttons, the model importer and the export plugin, and keeps each player's stale-bake warning up to date.

const ExportPlugin := preload("export_plugin.gd")
const Inspector := preload("inspector.gd")
const ModelImporter := preload("model_importer.gd")
const ModelWatcher := preload("model_watcher.gd")

## Checking a bake reads every animation, so it waits for a pause in the editing.
const SETTLE_SECONDS := 0.5

var _export_plugin := ExportPlugin.new()
var _inspector := Inspector.new()
var _model_importer := ModelImporter.new()
var _settle := Timer.new()


func _enter_tree() -> void:
	_inspector.undo_redo = get_undo_redo()
	add_inspector_plugin(_inspector)
	add_import_plugin(_model_importer)
	add_export_plugin(_export_plugin)
	add_child(ModelWatcher.new())
	_settle.one_shot = true
	_settle.wait_time = SETTLE_SECONDS
	_settle.timeout.connect(_check_bakes)
	add_child(_settle)
	scene_changed.connect(_watch_sources.unbind(1))
	get_undo_redo().history_changed.connect(_watch_sources)
	project_settings_changed.connect(_on_source_changed)
	_watch_sources()


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)
	remove_import_plugin(_model_importer)
	remove_export_plugin(_export_plugin)
	get_undo_redo().history_changed.disconnect(_watch_sources)


## The editor calls this before it runs the game.
func _build() -> bool:
	ModelWatcher.import_stale_models()
	return true


## The editor calls this as it saves or runs a scene.
func _apply_changes() -> void:
	_on_source_changed()


func _watch_sources() -> void:
	for player: TactusPlayer in _players_in_scene():
		var source := player.get_node_or_null(player.animation_source_node) as AnimationMixer
		if source != null and not source.caches_cleared.is_connected(_on_source_changed):
			source.caches_cleared.connect(_on_source_changed)
			source.animation_list_changed.connect(_on_source_changed)
		# A tree has no signal for most edits of its nodes.
		if source is AnimationTree:
			_on_source_changed()


func _on_source_changed() -> void:
	if _settle.is_inside_tree():
		_settle.start()


func _check_bakes() -> void:
	for player: TactusPlayer in _players_in_scene():
		player.update_configuration_warnings()


func _players_in_scene() -> Array[Node]:
	var scene := EditorInterface.get_edited_scene_root()
	if scene == null:
		return []
	var players := scene.find_children("", "TactusPlayer")
	if scene is TactusPlayer:
		players.append(scene)
	return players
