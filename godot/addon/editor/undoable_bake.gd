@tool
extends RefCounted
## Makes a bake one action in the editor's history.

const BakeFiles := preload("bake_files.gd")


## Returns what could not be baked. With no source, it bakes only the skeleton's modifiers.
static func run(
	player: TactusPlayer,
	source: AnimationMixer,
	animation: StringName,
	undo_redo: EditorUndoRedoManager
) -> PackedStringArray:
	var before := _stored_values(player)
	var problems := player.bake_from(source, animation) if source else player.bake_skeleton_modifiers()
	var after := _stored_values(player)
	if after == before:
		return problems

	var title := "Bake All" if animation.is_empty() else "Bake %s" % animation
	undo_redo.create_action(title, UndoRedo.MERGE_DISABLE, player)
	after["libraries"] = _keep_files(player, before["libraries"], after["libraries"], undo_redo)
	for property: String in after:
		if property == "libraries" or after[property] != before[property]:
			undo_redo.add_do_property(player, property, after[property])
			undo_redo.add_undo_property(player, property, before[property])
	undo_redo.commit_action()
	return problems


static func _stored_values(player: TactusPlayer) -> Dictionary:
	var values := {}
	for property: Dictionary in ClassDB.class_get_property_list(&"TactusPlayer", true):
		if property["usage"] & PROPERTY_USAGE_STORAGE:
			values[property["name"]] = player.get(property["name"])
	return values


## A library that has been saved to a file takes the new bake, so other scenes that use it do too.
static func _keep_files(
	player: TactusPlayer, old: Dictionary, baked: Dictionary, undo_redo: EditorUndoRedoManager
) -> Dictionary:
	var libraries := baked.duplicate()
	for library_name: StringName in baked:
		var file := old.get(library_name) as TactusLibrary
		if not BakeFiles.takes_new_bake(file, player):
			continue
		var fresh: TactusLibrary = baked[library_name]
		for property: StringName in [&"pack", &"details"]:
			undo_redo.add_do_property(file, property, fresh.get(property))
			undo_redo.add_undo_property(file, property, file.get(property))
		libraries[library_name] = file
	return libraries
