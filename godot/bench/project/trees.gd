extends Node3D
## Two crowds of one character with the same tree: in an AnimationTree, and baked in a TactusPlayer.

const TICK := 1.0 / 60
const MOVES: Array[String] = [
	"Idle", "Running_A", "Walking_Backwards", "Running_Strafe_Left", "Running_Strafe_Right"
]
const PLACES: Array[Vector2] = [Vector2.ZERO, Vector2.DOWN, Vector2.UP, Vector2.LEFT, Vector2.RIGHT]
const JUMP := "Jump_Idle"
const CHOP := "1H_Melee_Attack_Chop"
const STICK_TICKS := 600

var _trees: Array[Node] = []
var _players: Array[Node] = []
var _stock_tick := 0
var _tactus_tick := 0

## Worked out beforehand, so that the sines are not timed.
var _sticks := PackedVector2Array()


func _init(count: int) -> void:
	for tick: int in STICK_TICKS:
		_sticks.append(Vector2(sin(TAU * 9 * tick / STICK_TICKS), cos(TAU * 7 * tick / STICK_TICKS)) * 0.9)
	var scene: PackedScene = load("res://character.glb")
	var template := scene.instantiate()
	var library := _library_from(template.get_node("AnimationPlayer") as AnimationPlayer)
	var nodes := _make_nodes(_skeleton_of(template), library.get_animation(CHOP))
	template.free()
	var baker := TactusPlayer.new()
	for index: int in count:
		var tree := AnimationTree.new()
		tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		tree.add_animation_library("", library)
		tree.tree_root = nodes
		_trees.append(_add_character(scene, tree))
	baker.bake_from(_trees[0] as AnimationTree)
	for index: int in count:
		var player := TactusPlayer.new()
		player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		player.libraries = baker.libraries
		_players.append(_add_character(scene, player))
	baker.free()


func step_stock() -> void:
	_stock_tick += 1
	var own_tick := _stock_tick
	for tree: AnimationTree in _trees:
		own_tick += 37
		tree.set(&"parameters/legs/ground/blend_position", _sticks[own_tick % STICK_TICKS])
		if own_tick % 20 == 0:
			_make_requests(tree, own_tick)
		tree.advance(TICK)


func step_tactus() -> void:
	_tactus_tick += 1
	var own_tick := _tactus_tick
	for player: TactusPlayer in _players:
		own_tick += 37
		player.set(&"parameters/legs/ground/blend_position", _sticks[own_tick % STICK_TICKS])
		if own_tick % 20 == 0:
			_make_requests(player, own_tick)
		player.step()


func agree() -> bool:
	for index: int in _trees.size():
		var theirs := _skeleton_of(_trees[index].get_parent())
		var ours := _skeleton_of(_players[index].get_parent())
		for bone: int in theirs.get_bone_count():
			var place := theirs.get_bone_global_pose(bone).origin
			if place.distance_to(ours.get_bone_global_pose(bone).origin) > 0.005:
				return false
	return true


## An attack every 2 seconds, and a jump every 5.
static func _make_requests(node: Node, tick: int) -> void:
	if tick % 120 == 0:
		node.set(&"parameters/attack/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	if tick % 300 == 0 or tick % 300 == 40:
		var playback: Object = node.get(&"parameters/legs/playback")
		playback.call(&"travel", &"air" if tick % 300 == 0 else &"ground")


func _add_character(scene: PackedScene, animator: Node) -> Node:
	var character := scene.instantiate()
	character.get_node("AnimationPlayer").free()
	character.add_child(animator)
	add_child(character)
	return animator


## Only the clips that the tree plays, so that it caches and resets no other track.
static func _library_from(source: AnimationPlayer) -> AnimationLibrary:
	var library := AnimationLibrary.new()
	var others := source.get_animation_list()
	for clip: String in MOVES + [JUMP, CHOP]:
		var stand_in := others[library.get_animation_list_size() % others.size()]
		var animation := source.get_animation(clip if source.has_animation(clip) else stand_in).duplicate() as Animation
		animation.loop_mode = Animation.LOOP_NONE if clip == CHOP else Animation.LOOP_LINEAR
		library.add_animation(clip, animation)
	return library


static func _make_nodes(skeleton: Skeleton3D, chop: Animation) -> AnimationNodeBlendTree:
	var attack := AnimationNodeOneShot.new()
	attack.fadein_time = 0.1
	attack.fadeout_time = 0.2
	attack.filter_enabled = true
	for track: int in chop.get_track_count():
		var path := chop.track_get_path(track)
		var bone := skeleton.find_bone(path.get_concatenated_subnames())
		while bone >= 0 and skeleton.get_bone_name(bone) != "spine":
			bone = skeleton.get_bone_parent(bone)
		attack.set_filter_path(path, bone >= 0)
	var nodes := AnimationNodeBlendTree.new()
	nodes.add_node("legs", _make_legs())
	nodes.add_node("chop", _clip_node(CHOP))
	nodes.add_node("attack", attack)
	nodes.connect_node("attack", 0, "legs")
	nodes.connect_node("attack", 1, "chop")
	nodes.connect_node("output", 0, "attack")
	return nodes


static func _make_legs() -> AnimationNodeStateMachine:
	var space := AnimationNodeBlendSpace2D.new()
	for point: int in MOVES.size():
		space.add_blend_point(_clip_node(MOVES[point]), PLACES[point])
	var legs := AnimationNodeStateMachine.new()
	legs.add_node("ground", space)
	legs.add_node("air", _clip_node(JUMP))
	var start := AnimationNodeStateMachineTransition.new()
	start.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	legs.add_transition("Start", "ground", start)
	for ends: PackedStringArray in [["ground", "air"], ["air", "ground"]]:
		var fade := AnimationNodeStateMachineTransition.new()
		fade.xfade_time = 0.15
		legs.add_transition(ends[0], ends[1], fade)
	return legs


static func _clip_node(clip: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip
	return node


static func _skeleton_of(character: Node) -> Skeleton3D:
	return character.find_children("", "Skeleton3D", true, false)[0]
