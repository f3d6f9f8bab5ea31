@tool
extends "res://support/editor_check.gd"
## Edits the fighter example, presses the Bake buttons and reads the help. It leaves screenshots.

const NATIVE_CLASSES = [
	"TactusController", "TactusHitShape", "TactusLibrary", "TactusModelReader", "TactusPackLoader",
	"TactusStateMachine", "TactusSync", "TactusSyncHub", "TactusCrowd3D", "TactusTileBaker",
	"TactusTileClock", "TactusTileSet", "TactusTileTexture", "TactusPlayback", "TactusPlayer",
	"TactusModifierGuard", "TactusDebugTools",
]
const SCRIPT_CLASSES = ["TactusDeltaRollbackPlayer", "TactusModel", "TactusNetfoxPlayer", "TactusRollbackNetcodePlayer"]

var player
var source
var history


func _ready():
	await _until(func(): return not EditorInterface.get_resource_filesystem().is_scanning(), "the scan")
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path("res://fighter.tscn")
	await _until(func(): return EditorInterface.get_edited_scene_root() is Node2D, "the scene")
	var scene = EditorInterface.get_edited_scene_root()
	player = scene.get_node("Player")
	source = scene.get_node("AnimationPlayer")
	history = _history_of(player)
	await get_tree().create_timer(0.5).timeout
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.edit_node(player)
	await _run([_stale_bakes, _undo, _first_bake, _tree, _modifiers, _library_in_a_file, _preview, _help])


func _stale_bakes():
	await _status_says("Baked animations: 6, up to date.")
	source.get_animation("punch").length = 0.5
	source.get_animation("kick").length = 1.0
	await _status_says("The bake is stale: kick, punch.")
	await _photograph("stale")
	source.assigned_animation = "punch"
	await _press("Bake Current")
	await _status_says("The bake is stale: kick.")
	await _press("Bake All")
	await _status_says("up to date")
	await _photograph("baked")


func _undo():
	history.undo()
	await _status_says("The bake is stale: kick.")
	history.undo()
	await _status_says("The bake is stale: kick, punch.")
	_check(player.get_animation_length("punch") == 21, "the old bake is back")
	history.redo()
	history.redo()
	await _status_says("up to date")
	_check(player.get_animation_length("kick") == 60, "the new bake is back")


func _first_bake():
	var added = TactusPlayer.new()
	added.name = "Added"
	player.get_parent().add_child(added)
	added.owner = player.get_parent()
	EditorInterface.edit_node(added)
	await _status_says("Set Animation Source Node")
	_check(_find_button("Bake All").disabled, "there is nothing to bake")
	added.animation_source_node = ^"../AnimationPlayer"
	var odd = source.get_animation("hurt")
	odd.track_set_path(odd.add_track(Animation.TYPE_POSITION_3D), "Look")
	odd.track_insert_key(odd.get_track_count() - 1, 0, Vector3.ONE)
	await _status_says("The bake is stale")
	printerr("EXPECT Fighter/Added: animation \"hurt\", track 4 (Look)")
	await _press("Bake All")
	await _status_says("animation \"hurt\", track 4 (Look): it is a 3D track")
	await _photograph("problem")
	_check(added.reset_missing_tracks and added.has_animation("kick"), "it has baked")
	history.undo()
	_check(not added.reset_missing_tracks and added.libraries.is_empty(), "undo takes back the settings too")
	odd.remove_track(4)
	EditorInterface.edit_node(player)
	added.queue_free()


func _tree():
	var blend = AnimationNodeBlend2.new()
	var tree = AnimationTree.new()
	tree.name = "Tree"
	tree.active = false
	tree.anim_player = ^"../AnimationPlayer"
	tree.tree_root = preload("res://support/make.gd").blend_tree(blend, ["idle", "kick"])
	var added = TactusPlayer.new()
	added.animation_source_node = ^"../Tree"
	for node in [tree, added]:
		player.get_parent().add_child(node, true)
		node.owner = player.get_parent()
	EditorInterface.edit_node(added)
	await _status_says("The bake is stale")
	await _press("Bake All")
	await _status_says("up to date")
	await _frames(3)
	await _until(func(): return _editors_of(&"parameters/mix/blend_amount").size() == 1, "the tree's parameter")
	var editors = _editors_of(&"parameters/mix/blend_amount")
	editors[0].emit_changed(&"parameters/mix/blend_amount", 0.25)
	_check(added.parameter_values == {&"parameters/mix/blend_amount": 0.25}, "an edit will be saved")
	await _reveal(editors[0])
	await _photograph("tree")

	EditorInterface.edit_resource(blend)
	await _until(func(): return _find_button("Phase Sync (Tactus)") != null, "the phase switch")
	_find_button("Phase Sync (Tactus)").button_pressed = true
	await _photograph("phase_sync")
	EditorInterface.edit_node(added)
	await _status_says("The bake is stale: [tree].")
	EditorInterface.edit_node(player)
	added.queue_free()
	tree.queue_free()


