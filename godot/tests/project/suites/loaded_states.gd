extends "res://support/suite.gd"
## States that come from another player, and what a player keeps when its definitions change.

const RandomAnimation = preload("res://support/random_animation.gd")
const NetcodePlayer = preload("res://addons/tactus/rollback/rollback_netcode_player.gd")
const DeltaPlayer = preload("res://addons/tactus/rollback/delta_rollback_player.gd")
const NetfoxPlayer = preload("res://addons/tactus/rollback/netfox_player.gd")


func test_a_correction_takes_back_a_call_from_before_its_tick():
	var server = _fighter()
	var client = _fighter()
	server.player.play("hurt")
	client.player.play("kick")
	server.player.advance(10)
	client.player.advance(12)
	same(client.take_calls(), ["arm guard"])
	client.player.load_state(server.player.save_state())
	same(client.calls, [], "a load is silent")
	client.player.run_undos()
	same([client.calls, client.armed], [["disarm guard"], {}])


func test_a_saved_game_makes_the_calls_that_it_has_outstanding():
	var saver = _fighter()
	saver.player.advance(5000)
	saver.player.play("kick")
	saver.player.advance(10)
	for ticks in [0, 5010, 9000]:
		var loader = _fighter()
		loader.player.advance(ticks)
		for again in 2:
			loader.player.load_state(saver.player.save_state())
			loader.player.run_undos()
			same(loader.calls, ["arm guard"], str(ticks))
		loader.player.advance(20)
		same(loader.armed, {}, str(ticks))


## The client goes to its own states and the server's, earlier and later, and changes its definitions.
func test_the_outstanding_calls_are_always_those_of_the_state():
	for number in 12:
		var random = RandomAnimation.new(number)
		var peers = [_fighter(), _fighter()]
		peers[1].player.history_ticks = random.pick([0, 6, 256])
		var saved = []
		for turn in 120:
			var peer = random.pick(peers)
			match random.random.randi_range(0, 9):
				0, 1, 2:
					var controller = peer.player.get_controller(random.pick(["base", "arms"]))
					controller.play(random.pick(["kick", "hurt", "flurry"]))
				3:
					peer.player.history_ticks += 1
				4, 5 when saved:
					var chosen
					for load in random.random.randi_range(1, 2):
						chosen = random.pick(saved)
						peer.player.load_state(chosen.state)
					peer.player.run_undos()
					if not same(peer.armed, chosen.armed, "seed %d, turn %d" % [number, turn]):
						return
			peer.player.advance(random.random.randi_range(0, 7))
			check(peer.armed.values().all(func(count): return count > 0), str(peer.armed))
			saved.append({"state": peer.player.save_state(), "armed": peer.armed.duplicate()})
		for peer in peers:
			peer.player.stop()
			peer.player.get_controller("arms").stop()
			same(peer.armed, {})
			peer.free()


func test_adding_a_definition_keeps_the_history():
	var machine = TactusStateMachine.new()
	machine.add_state("only", "hurt")
	var changes = [
		func(player): player.add_mask("upper", {"chest": ONE}),
		func(player): player.add_state_machine("legs", machine),
		func(player): player.add_animation_library("a", player.get_animation_library("")),
		func(player): player.set_animation_loop_mode("hurt", Animation.LOOP_LINEAR),
	]
	for change in changes:
		var puppet = _fighter()
		var player = puppet.player
		player.play("hurt")
		player.advance(8)
		var head = puppet.get_node("Skeleton").get_bone_global_pose(2).origin
		player.advance(1)
		var early = player.save_state()
		player.play("kick")
		player.advance(8)
		change.call(player)
		player.step()
		check(player.place_hit_shapes(Transform3D(), 10))
		near(player.get_placed_hit_shapes()[0].position, head, 0.001)
		same(puppet.take_calls(), ["arm guard"])

		# Going back to before the change is a rollback like any other.
		puppet.reaction = func(): puppet.note(player.is_replaying())
		player.load_state(early)
		player.play("react")
		player.advance(3)
		same(puppet.take_calls(), ["disarm guard", true])


func test_a_reset_key_with_no_call_to_take_back_is_skipped():
	var starts = [
		func(player): player.play_backwards("kick"),
		func(player): player.play_section("kick", 10, 25),
	]
	for start in starts:
		var peers = [_fighter(), _fighter()]
		start.call(peers[0].player)
		peers[0].player.advance(14)
		peers[1].player.load_state(peers[0].player.save_state())
		peers[1].player.run_undos()
		same([peers[0].calls, peers[1].calls], [[], []])


func test_autoplay_leaves_a_state_that_was_loaded_first():
	var peers = [_fighter(), _fighter()]
	peers[0].player.play("kick")
	peers[0].player.advance(10)
	var player = peers[1].player
	remove_child(peers[1])
	player.request_ready()
	player.autoplay = "hurt"
	player.load_state(peers[0].player.save_state())
	add_child(peers[1])
	player.run_undos()
	same([player.current_animation, peers[1].armed], [&"kick", {"guard": 1}])


