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
	var libraries: Dictionary = after["libraries"].duplicate()
	for library_name: StringName in libraries:
		var old := before["libraries"].get(library_name) as TactusLibrary
		libraries[library_name] = BakeFiles.keep_file(player, old, libraries[library_name], undo_redo)
	after["libraries"] = libraries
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
