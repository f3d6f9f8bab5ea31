extends "res://support/suite.gd"
## Mistakes give an error that says what is wrong, change nothing, and never crash.


func test_wrong_arguments_change_nothing():
	var player = baked_puppet({"a": Make.ramp(9)}).player
	player.play("a")
	player.advance(2)
	var state = player.save_state()
	var mistakes = [
		["no baked animation named \"b\"", "play", "b"],
		["no baked animation named \"b\"", "queue", "b"],
		["holds nothing of \"a\"", "play_section", "a", 5, 2],
		["has no marker named \"m\"", "play_section_with_markers", "a", "m"],
		["advance by 0 to", "advance", -1],
		["the speed can be at most", "set_speed_scale", 1 << 60],
		["a blend time must be from 0", "set_blend_time", "a", "a", -1],
		["smooth_drawing", "set_callback_mode_process", 1],
		["load_state(): ", "load_state", PackedByteArray([1, 2, 3])],
		["load_state(): ", "load_state", state.slice(0, -1)],
		["no bone named \"tail\"", "add_mask", "m", {"tail": ONE}],
		["parameter", "set_parameter", "speed", 1],
		["call place_hit_shapes()", "raycast", Vector3.ZERO, Vector3.UP],
		["outside the history", "place_hit_shapes", Transform3D.IDENTITY, 50],
		["no library was given", "add_animation_library", "x", null],
		["no AnimationPlayer", "bake_from", null],
		["Cannot convert argument 1 from float to int", "advance", 0.016],
		["Cannot convert argument 1 from String to int", "seek", "3"],
		["Cannot convert argument 3 from float to int", "play", "a", -1, 2.0],
		["Cannot convert argument 1", "bake_from", self],
		["expected 1 argument", "advance"],
	]
	for mistake in mistakes:
		expect_error(mistake[0])
		player.callv(mistake[1], mistake.slice(2))
		same(player.save_state(), state, mistake[1])


func test_a_player_with_no_animations():
	var player = Make.manual_player()
	add_child(player)
	for call in [player.play.bind("a"), player.advance.bind(1), player.save_state]:
		expect_error("it has no baked animations")
		call.call()
	player.stop()
	player.pause()
	same([player.is_playing(), player.current_animation, player.get_queue().size()], [false, &"", 0])


func test_a_missing_node_is_named_once_and_the_other_tracks_play():
	var puppet = _busy_puppet()
	for part in ["Sprite", "Skeleton"]:
		puppet.get_node(part).free()
	expect_error("track \"Skeleton:\": there is no such node under")
	expect_error("track \"Sprite:position\": there is no such node under")
	expect_error("track \"Sprite:hide\": there is no such node under")
	_advance_singly(puppet.player, 12)
	same(puppet.number, 3.0)


func test_a_target_that_is_freed_in_play_and_then_replaced():
	var puppet = _busy_puppet()
	puppet.player.advance(3)
	puppet.get_node("Sprite").free()
	expect_error("track \"Sprite:position\": there is no such node")
	puppet.player.advance(1)
	var sprite = Sprite2D.new()
	sprite.name = "Sprite"
	puppet.add_child(sprite)
	puppet.player.clear_caches()
	puppet.player.advance(1)
	near(sprite.position, Vector2(5, 0))


func test_a_missing_root_property_or_method():
	var animation = Make.calls(Make.animation(9), {1: ["nothing"], 2: ["arm"]})
	Make.track(animation, "Sprite:nonsense", {0: 1.0})
	Make.track(animation, "Sprite:position", {0: Color.RED})
	var puppet = baked_puppet({"a": animation})
	for cause in ["no property \"nonsense\"", "of type Color", "nothing(): there is no such method", "takes 1 arguments, not 0"]:
		expect_error(cause)
	puppet.player.play("a")
	_advance_singly(puppet.player, 3)

	puppet = baked_puppet({"a": Make.ramp(9)})
	puppet.player.root_node = ^"../Nowhere"
	expect_error("root_node is \"../Nowhere\", and there is no such node")
	puppet.player.play("a")
	_advance_singly(puppet.player, 3)


func test_a_method_key_may_free_anything():
	for victim in ["Player", "Sprite", "Skeleton"]:
		var puppet = _busy_puppet()
		var doomed = puppet.get_node(victim)
		puppet.reaction = func(): doomed.free()
		if victim != "Player":
			expect_error("there is no such node")
		puppet.player.play("react")
		puppet.player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		await physics_frames(7)
		check(not is_instance_valid(doomed))
		puppet.free()