## It has finished, is fading out or is playing. What a removed walk has covered still counts.
func test_removing_a_library_stops_only_its_own_animations():
	for blend in [0, 20, -1]:
		var lunge = Make.calls(Make.ramp(30), {2: ["arm", "sword"]})
		Make.track(lunge, "Sprite:position", {0: Vector2.ZERO, 30: Vector2(30, 0)})
		var puppet = Make.puppet(self, {"idle": Make.animation(90), "sword/lunge": lunge})
		puppet.stock.root_motion_track = "Sprite"
		var player = puppet.player
		player.bake_from(puppet.stock)
		player.get_controller("face").play("idle")
		player.play("sword/lunge")
		player.advance(10)
		if blend >= 0:
			player.play("idle", blend)
		player.advance(5)
		var saved = player.save_state()
		var walked = player.get_root_motion_position_accumulator_2d()
		player.remove_animation_library("sword")
		player.advance(5)
		same([player.get_tick(), player.current_animation], [20, &"idle" if blend >= 0 else &""], str(blend))
		same([player.get_controller("face").animation, puppet.armed], [&"idle", {}], str(blend))
		same(player.get_root_motion_position_accumulator_2d(), walked, str(blend))
		if blend == 0:
			check(player.load_state(saved), "a saved game needs only what it is playing")


func test_a_new_bake_takes_back_a_call_whose_key_has_gone():
	var puppet = _fighter()
	puppet.player.play("kick")
	puppet.player.advance(10)
	puppet.stock.get_animation("kick").remove_track(1)
	puppet.player.bake_from(puppet.stock)
	puppet.player.step()
	same([puppet.armed, puppet.player.current_animation_position], [{}, 11])


func test_another_bake_or_setting_is_named_once():
	var machine = TactusStateMachine.new()
	machine.add_state("only", "hurt")
	var rebake = func(puppet, names):
		for title in names:
			puppet.stock.get_animation(title).length += 0.1
		puppet.player.bake_from(puppet.stock)
	var cases = {
		'libraries (the bake of animation "kick")': rebake.bind(["kick"]),
		"in libraries.": rebake.bind(["kick", "hurt"]),
		'masks (mask "upper")': func(puppet): puppet.player.add_mask("upper", {"head": ONE}),
		'state machine "legs"': func(puppet): puppet.player.add_state_machine("legs", machine),
		'loop mode of "hurt"': func(puppet): puppet.player.set_animation_loop_mode("hurt", 1),
		'blend from "kick" to "hurt"': func(puppet): puppet.player.set_blend_time("kick", "hurt", 3),
		"playback_default_blend_time": func(puppet): puppet.player.playback_default_blend_time = 2,
		'what follows "kick"': func(puppet): puppet.player.animation_set_next("kick", "hurt"),
		"reset_missing_tracks": func(puppet): puppet.player.reset_missing_tracks = true,
	}
	var state = _fighter().player.save_state()
	for text in cases:
		var puppet = _fighter()
		cases[text].call(puppet)
		check(text.trim_suffix(".") in puppet.player.compare_state(state), puppet.player.compare_state(state))
		expect_error(text)
		check(puppet.player.load_state(state) and puppet.player.load_state(state))


func test_a_setting_that_only_the_other_player_has_is_named_by_its_property():
	var other = _fighter()
	other.player.add_mask("upper", {"head": ONE})
	other.player.set_blend_time("kick", "hurt", 3)
	expect_error("in masks and blend_times")
	_fighter().player.load_state(other.player.save_state())


func test_each_adapter_names_another_setting():
	for adapter in [NetcodePlayer, DeltaPlayer, NetfoxPlayer]:
		var players = [_fighter(adapter.new()).player, _fighter(adapter.new()).player]
		players[1].set_blend_time("kick", "hurt", 3)
		expect_error('the blend from "kick" to "hurt"')
		if adapter == NetfoxPlayer:
			players[1].state = players[0].state
		else:
			players[1]._load_state(players[0]._save_state())


func test_float_noise_in_a_captured_value_splits_nothing():
	var animation = Make.animation(60)
	var track = Make.track(animation, ".:number", {30: 10.0})
	animation.value_track_set_update_mode(track, Animation.UPDATE_CAPTURE)
	var peers = []
	for start in [4.0, 4.00002]:
		var puppet = baked_puppet({"a": animation, "other": Make.animation(9)})
		puppet.number = start
		puppet.player.play("a")
		puppet.player.advance(5)
		near(puppet.number, 5.0)
		peers.append(puppet.player)
	same(peers[0].save_state(), peers[1].save_state())
	same(peers[0].get_property_fixed(".:number"), peers[1].get_property_fixed(".:number"))

	# The scene keeps its capture through a rollback, and when another animation cuts it short.
	var state = peers[0].save_state()
	peers[0].advance(40)
	peers[0].load_state(state)
	near(peers[0].get_parent().number, 5.0)
	peers[0].play("other")
	peers[0].advance(3)
	near(peers[0].get_parent().number, 5.0)


func _fighter(player = null):
	var hurt = Make.animation(30)
	Make.track(hurt, "Skeleton:hips", {0: Quaternion(), 30: Quaternion(Vector3.BACK, 2)}, Animation.TYPE_ROTATION_3D)
	var flurry = {0: ["arm", "left"], 3: ["arm", "guard"], 5: ["arm_reset", "guard"]}
	var puppet = Make.puppet(self, {
		"hurt": hurt,
		"kick": Make.calls(Make.ramp(30), {4: ["arm", "guard"], 20: ["arm_reset", "guard"]}),
		"flurry": Make.calls(Make.animation(8, Animation.LOOP_LINEAR), flurry),
		"react": Make.calls(Make.animation(9), {1: ["react"]}),
	})
	if player != null:
		puppet.add_child(player)
		puppet.player = player
	puppet.player.bake_from(puppet.stock)
	var shape = TactusHitShape.new()
	shape.bone = "head"
	puppet.player.hit_shapes = [shape]
	return puppet