func _modifiers():
	const Make = preload("res://support/make.gd")
	var skeleton = Make.skeleton()
	skeleton.name = "Skeleton"
	var nod = Make.animation(10)
	Make.track(nod, "Skeleton:" + skeleton.get_bone_name(0), {0: Vector3.UP}, Animation.TYPE_POSITION_3D)
	var stock = Make.stock_player({"nod": nod})
	var added = TactusPlayer.new()
	for node in [skeleton, stock, added]:
		player.get_parent().add_child(node, true)
		node.owner = player.get_parent()
	added.bake_from(stock)
	var look = LookAtModifier3D.new()
	skeleton.add_child(look, true)
	look.bone = 1
	EditorInterface.edit_node(added)
	await _status_says("with no source")
	await _press("Bake All")
	_check(added.modifiers.has(look.name), "it bakes the modifiers alone")
	history.undo()
	_check(added.modifiers.is_empty(), "undo takes them back")
	EditorInterface.edit_node(player)
	for node in [skeleton, stock, added]:
		node.queue_free()


func _library_in_a_file():
	var library = player.get_animation_library("")
	ResourceSaver.save(library, "res://moves.tres")
	library.take_over_path("res://moves.tres")
	var old_text = FileAccess.get_file_as_string("res://moves.tres")
	source.get_animation("idle").length = 2.0
	await _status_says("stale: idle.")
	await _press("Bake All")
	await _status_says("up to date")
	# The engine leaks its own backup of an audio track when it applies RESET for a save.
	source.reset_on_save = false
	await _save_scene()
	_check("res://moves.tres" in FileAccess.get_file_as_string("res://fighter.tscn"), "the scene uses the file")
	_check(FileAccess.get_file_as_string("res://moves.tres") != old_text, "the file has the new bake")
	EditorInterface.close_scene()
	await get_tree().create_timer(0.5).timeout
	EditorInterface.open_scene_from_path("res://fighter.tscn")
	await get_tree().create_timer(0.5).timeout
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root().get_node("Player"))
	await _status_says("Baked animations: 6, up to date.")


## The punch has keys for methods, a sound and properties.
func _preview():
	var scene = EditorInterface.get_edited_scene_root()
	var pack = func():
		var packed = PackedScene.new()
		packed.pack(scene)
		return packed._bundled.variants
	var before = pack.call()
	var panel = _preview_panel()
	await _pick(_beside("base", panel).list, "punch")
	await _press("Play", panel)
	var looks = {}
	for frame in 12:
		await RenderingServer.frame_pre_draw
		looks[str(pack.call())] = true
		await RenderingServer.frame_post_draw
		_check(pack.call() == before, "the scene is as it was")
	_check(looks.size() > 2, "it moves")
	await _photograph("preview")
	await _press("Stop", panel)


func _help():
	var registered = Array(ClassDB.get_class_list()).filter(func(found): return found.begins_with("Tactus"))
	_check(registered.size() == NATIVE_CLASSES.size(), "the list of classes is whole")
	for title in SCRIPT_CLASSES + NATIVE_CLASSES:
		EditorInterface.get_script_editor().goto_help("class_name:" + title)
		await _until(func(): return "Class:" in _help_page() and title in _help_page().left(60), title)
		_check("Description" in _help_page(), title + " has a description")
		_check("currently no description" not in _help_page(), title + " describes every member")
		_check("[method" not in _help_page() and "[member" not in _help_page(), title + " has no broken link")
	await _photograph("help")


func _help_page():
	var pages = EditorInterface.get_script_editor().find_children("", "EditorHelp", true, false)
	for page in pages.filter(func(found): return found.visible):
		return page.find_children("", "RichTextLabel", true, false)[0].get_parsed_text()
	return ""