func test_a_method_key_may_take_away_the_animations_but_not_move_the_clock():
	var puppet = _busy_puppet()
	var player = puppet.player
	var state = player.save_state()
	for reaction in [player.step, player.advance.bind(1), player.load_state.bind(state)]:
		puppet.reaction = reaction
		expect_error("cannot move its clock")
		player.stop()
		player.play("react")
		player.advance(5)
		same(puppet.number, 5.0)
	puppet.reaction = func(): player.libraries = {}
	player.stop()
	player.play("react")
	expect_error("it has no baked animations")
	player.advance(5)


func test_a_controller_outlives_its_player():
	var player = _busy_puppet().player
	var layer = player.get_controller("layer")
	player.free()
	expect_error("it has no player")
	layer.play("a")


func test_libraries_of_the_wrong_kind():
	var player = _busy_puppet().player
	player.libraries = {"": AnimationLibrary.new()}
	check("is a AnimationLibrary, not a TactusLibrary" in player.get_bake_warnings()[0])
	var broken = TactusLibrary.new()
	broken.pack = "not a pack".to_utf8_buffer()
	player.libraries = {}
	expect_error("library \"broken\"")
	check(not player.add_animation_library("broken", broken))


## Every method of every class, with extreme values of the right types. Errors are muted, since
## most of these are mistakes. It passes by surviving, with a state that still loads.
func test_any_arguments_at_all():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	Engine.print_error_messages = false
	for game in 30:
		var puppet = _busy_puppet()
		puppet.reaction = func(): pass
		var objects = [puppet.player, puppet.player, puppet.player, puppet.player.get_controller("a")]
		objects += [TactusStateMachine.new(), TactusHitShape.new(), puppet.player.get_animation_library("")]
		for turn in 150:
			var object = objects[random.randi() % objects.size()]
			var methods = ClassDB.class_get_method_list(object.get_class(), true)
			var method = methods[random.randi() % methods.size()]
			# The first two write files and make cycles. The others leave nothing to play.
			var is_too_early = turn < 140 and method.name in ["set_libraries", "set_pack"]
			if method.name not in ["save_pack", "set_details"] and not is_too_early:
				object.callv(method.name, method.args.map(_extreme.bind(random, objects + [puppet.stock])))
		var state = puppet.player.save_state()
		var loads = state.is_empty() or puppet.player.load_state(state)
		puppet.free()
		Engine.print_error_messages = true
		check(loads, "game %d" % game)
		Engine.print_error_messages = false
	Engine.print_error_messages = true


func _extreme(parameter, random, objects):
	var choices = {
		TYPE_BOOL: [false, true],
		TYPE_INT: [0, 1, -1, 3, ONE, -ONE, 1 << 40, (1 << 63) - 1, -(1 << 63)],
		TYPE_FLOAT: [0.0, 0.5, -3.0, 1e30, INF, NAN],
		TYPE_STRING_NAME: ["", "a", "a", "react", "head", "*", "x/y", "\n\""],
		TYPE_NODE_PATH: [^"", ^"..", ^"../Stock", ^"Sprite:position", ^"/nowhere"],
		TYPE_VECTOR3: [Vector3.ZERO, Vector3.ONE, Vector3(INF, NAN, 1e30)],
		TYPE_QUATERNION: [Quaternion.IDENTITY, Quaternion(0, 0, 0, 0), Quaternion(NAN, 0, 0, 0)],
		TYPE_OBJECT: objects + [null],
		TYPE_DICTIONARY: [{}, {"head": ONE}, {"a": null}, {1: 2}, {"": objects[-2]}, {"m": objects[4]}],
		TYPE_ARRAY: [[], [null], [objects[5]], ["a", "a", -5], [{}], [{"name": 1, "speed": "x"}]],
		TYPE_PACKED_BYTE_ARRAY: [PackedByteArray(), objects[0].save_state()],
		TYPE_PACKED_STRING_ARRAY: [[], ["a"], [">"], ["a > 99999999999999999999"]],
		TYPE_NIL: [null, Vector3.UP, Transform3D(), Transform3D().scaled(Vector3.ZERO), PackedInt64Array([1 << 62, 0, 1])],
	}
	var values = choices.get(parameter.type, choices[TYPE_STRING_NAME])
	return values[random.randi() % values.size()]


func _advance_singly(player, ticks):
	for tick in ticks:
		player.advance(1)


## It is playing "a". "react" runs the puppet's reaction on its second tick.
func _busy_puppet():
	var animations = {"a": Make.ramp(9, Animation.LOOP_LINEAR), "react": Make.ramp(9)}
	for animation in animations.values():
		Make.track(animation, "Sprite:position", {0: Vector2.ZERO, 9: Vector2(9, 0)})
		Make.track(animation, "Skeleton:head", {0: Vector3.ZERO, 9: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	Make.calls(animations.a, {1: ["hide"]}, "Sprite")
	Make.calls(animations.react, {2: ["react"], 3: ["note"]})
	var puppet = baked_puppet(animations)
	puppet.player.play("a")
	return puppet
