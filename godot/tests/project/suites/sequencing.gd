extends "res://support/suite.gd"
## What follows what, and when: the queue, blend times, markers, autoplay, stepping and nesting.


func test_a_queued_animation_starts_in_the_tick_that_the_other_ends():
	var puppet = baked_puppet({"a": Make.ramp(3), "b": Make.ramp(4, 0, 100)})
	puppet.record_signals(puppet.player)
	puppet.player.queue("a")
	puppet.player.queue("b")
	same(puppet.player.get_queue(), PackedStringArray(["b"]))
	same(_numbers(puppet, 8), [1.0, 2.0, 100.0, 101.0, 102.0, 103.0, 104.0, 104.0])
	same(puppet.take_calls(), [
		"current_animation_changed a", "animation_started a", "animation_finished a",
		"current_animation_changed b", "animation_started b", "changed a b",
		"animation_finished b", "current_animation_changed ",
	])


func test_the_queue_gives_the_stock_players_signals_in_its_order():
	var animations = {"a": Make.ramp(3), "b": Make.ramp(4), "c": Make.ramp(2)}
	var theirs = Make.puppet(self, animations)
	theirs.stock.animation_set_next("b", "c")
	var ours = Make.puppet(self, animations)
	ours.player.bake_from(theirs.stock)
	ours.player.root_node = ^".."
	theirs.record_signals(theirs.stock)
	ours.record_signals(ours.player)
	for player in [theirs.stock, ours.player]:
		player.play("a")
		player.queue("b")
	for tick in 16:
		theirs.stock.advance(Make.seconds(1))
		ours.player.advance(1)
	check("changed b c" in theirs.calls)
	same(ours.calls, theirs.calls)


func test_clear_queue_and_play_forget_the_queue():
	var player = baked_puppet({"a": Make.ramp(3), "b": Make.ramp(4)}).player
	for forget in [player.clear_queue, player.play.bind("b"), player.pause, player.stop]:
		player.play("a")
		player.queue("a")
		forget.call()
		same(player.get_queue(), PackedStringArray(), forget.get_method())


func test_turning_round_at_the_edge_of_a_section_finishes_nothing():
	var puppet = baked_puppet({"a": Make.ramp(30), "b": Make.ramp(4)})
	puppet.player.animation_set_next("a", "b")
	puppet.player.play_section("a", 10, 20)
	puppet.player.step()
	puppet.record_signals(puppet.player)
	puppet.player.play_backwards("a")
	same(_numbers(puppet, 2), [9.0, 8.0])
	same([puppet.calls, puppet.player.get_queue()], [[], PackedStringArray(["b"])])


func test_a_play_from_animation_finished_replaces_the_queued_one():
	var puppet = baked_puppet({"a": Make.ramp(2), "b": Make.ramp(9), "c": Make.ramp(9)})
	puppet.player.play("a")
	puppet.player.queue("b")
	puppet.record_signals(puppet.player)
	puppet.player.animation_finished.connect(func(_animation): puppet.player.play("c"))
	puppet.player.advance(3)
	same(puppet.calls, ["animation_finished a", "current_animation_changed c", "animation_started c"])


func test_a_seek_outside_a_loop_wraps():
	var puppet = baked_puppet({"a": Make.ramp(30, Animation.LOOP_LINEAR)})
	puppet.player.play("a")
	for case in [[40, 10], [-5, 25]]:
		puppet.player.seek(case[0])
		same(puppet.player.current_animation_position, case[1])


func test_renaming_a_library():
	var player = baked_puppet({"old/a": Make.ramp(3)}).player
	player.rename_animation_library("old", "new")
	same(player.get_animation_list(), PackedStringArray(["new/a"]))


func test_next_animations_can_go_round():
	var puppet = baked_puppet({"a": Make.ramp(2), "b": Make.ramp(2, 0, 100)})
	puppet.player.animation_set_next("a", "b")
	puppet.player.animation_set_next("b", "a")
	same(puppet.player.animation_get_next("a"), "b")
	puppet.player.play("a")
	same(_numbers(puppet, 7), [1.0, 100.0, 101.0, 0.0, 1.0, 100.0, 101.0])


func test_blend_times_by_pair_wildcard_and_default():
	var puppet = baked_puppet({"a": _constant(0), "b": _constant(80), "c": _constant(80)})
	var player = puppet.player
	player.playback_default_blend_time = 8
	player.set_blend_time("a", "b", 2)
	for case in [["b", -1, 40.0], ["c", -1, 10.0], ["b", 4, 20.0], ["b", 0, 80.0]]:
		player.play("a", 0)
		player.advance(1)
		player.play(case[0], case[1])
		same(_numbers(puppet, 1), [case[2]], str(case))
	player.set_blend_time("*", "c", 5)
	player.play("a", 0)
	player.advance(1)
	player.play("c")
	near(_numbers(puppet, 1)[0], 16.0, 0.001)


func test_a_bake_copies_the_sources_settings_as_ticks():
	var puppet = Make.puppet(self, {"a": Make.ramp(3), "b": Make.ramp(4)})
	puppet.stock.set_blend_time("a", "b", 0.25)
	puppet.stock.playback_default_blend_time = 0.1
	puppet.stock.speed_scale = 1.5
	puppet.player.bake_from(puppet.stock)
	same(puppet.player.get_blend_time("a", "b"), 15)
	same(puppet.player.playback_default_blend_time, 6)
	same(puppet.player.speed_scale, ONE * 3 / 2)


