extends RefCounted
## Builds scenes and animations. Times are in ticks.

const Puppet = preload("res://support/puppet.gd")
const BONES = ["hips", "chest", "head", "leg"]
const BONE_PARENTS = [-1, 0, 1, 0]


static func seconds(ticks):
	return float(ticks) / Engine.physics_ticks_per_second


static func animation(ticks, loop = Animation.LOOP_NONE):
	var made = Animation.new()
	made.length = seconds(ticks)
	made.loop_mode = loop
	return made


## `keys` is a dictionary of values by tick.
static func track(into, path, keys, type = Animation.TYPE_VALUE):
	var index = into.add_track(type)
	into.track_set_path(index, path)
	for tick in keys:
		into.track_insert_key(index, seconds(tick), keys[tick])
	return index


static func steps(into, path, keys):
	into.value_track_set_update_mode(track(into, path, keys), Animation.UPDATE_DISCRETE)
	return into


## Each key is an array of the method and its arguments.
static func calls(into, keys, path = "."):
	var index = track(into, path, {}, Animation.TYPE_METHOD)
	for tick in keys:
		var key = {"method": keys[tick][0], "args": keys[tick].slice(1)}
		into.track_insert_key(index, seconds(tick), key)
	return into


## Its `number` is its position plus `first`.
static func ramp(ticks, loop = Animation.LOOP_NONE, first = 0.0):
	var made = animation(ticks, loop)
	track(made, ".:number", {0: float(first), ticks: float(first + ticks)})
	return made


static func stock_player(animations):
	var stock = AnimationPlayer.new()
	stock.name = "Stock"
	stock.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	stock.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
	for full_name in animations:
		var library = full_name.get_slice("/", 0) if "/" in full_name else ""
		if not stock.has_animation_library(library):
			stock.add_animation_library(library, AnimationLibrary.new())
		stock.get_animation_library(library).add_animation(full_name.get_file(), animations[full_name])
	return stock


static func manual_player():
	var player = TactusPlayer.new()
	player.name = "Player"
	player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	return player


## It has Sprite, Prop, Skeleton and Face under it, and both players.
static func puppet(parent, animations):
	var made = Puppet.new()
	made.stock = stock_player(animations)
	made.player = manual_player()
	var parts = {"Sprite": Sprite2D.new(), "Prop": Node3D.new(), "Skeleton": skeleton(), "Face": face()}
	for part in parts:
		parts[part].name = part
		made.add_child(parts[part])
	made.add_child(made.stock)
	made.add_child(made.player)
	parent.add_child(made, true)
	return made


## A copy that has been saved to a file and loaded again.
static func reloaded(parent, original, file):
	for child in original.get_children():
		child.owner = original
	var scene = PackedScene.new()
	scene.pack(original)
	if ResourceSaver.save(scene, file) != OK:
		return null
	var copy = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	parent.add_child(copy)
	return copy


## Each bone is half a metre above its parent.
static func skeleton():
	var made = Skeleton3D.new()
	for bone in BONES.size():
		made.add_bone(BONES[bone])
		made.set_bone_parent(bone, BONE_PARENTS[bone])
		made.set_bone_rest(bone, Transform3D(Basis.IDENTITY, Vector3(0, 0.5, 0)))
	made.reset_bone_poses()
	return made


static func face():
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3.ZERO, Vector3.UP, Vector3.RIGHT])
	var mesh = ArrayMesh.new()
	mesh.add_blend_shape("smile")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [arrays])
	var made = MeshInstance3D.new()
	made.mesh = mesh
	return made


## As the engine reads it, with its AnimationPlayer stepped by hand.
static func gltf_scene(parent, file):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	state.handle_binary_image = GLTFState.HANDLE_BINARY_DISCARD_TEXTURES
	document.append_from_file(file, state)
	var scene = document.generate_scene(state, 30, false, false)
	var manual = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	scene.get_node("AnimationPlayer").callback_mode_process = manual
	parent.add_child(scene, true)
	return scene


## The farthest that a point 30 cm from any bone is from its twin in another scene.
static func skeleton_gap(first, second):
	var skeletons = [first, second].map(func(scene): return scene.find_children("", "Skeleton3D", true, false)[0])
	var gap = 0.0
	for bone in skeletons[0].get_bone_count():
		var poses = skeletons.map(func(found): return found.get_bone_global_pose(bone))
		for point in [Vector3(0.3, 0, 0), Vector3(0, 0.3, 0)]:
			gap = maxf(gap, (poses[0] * point).distance_to(poses[1] * point))
	return gap


## Stepped by hand, with the animations of the puppet's stock player.
static func tree(puppet, root):
	var made = AnimationTree.new()
	made.name = "Tree"
	made.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	made.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
	made.anim_player = "../Stock"
	made.advance_expression_base_node = ".."
	made.tree_root = root
	puppet.add_child(made)
	return made


static func clip_node(animation_name):
	var node = AnimationNodeAnimation.new()
	node.animation = animation_name
	return node


## One node, named "mix", with a clip on each of its inputs.
static func blend_tree(node, clips):
	var made = AnimationNodeBlendTree.new()
	made.add_node("mix", node)
	made.connect_node("output", 0, "mix")
	for port in clips.size():
		made.add_node("in%d" % port, clip_node(clips[port]) if clips[port] is String else clips[port])
		made.connect_node("mix", port, "in%d" % port)
	return made


## A state for each clip, and it starts in the first. `links` has the settings for each "from to".
static func machine(clips, links = {}):
	var made = AnimationNodeStateMachine.new()
	for clip in clips:
		made.add_node(clip, clip_node(clip))
	var all = links.merged({"Start " + clips[0]: {"advance_mode": 2}})
	for ends in all:
		var link = AnimationNodeStateMachineTransition.new()
		for setting in all[ends]:
			link.set(setting, all[ends][setting])
		made.add_transition(ends.get_slice(" ", 0), ends.get_slice(" ", 1), link)
	return made
