@tool
extends Timer
## Keeps each player's stale-bake warning up to date.

## Checking a bake reads every animation, so it waits for a pause in the editing.
const SETTLE_SECONDS := 0.5


func _init() -> void:
	one_shot = true
	wait_time = SETTLE_SECONDS
	timeout.connect(_check_bakes)


func watch_sources() -> void:
	for player: TactusPlayer in _players_in_scene():
		var source := player.get_node_or_null(player.animation_source_node) as AnimationMixer
		if source != null and not source.caches_cleared.is_connected(check_soon):
			source.caches_cleared.connect(check_soon)
			source.animation_list_changed.connect(check_soon)
		# A tree has no signal for most edits of its nodes.
		if source is AnimationTree:
			check_soon()


func check_soon() -> void:
	if is_inside_tree():
		start()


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
