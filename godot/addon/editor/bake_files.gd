@tool
extends Node
## Moves large bakes out of a scene as it is saved, into binary files beside it.

const SUFFIX := ".bake.res"
const LIMIT_SETTING := "tactus/baking/max_embedded_kib"


## Returns the library that [param node] should have after a bake. If that is its old one, the action that is being
## made gives it the new bake, so that other scenes which use the file get that too.
static func keep_file(
	node: Node, old: TactusLibrary, baked: TactusLibrary, undo_redo: EditorUndoRedoManager
) -> TactusLibrary:
	if not _takes_new_bake(old, node):
		return baked
	var properties := ["pack", "details"]
	for meta: String in old.get_meta_list() + baked.get_meta_list():
		if "crowd_" in meta:
			properties.append("metadata/" + meta)
	for property: String in properties:
		undo_redo.add_do_property(old, property, baked.get(property))
		undo_redo.add_undo_property(old, property, old.get(property))
	return old


## Whether a new bake of [param node] goes into the file of its old [param library]. A file that the user saved is
## shared on purpose. One that was made for another node, which this one was copied from, must stay as it is.
static func _takes_new_bake(library: TactusLibrary, node: Node) -> bool:
	if library == null or library.resource_path.get_extension() not in ["tres", "res"]:
		return false
	var path := library.resource_path
	return not path.ends_with(SUFFIX) or path.trim_suffix(SUFFIX).get_slice("#", 0) == _stem_for(node)


## "res://hero.TactusPlayer" for that node of hero.tscn. Empty if its scene has no file yet.
static func _stem_for(node: Node) -> String:
	var root := _scene_root_of(node)
	if root.scene_file_path.is_empty():
		return ""
	var name_in_scene := str(root.name if node == root else root.get_path_to(node))
	return "%s.%s" % [root.scene_file_path.get_basename(), name_in_scene.replace("/", ".").validate_filename()]


static func _scene_root_of(node: Node) -> Node:
	while node.owner != null:
		node = node.owner
	return node


func _init() -> void:
	# Players and crowds call store_bakes_of() on this group just before their scene is saved.
	add_to_group(&"_tactus_bake_files")


## Returns whether any bake was moved.
func store_bakes_of(node: Node) -> bool:
	var stem := _stem_for(node)
	var libraries: Array = node.libraries.values() if node is TactusPlayer else [node.get(&"library")]
	var has_moved := false
	for library: Variant in libraries:
		if not stem.is_empty() and library is TactusLibrary and _is_large(library) and _is_embedded(library, node):
			has_moved = _store(library, _unused_path(stem)) or has_moved
	return has_moved


## A scene has no path until its first save is over, so that one needs a second.
func on_scene_saved(path: String) -> void:
	await get_tree().process_frame
	var root := EditorInterface.get_edited_scene_root()
	if root == null or root.scene_file_path != path:
		return
	var nodes := root.find_children("", "TactusPlayer") + root.find_children("", "TactusCrowd3D") + [root]
	if not nodes.filter(store_bakes_of).is_empty():
		EditorInterface.save_scene()


func _is_large(library: TactusLibrary) -> bool:
	return library.pack.size() > 1024 * ProjectSettings.get_setting(LIMIT_SETTING)


## One that is in an inherited or an instanced scene belongs to that.
func _is_embedded(library: TactusLibrary, node: Node) -> bool:
	var path := library.resource_path
	return path.is_empty() or path.begins_with(_scene_root_of(node).scene_file_path + "::")


## An existing file is never replaced, since another scene may use it.
func _unused_path(stem: String) -> String:
	var path := stem + SUFFIX
	var copy := 1
	while FileAccess.file_exists(path):
		copy += 1
		path = "%s#%d%s" % [stem, copy, SUFFIX]
	return path


func _store(library: TactusLibrary, path: String) -> bool:
	# As the editor will save it from now on.
	var compresses: bool = EditorInterface.get_editor_settings().get_setting("filesystem/on_save/compress_binary_resources")
	var error := ResourceSaver.save(library, path, ResourceSaver.FLAG_COMPRESS if compresses else ResourceSaver.FLAG_NONE)
	if error != OK:
		push_error("%s: %s. The bake stays in the scene." % [path, error_string(error)])
		return false
	library.take_over_path(path)
	return true
