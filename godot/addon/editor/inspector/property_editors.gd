@tool
extends RefCounted
## The editor for each property that has names to pick from, or integers to show as decimals or seconds.

const FieldProperty := preload("field_property.gd")
const Fields := preload("../fields.gd")
const MasksProperty := preload("masks_property.gd")
const RecordsProperty := preload("records_property.gd")

const LOOP_MODES := {Animation.LOOP_NONE: "None", Animation.LOOP_LINEAR: "Loop", Animation.LOOP_PINGPONG: "Ping-pong"}
const MIXINGS := {
	TactusController.MIXING_DEFAULT: "Default",
	TactusController.MIXING_REPLACE: "Replace",
	TactusController.MIXING_ADD: "Add",
	TactusController.MIXING_ADD_MOTION: "Add motion",
}


## Null if the engine's own will do.
static func editor_for(object: Object, property: String, undo_redo: EditorUndoRedoManager) -> EditorProperty:
	if object is TactusStateMachine:
		return _machine_editor(object, property)
	var field := _field_for(object, property)
	if field != null:
		return FieldProperty.new(field)
	match property:
		"masks":
			return MasksProperty.new(_joints_of(object), undo_redo)
		"state_machines":
			var machines := RecordsProperty.new("Machine", {"name": "machine", "machine": null}, _machine_list_field)
			machines.key = "name"
			machines.only_value = "machine"
			return machines
		"controllers":
			var defaults := {"name": "layer", "mask": "", "mixing": TactusController.MIXING_DEFAULT, "order": 0}
			var controllers := RecordsProperty.new("Controller", defaults, _controller_field.bind(object))
			controllers.key = "name"
			return controllers
		"loop_modes":
			var modes := RecordsProperty.new("Mode", {"animation": "", "mode": 0}, _loop_field.bind(object))
			modes.key = "animation"
			modes.only_value = "mode"
			return modes
	return null


static func _field_for(object: Object, property: String) -> Fields.Field:
	match property:
		"speed_scale":
			return Fields.decimal()
		"playback_default_blend_time":
			return Fields.seconds()
		"history_ticks", "max_rewind_ticks":
			return Fields.seconds(10)
		"autoplay", "preview_animation":
			return Fields.live_names(func() -> PackedStringArray: return _animations_of(object), "(none)")
		"root_motion_track":
			return Fields.live_names(func() -> PackedStringArray: return _moved_tracks(object), "(none)")
		"rotation":
			if object is TactusHitShape:
				return Fields.Rotation.new()
		"tile":
			return Fields.live_names(func() -> PackedStringArray: return _tiles_of(object))
		"bone":
			# With no player selected there are no bones to list, so the name is typed.
			var bones := _joints_of(_selected_node()).map(func(joint: Dictionary) -> String: return joint["name"])
			if bones.is_empty():
				return Fields.Text.new()
			return Fields.names(bones.filter(func(bone: String) -> bool: return not bone.ends_with(":")))
	return null


static func _machine_editor(machine: TactusStateMachine, property: String) -> EditorProperty:
	var make_field := _machine_field.bind(machine)
	match property:
		"parameters":
			return RecordsProperty.new("Parameter", {"name": "parameter", "initial": 0, "is_trigger": false}, make_field)
		"states":
			return RecordsProperty.new("State", {"name": "state", "animation": "", "speed": Fields.ONE}, make_field)
		"transitions":
			var defaults := {
				"from": "*", "to": "", "conditions": PackedStringArray(), "blend": 0, "after": 0, "when_played": false
			}
			return RecordsProperty.new("Transition", defaults, make_field)
	return null


static func _machine_field(key: String, machine: TactusStateMachine) -> Fields.Field:
	var states := func() -> Array:
		return machine.states.map(func(state: Dictionary) -> String: return state.get("name", ""))
	match key:
		"initial", "speed":
			return Fields.decimal()
		"blend", "after":
			return Fields.seconds()
		"is_trigger", "when_played":
			return Fields.Flag.new()
		"conditions":
			return Fields.Conditions.new()
		"from":
			return Fields.live_names(func() -> Array: return ["*"] + states.call())
		"to":
			return Fields.live_names(states)
		"animation":
			if _selected_node() is TactusPlayer:
				return Fields.names(_animations_of(_selected_node()), "(none)")
	return Fields.Text.new()


static func _machine_list_field(key: String) -> Fields.Field:
	return Fields.Text.new() if key == "name" else Fields.Picker.new("TactusStateMachine")


static func _controller_field(key: String, player: TactusPlayer) -> Fields.Field:
	match key:
		"mask":
			return Fields.live_names(func() -> Array: return player.masks.keys(), "(every bone)")
		"mixing":
			return Fields.choice(MIXINGS)
		"order":
			return Fields.Number.new("-8,8,1,or_less,or_greater", 1)
	return Fields.Text.new()


static func _loop_field(key: String, player: TactusPlayer) -> Fields.Field:
	return Fields.names(player.get_animation_list()) if key == "animation" else Fields.choice(LOOP_MODES)


## The node whose shape or state machine is being edited.
static func _selected_node() -> Node:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	return nodes[0] if nodes.size() == 1 else null


static func _animations_of(node: Node) -> PackedStringArray:
	if node is TactusPlayer:
		return node.get_animation_list()
	var library := (node as TactusCrowd3D).library
	return library.get_animation_list() if library != null else PackedStringArray()


static func _tiles_of(texture: TactusTileTexture) -> PackedStringArray:
	return texture.tile_set.get_tile_names() if texture.tile_set != null else PackedStringArray()


static func _joints_of(node: Node) -> Array:
	if node is TactusPlayer:
		return node._get_joints()
	if not node is TactusCrowd3D or node.library == null:
		return []
	var player := TactusPlayer.new()
	player.libraries = {&"": node.library}
	var joints := player._get_joints()
	player.free()
	return joints


## The bones and nodes of the source that root motion could be taken from.
static func _moved_tracks(player: TactusPlayer) -> PackedStringArray:
	var source := player.get_node_or_null(player.animation_source_node) as AnimationMixer
	var paths := {}
	for animation_name: String in source.get_animation_list() if source != null else PackedStringArray():
		var animation := source.get_animation(animation_name)
		for track: int in animation.get_track_count():
			var path := str(animation.track_get_path(track))
			var is_3d := animation.track_get_type(track) in [Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D]
			if is_3d or path.get_slice(":", 1) in ["position", "rotation"]:
				paths[path if is_3d else path.get_slice(":", 0)] = true
	return PackedStringArray(paths.keys())
