extends "res://support/network_suite.gd"
## A player that stands in for an AnimationTree: its properties, its bake, and its state.

const RandomTree = preload("res://support/random_tree.gd")
const TreePair = preload("res://support/tree_pair.gd")
const ADAPTERS = "res://addons/tactus/rollback/"
const FIRE = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE


class ScriptedNode:
	extends AnimationNodeBlend2


func test_properties_keep_their_types_and_survive_a_saved_scene():
	var puppet = _puppet(_fighter())
	var player = puppet.player
	player["parameters/in0/blend_position"] = 1
	same(player.get("parameters/in0/blend_position"), 1.0)
	player.set("parameters/mix/active", true)
	same(player.get("parameters/mix/active"), false, "it is read-only")
	same(player.get("parameters/nothing"), null)
	expect_error("takes a float, and not a Vector2")
	player.set("parameters/in0/blend_position", Vector2.ONE)
	expect_error("finite")
	player.set("parameters/in0/blend_position", NAN)

	var copy = Make.reloaded(self, puppet, "user://tree.tscn")
	copy.get_node("Player").advance(3)
	same(copy.number, 102.0)
	same(copy.get_node("Player").parameter_values, {&"parameters/in0/blend_position": 1.0})


func test_a_weight_that_a_script_eases_gets_there():
	var player = _puppet(_fighter()).player
	for target in [1.0, 0.0]:
		for tick in 300:
			player.set("parameters/in0/blend_position", lerpf(player.get("parameters/in0/blend_position"), target, 0.05))
		check(is_equal_approx(player.get("parameters/in0/blend_position"), target))