func test_markers():
	var animation = Make.ramp(60)
	animation.add_marker("wind", Make.seconds(10))
	animation.add_marker("strike", Make.seconds(13))
	var puppet = baked_puppet({"a": animation})
	same(puppet.player.get_marker_names("a"), PackedStringArray(["wind", "strike"]))
	same(puppet.player.get_marker_tick("a", "strike"), 13)
	puppet.player.play_section_with_markers("a", "wind", "strike")
	check(puppet.player.has_section())
	same(_numbers(puppet, 4), [11.0, 12.0, 13.0, 13.0])
	puppet.player.play_section_with_markers_backwards("a", "wind", "strike")
	same(_numbers(puppet, 4), [12.0, 11.0, 10.0, 10.0])


func test_seeking_to_30_is_half_a_second():
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:number")
	animation.track_insert_key(0, 0.0, 0.0)
	animation.track_insert_key(0, 1.0, 1.0)
	var puppet = baked_puppet({"a": animation})
	puppet.player.play("a")
	puppet.player.seek(30, true)
	same(puppet.number, 0.5)
	same(puppet.player.current_animation_position, 30)


func test_autoplay_and_physics_stepping():
	var baked = baked_puppet({"a": Make.ramp(60, 0, 5)})
	var puppet = Puppet.new()
	var player = TactusPlayer.new()
	player.libraries = baked.player.libraries
	player.autoplay = "a"
	puppet.add_child(player)
	add_child(puppet)
	same(puppet.number, 5.0, "the first frame shows at once")
	await get_tree().physics_frame
	var first = player.current_animation_position
	await physics_frames(4)
	same(player.current_animation_position, first + 4)

	player.active = false
	await physics_frames(2)
	player.active = true
	get_tree().paused = true
	await physics_frames(2)
	get_tree().paused = false
	same(player.current_animation_position, first + 4)
	same(baked.player.get_tick(), 0, "a manual player")


func test_step_shows_the_first_frame_and_advance_moves_past_it():
	var puppet = baked_puppet({"a": Make.ramp(9, 0, 5)})
	puppet.player.play("a")
	puppet.player.step()
	same(puppet.number, 5.0)
	puppet.player.step()
	same(puppet.number, 6.0)
	puppet.player.advance(3)
	same(puppet.number, 9.0)


func test_reset_fills_missing_tracks_only_when_asked():
	var reset = Make.animation(0.06)
	Make.track(reset, ".:number", {0: -1.0})
	var other = Make.steps(Make.animation(5), ".:count", {0: 3})
	for resets in [false, true]:
		var animations = {"RESET": reset, "a": Make.ramp(5), "b": other}
		var theirs = Make.puppet(self, animations)
		var ours = Make.puppet(self, animations)
		theirs.stock.deterministic = resets
		ours.stock.deterministic = resets
		ours.player.bake_from(ours.stock)
		for animation in ["a", "b"]:
			theirs.stock.play(animation)
			theirs.stock.advance(Make.seconds(2))
			ours.player.play(animation)
			ours.player.advance(2)
		near(ours.number, -1.0 if resets else 2.0)
		near(ours.number, theirs.number)


func test_root_node():
	var first = baked_puppet({"a": Make.ramp(9)})
	var second = Make.puppet(self, {})
	first.player.play("a")
	first.player.advance(2)
	first.player.root_node = first.player.get_path_to(second)
	first.player.advance(1)
	same([first.number, second.number], [2.0, 3.0])


func test_an_animation_playback_track_matches_the_stock_player():
	var puppets = [_nesting_puppet(), _nesting_puppet()]
	same(puppets[1].player.bake_from(puppets[1].stock), PackedStringArray())
	puppets[0].stock.play("outer")
	puppets[1].player.play("outer")
	for tick in range(1, 20):
		# The stock child starts at its key, and runs by itself from the next step on.
		puppets[0].get_node("Prop/Child").advance(Make.seconds(1))
		puppets[0].stock.advance(Make.seconds(1))
		puppets[0].get_node("Prop/Child").advance(0)
		puppets[1].player.advance(1)
		near(puppets[1].get_node("Prop").position, puppets[0].get_node("Prop").position, 0.001, str(tick))
	check(puppets[0].get_node("Prop").position.x > 0)
	same(puppets[1].calls, ["inner", "inner"])
	same(puppets[1].calls, puppets[0].calls)


func test_a_nested_animation_is_rolled_back_with_its_parent():
	var puppet = _nesting_puppet()
	puppet.player.bake_from(puppet.stock)
	puppet.player.play("outer")
	puppet.player.advance(7)
	var state = puppet.player.save_state()
	puppet.player.advance(9)
	puppet.player.load_state(state)
	near(puppet.get_node("Prop").position.x, 3.0)


func _nesting_puppet():
	Engine.physics_ticks_per_second = 64
	var inner = Make.animation(8, Animation.LOOP_LINEAR)
	Make.track(inner, ".:position", {0: Vector3.ZERO, 8: Vector3(8, 0, 0)})
	Make.calls(inner, {2: ["note", "inner"]}, "..")
	var outer = Make.animation(30)
	Make.track(outer, "Prop/Child", {4: &"inner"}, Animation.TYPE_ANIMATION)
	var puppet = Make.puppet(self, {"outer": outer})
	var child = Make.stock_player({"inner": inner})
	child.name = "Child"
	puppet.get_node("Prop").add_child(child)
	return puppet


func _constant(value):
	var animation = Make.animation(60, Animation.LOOP_LINEAR)
	Make.track(animation, ".:number", {0: float(value)})
	return animation


func _numbers(puppet, ticks):
	var numbers = []
	for tick in ticks:
		puppet.player.advance(1)
		numbers.append(puppet.number)
	return numbers
