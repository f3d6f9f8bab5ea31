extends Node3D
## Two crowds of one character, each blending two clips: by AnimationTree, and by TactusPlayer.

const TICK := 1.0 / 60
const ONE := 65536

var bake_seconds := 0.0

var _trees: Array[AnimationTree] = []
var _players: Array[TactusPlayer] = []


func _init(count: int) -> void:
	var scene: PackedScene = load("res://character.glb")
	var template := scene.instantiate()
	var source: AnimationPlayer = template.get_node("AnimationPlayer")
	var is_knight := source.has_animation("Walking_A")
	var clips: Array[String] = ["Walk", "Run"]
	if is_knight:
		clips = ["Walking_A", "Running_A"]
	for clip: String in clips:
		source.get_animation(clip).loop_mode = Animation.LOOP_LINEAR

	var baker := TactusPlayer.new()
	template.add_child(baker)
	var start := Time.get_ticks_usec()
	baker.bake_from(source)
	bake_seconds = snappedf((Time.get_ticks_usec() - start) / 1e6, 0.001)

	for index: int in count:
		_add_stock(scene.instantiate(), clips, _weight_of(index))
	for index: int in count:
		_add_tactus(scene.instantiate(), baker.libraries)
	template.free()
	ready.connect(_start.bind(clips))


func step_stock() -> void:
	for tree: AnimationTree in _trees:
		tree.advance(TICK)


func step_tactus() -> void:
	for player: TactusPlayer in _players:
		player.advance(1)


## The engine blends rotations by way of the rest pose, which moves a hand by up to 6 cm.
func agree() -> bool:
	for index: int in _trees.size():
		var theirs := _skeleton_of(_trees[index])
		var ours := _skeleton_of(_players[index])
		for bone: int in theirs.get_bone_count():
			var place := theirs.get_bone_global_pose(bone).origin
			if place.distance_to(ours.get_bone_global_pose(bone).origin) > 0.08:
				return false
	return true


## Each character has its own phase and weight.
func _start(clips: Array[String]) -> void:
	for index: int in _trees.size():
		var player := _players[index]
		var layer := player.get_controller("second")
		player.play(clips[0])
		layer.play(clips[1])
		layer.weight = int(_weight_of(index) * ONE)
		player.advance(index % 61)
		_trees[index].advance(0)
		_trees[index].advance(index % 61 * TICK)


## The tree has only the two clips, so it caches and resets no track that they do not have.
func _add_stock(character: Node, clips: Array[String], weight: float) -> void:
	var source: AnimationPlayer = character.get_node("AnimationPlayer")
	var library := AnimationLibrary.new()
	var graph := AnimationNodeBlendTree.new()
	graph.add_node("blend", AnimationNodeBlend2.new())
	graph.connect_node("output", 0, "blend")
	for input: int in clips.size():
		var node := AnimationNodeAnimation.new()
		node.animation = clips[input]
		graph.add_node(clips[input], node)
		graph.connect_node("blend", input, clips[input])
		library.add_animation(clips[input], source.get_animation(clips[input]))
	source.free()

	var tree := AnimationTree.new()
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	tree.add_animation_library("", library)
	tree.tree_root = graph
	tree.set("parameters/blend/blend_amount", weight)
	character.add_child(tree)
	add_child(character)
	_trees.append(tree)


func _add_tactus(character: Node, libraries: Dictionary) -> void:
	character.get_node("AnimationPlayer").free()
	var player := TactusPlayer.new()
	player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.libraries = libraries
	character.add_child(player)
	add_child(character)
	_players.append(player)


static func _weight_of(index: int) -> float:
	return (1 + index % 7) / 8.0


static func _skeleton_of(player: Node) -> Skeleton3D:
	return player.get_parent().find_children("", "Skeleton3D", true, false)[0]