func test_a_turned_stick_keeps_the_engines_points_playing():
	var space = AnimationNodeBlendSpace2D.new()
	for way in [Vector2.ZERO, Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		space.add_blend_point(Make.clip_node("run" if way.y else "walk"), way)
	var puppets = [_puppet(space), _puppet(space)]
	var pair = TreePair.new(puppets[0].get_node("Tree"), puppets[1].player, 0)
	for way in 64:
		pair.set_both("parameters/blend_position", Vector2(0, 1.0 if way < 32 else 0.6).rotated((way % 32 - 16) * PI / 16))
		for tick in 3:
			pair.step()
			near(puppets[1].number, puppets[0].number, 0.02, str(way))
	same(puppets[1].calls, puppets[0].calls)


func test_values_on_a_point_or_nearly_whole_keep_the_engines_clips_playing():
	var space = AnimationNodeBlendSpace1D.new()
	for point in [["walk", 0], ["run", 0.3], ["walk", 0.7], ["run", 1]]:
		space.add_blend_point(Make.clip_node(point[0]), point[1])
	var root = Make.blend_tree(AnimationNodeBlend2.new(), [space, "run"])
	var puppets = [_puppet(root), _puppet(root)]
	var pair = TreePair.new(puppets[0].get_node("Tree"), puppets[1].player, 0)
	for tick in 400:
		var eased = pow(0.85, tick % 100)
		pair.set_both("parameters/mix/blend_amount", eased if tick % 200 < 100 else 1 - eased)
		pair.set_both("parameters/in0/blend_position", [0.3, 1.0, 0.7, 0.1][tick / 13 % 4])
		pair.step()
		near(puppets[1].number, puppets[0].number, 0.02, str(tick))


func test_baking_in_a_game_turns_the_tree_off_and_keeps_the_players_values():
	var puppet = _puppet(_fighter())
	var tree = puppet.get_node("Tree")
	check(tree.active, "one that is stepped by hand is left alone")
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
	puppet.player.set("parameters/in0/blend_position", 0.5)
	tree.tree_root.get_node("mix").fadein_time = 0.3
	puppet.player.bake_from(tree)
	same([tree.active, puppet.player.get("parameters/in0/blend_position")], [false, 0.5])


func test_signals_and_times_are_the_engines():
	var links = {"walk jab": {"xfade_time": 0.1}, "jab walk": {"advance_mode": 2, "switch_mode": 2}}
	var puppet = _puppet(Make.machine(["walk", "jab"], links))
	var heard = [[], []]
	var pair = TreePair.new(puppet.get_node("Tree"), puppet.player, 0)
	var playbacks = [pair.tree.get("parameters/playback"), pair.player.get("parameters/playback")]
	for side in 2:
		for event in ["state_started", "state_finished"]:
			playbacks[side].connect(event, func(state): heard[side].append([event, state]))
		for event in ["animation_started", "animation_finished"]:
			[pair.tree, pair.player][side].connect(event, func(clip): heard[side].append([event, clip]))
	for tick in 30:
		for playback in playbacks if tick == 4 else []:
			playback.travel("jab")
		pair.step()
		await get_tree().process_frame
		for getter in ["current_play_position", "current_length", "fading_position", "fading_length"]:
			near(playbacks[1].call("get_" + getter), playbacks[0].call("get_" + getter), 0.0001, "%s %d" % [getter, tick])
		for side in 2:
			heard[side].sort()
		same(heard[1], heard[0], str(tick))
	same(heard[1].size(), 9)
	expect_error('no state named "fly"')
	playbacks[1].travel("fly")


func test_sprites_change_on_the_engines_ticks():
	var clips = {}
	var space = AnimationNodeBlendSpace2D.new()
	space.blend_mode = AnimationNodeBlendSpace2D.BLEND_MODE_DISCRETE
	for way in [Vector2.UP, Vector2.DOWN, Vector2.LEFT]:
		var first = 10 * clips.size()
		var title = "way%d" % first
		clips[title] = Make.steps(Make.animation(24, Animation.LOOP_LINEAR), ".:count", {0: first, 6: first + 1, 18: first + 2})
		Make.steps(clips[title], "Sprite:flip_h", {0: way == Vector2.LEFT})
		Make.track(clips[title], "Sprite:modulate", {0: Color(way.abs().x, 1, 1), 12: Color.WHITE})
		space.add_blend_point(Make.clip_node(title), way)
	for mode in 3:
		var puppets = [Make.puppet(self, clips), Make.puppet(self, clips)]
		# In its other modes, the engine shows the old clip's frame until the new one reaches a key.
		Make.tree(puppets[0], space)
		Make.tree(puppets[1], space).callback_mode_discrete = mode
		same(puppets[1].player.bake_from(puppets[1].get_node("Tree")), PackedStringArray())
		var pair = TreePair.new(puppets[0].get_node("Tree"), puppets[1].player, mode)
		for tick in 200:
			pair.steer()
			pair.step()
			for path in [".:count", "Sprite:flip_h", "Sprite:modulate"]:
				var values = puppets.map(func(puppet): return puppet.get_node(path).get(path.get_slice(":", 1)))
				near(values[1], values[0], 0.001, "%s at %d in mode %d" % [path, tick, mode])


func test_expressions_run_on_the_base_node_only_when_they_are_tested():
	var links = {"walk run": {"advance_mode": 2, "advance_expression": "react() or text == 'go'"}, "run walk": {"advance_mode": 2, "advance_expression": "count"}}
	var puppet = _puppet(Make.machine(["walk", "run"], links))
	puppet.reaction = puppet.note.bind("asked")
	puppet.player.advance(2)
	same(puppet.take_calls(), ["asked", "asked"])
	puppet.text = "go"
	puppet.player.advance(4)
	same([puppet.player.get("parameters/playback").get_current_node(), puppet.calls], [&"run", ["asked", "step"]])


func test_phase_sync_is_one_switch():
	var root = _fighter()
	root.get_node("in0").set_meta("phase_sync", true)
	var puppet = _puppet(root)
	puppet.player.set("parameters/in0/blend_position", 0.5)
	puppet.player.advance(1 + 4 * 30)
	same(puppet.calls, ["step", "step", "step", "step"])
	puppet.player.advance(7)
	var positions = [0, 1].map(func(point): return puppet.player.get("parameters/in0/%d/current_position" % point) * 60)
	near(fposmod(positions[0] - 10, 40) / 40, fposmod(positions[1] - 2, 20) / 20, 0.001, "by their markers")


func test_random_restarts_follow_the_nodes_path():
	var root = _fighter()
	root.get_node("mix").autorestart = true
	root.get_node("mix").autorestart_random_delay = 1
	var restarts = []
	for title in ["One", "Two", "One"]:
		var puppet = _puppet(root)
		puppet.name = title
		var ticks = []
		puppet.player.animation_started.connect(func(_clip): ticks.append(puppet.player.get_tick()))
		puppet.player.set("parameters/mix/request", FIRE)
		puppet.player.advance(600)
		restarts.append(ticks)
		puppet.free()
	check(restarts[0] == restarts[2] and restarts[0] != restarts[1] and restarts[0].size() > 3, str(restarts))


func test_a_node_that_cannot_be_baked_is_named():
	var puppet = _puppet(_fighter())
	var before = puppet.player.libraries
	var faults = {
		'"parameters/in0/mix" has a script': Make.blend_tree(AnimationNodeTimeScale.new(), [Make.blend_tree(ScriptedNode.new(), ["walk", "run"])]),
		'"parameters/in0": there is no animation named "fly"': Make.blend_tree(AnimationNodeTimeScale.new(), ["fly"]),
		'"parameters/mix/input 1": nothing is connected': Make.blend_tree(AnimationNodeBlend2.new(), ["walk"]),
		"has no tree_root": null,
	}
	for message in faults:
		puppet.get_node("Tree").tree_root = faults[message]
		expect_error(message)
		check(message in puppet.player.bake_from(puppet.get_node("Tree"))[0])
	same(puppet.player.libraries, before)


func test_a_state_with_no_animation_freezes_the_pose_as_in_the_engine():
	var puppet = Make.puppet(self, _clips())
	expect_error('"parameters/fly": there is no animation')
	puppet.player.bake_from(Make.tree(puppet, Make.machine(["walk", "fly"], {"walk fly": {}, "fly walk": {}})))
	var numbers = []
	for state in ["walk", "fly", "walk"]:
		puppet.player.get("parameters/playback").travel(state)
		puppet.player.advance(5)
		numbers.append(puppet.number)
	same(numbers.slice(0, 2), [4.0, 4.0])
	check(numbers[2] < 4)


func test_a_saved_transition_with_no_input_chosen_waits_for_a_request():
	var transition = AnimationNodeTransition.new()
	transition.input_count = 2
	var made = Make.blend_tree(transition, ["walk", "run"])
	made.add_node("spare", AnimationNodeBlend2.new())
	ResourceSaver.save(made, "user://transition.tres")
	var root = load("user://transition.tres")
	var puppets = [_puppet(root), _puppet(root)]
	var pair = TreePair.new(puppets[0].get_node("Tree"), puppets[1].player, 0)
	same(TreePair.parameters_of(pair.player).size(), TreePair.parameters_of(pair.tree).size())
	for tick in 10:
		if tick == 5:
			same(pair.player.get("parameters/mix/current_index"), -1)
			pair.set_both("parameters/mix/transition_request", "state_1")
		pair.step()
		same(pair.first_difference(), "")
		near(puppets[1].number, puppets[0].number, 0.002, str(tick))


func test_an_edited_tree_is_stale_and_its_values_are_not():
	var puppet = _puppet(_fighter())
	var tree = puppet.get_node("Tree")
	puppet.player.animation_source_node = "../Tree"
	tree.set("parameters/in0/blend_position", 0.7)
	same(puppet.player.get_stale_animations(), PackedStringArray())
	tree.tree_root.get_node("mix").fadein_time = 0.3
	same(puppet.player.get_stale_animations(), PackedStringArray(["[tree]"]))
	puppet.player.bake_from(tree)
	same(puppet.player.get_bake_warnings(), PackedStringArray())
	puppet.player.bake_from(puppet.stock)
	same(puppet.player.get("parameters/mix/active"), null)


func test_in_a_game_the_source_is_turned_off_and_a_clip_can_interrupt_the_tree():
	var original = _puppet(_fighter())
	original.get_node("Tree").callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	original.player.animation_source_node = "../Tree"
	var puppet = Make.reloaded(self, original, "user://source.tscn")
	var player = puppet.get_node("Player")
	check(not puppet.get_node("Tree").active)
	player.advance(9)
	player.play("run")
	player.advance(1)
	same(puppet.number, 101.0)
	player.play("[tree]")
	player.advance(3)
	same(puppet.number, 2.0)
	player.active = false
	player.active = true
	player.step()
	same(puppet.number, 0.0)


func test_each_adapter_replays_a_random_tree_to_the_same_state():
	var made = RandomTree.new(3)
	var root = made.root(3)
	for adapter in ["rollback_netcode_player", "delta_rollback_player", "netfox_player"]:
		var puppet = Make.puppet(self, made.animations)
		var player = load(ADAPTERS + adapter + ".gd").new()
		puppet.add_child(player)
		player.bake_from(Make.tree(puppet, root))
		var is_netfox = adapter == "netfox_player"
		var outcomes = []
		player.advance(10)
		var first = player.state if is_netfox else player._save_state()
		for attempt in [1, 2, 1]:
			if is_netfox:
				player.state = first
			else:
				player._load_state(first)
			var pair = TreePair.new(puppet.get_node("Tree"), player, attempt)
			for tick in 60:
				pair.steer()
				puppet.count = tick / 7
				player.callv("_rollback_tick" if is_netfox else "_network_postprocess", [1.0 / 60, tick, true] if is_netfox else [{}])
			outcomes.append([player.save_state(), puppet.get_node("Skeleton").get_bone_global_pose(2)])
		check(outcomes[0] == outcomes[2] and outcomes[0] != outcomes[1], adapter)


func test_a_client_follows_the_tree_and_its_owner_predicts_it():
	set_list("predicted_controllers", ["base"])
	set_list("predicted_inputs", ["parameters/in0/blend_position", "parameters/mix/request"])
	var sides = add_branches(5)
	var root = _fighter()
	root.disconnect_node("output", 0)
	root.add_node("stance", Make.machine(["walk", "run"], {"walk run": {"advance_mode": 2, "advance_expression": "flag"}}))
	root.add_node("top", AnimationNodeAdd2.new())
	for link in [["top", 0, "mix"], ["top", 1, "stance"], ["output", 0, "top"]]:
		root.callv("connect_node", link)
	var puppets = sides.map(func(side): return _puppet(root, side))
	var syncs = puppets.map(add_sync)
	await until(syncs[1].is_following)
	for sync in syncs:
		sync.set_multiplayer_authority(sides[1].multiplayer.get_unique_id())
	await physics_frames(40)

	puppets[0].flag = true
	puppets[1].player.set("parameters/in0/blend_position", 1)
	puppets[1].player.set("parameters/mix/request", FIRE)
	await physics_frames(3)
	same(puppets.map(func(puppet): return puppet.player.get("parameters/mix/active")), [false, true])
	await physics_frames(60)
	for puppet in puppets:
		same(puppet.calls.count("hit"), 1)
		same(puppet.player.get("parameters/stance/playback").get_current_node(), &"run")
		check(puppet.number >= 100 and puppet.number <= 120, str(puppet.number))


func test_the_pack_plays_to_the_same_bits_in_cpp():
	var clips = _clips()
	for title in clips:
		var stride = {0: Vector3.ZERO, clips[title].length * 60: Vector3(0.3, title.length(), 1.7)}
		Make.track(clips[title], "Skeleton:hips", stride, Animation.TYPE_POSITION_3D)
	var puppet = Make.puppet(self, clips)
	var tree = Make.tree(puppet, _fighter())
	tree.root_motion_track = ^"Skeleton:hips"
	tree.tree_root.get_node("mix").fadein_time = 0.1
	var player = puppet.player
	player.bake_from(tree)
	player.get_animation_library("").save_pack("user://tree.tactus")
	var script = FileAccess.open("user://tree.txt", FileAccess.WRITE)
	script.store_string("0 play base [tree] start=1\n0 set parameters/in0/blend_position 0.25\n9 request parameters/mix fire\n")
	script.close()
	var files = ["user://tree.tactus", "user://tree.txt"].map(ProjectSettings.globalize_path)
	var output = []
	OS.execute(OS.get_environment("TACTUS_PROGRAMS") + "/tactus", ["play"] + files + ["--until", "30", "--json"], output)
	var ticks = JSON.parse_string(output[0]).ticks
	player.set("parameters/in0/blend_position", 0.25)
	var total = [0, 0, 0]
	for tick in range(1, 31):
		player.step()
		if tick == 9:
			player.set("parameters/mix/request", FIRE)
		for axis in 3:
			total[axis] += player.get_root_motion_position_fixed()[axis]
		var moved = ticks[tick].get("motion", {"position": [0, 0, 0]}).position
		same(total, moved.map(func(axis): return roundi(axis * ONE)), str(tick))
	check(total[1] > 2 * ONE)


## "walk" and "run" loop, with a footstep and its marker. "jab" does not.
func _clips():
	var clips = {"jab": Make.calls(Make.ramp(12, Animation.LOOP_NONE, 200), {6: ["note", "hit"]})}
	for gait in [["walk", 40, 0, 10], ["run", 20, 100, 2]]:
		clips[gait[0]] = Make.calls(Make.ramp(gait[1], Animation.LOOP_LINEAR, gait[2]), {gait[3]: ["note", "step"]})
		clips[gait[0]].add_marker("left", Make.seconds(gait[3]))
	return clips


## A one-shot, "mix", over a blend space, "in0".
func _fighter():
	var space = AnimationNodeBlendSpace1D.new()
	space.add_blend_point(Make.clip_node("walk"), 0)
	space.add_blend_point(Make.clip_node("run"), 1)
	return Make.blend_tree(AnimationNodeOneShot.new(), [space, "jab"])


func _puppet(root, parent = self):
	var puppet = Make.puppet(parent, _clips())
	var tree = Make.tree(puppet, root)
	same(puppet.player.bake_from(tree), PackedStringArray())
	return puppet
