extends "res://support/suite.gd"
## Controllers, masks, state machines, hit shapes, level of detail and smooth drawing.


func test_a_layer_covers_the_base_by_its_weight_and_mask():
	var puppet = baked_puppet({"left": _lean(-0.4), "right": _lean(0.8)})
	puppet.player.add_mask("upper", {"chest": ONE})
	var upper = puppet.player.get_controller("upper")
	upper.configure("upper")
	puppet.player.play("left")
	upper.play("right")
	puppet.player.advance(1)
	near(_angles(puppet), Vector2(-0.4, 0.8), 0.001)
	upper.weight = ONE / 2
	puppet.player.advance(1)
	near(_angles(puppet), Vector2(-0.4, 0.2), 0.001)
	upper.stop()
	puppet.player.advance(1)
	near(_angles(puppet), Vector2(-0.4, -0.4), 0.001)


## A scene that is saved as text has its dictionaries sorted.
func test_a_mask_does_not_depend_on_its_order():
	var puppet = baked_puppet({"left": _lean(-0.4), "right": _lean(0.8)})
	var top = puppet.get_node("Skeleton").get_bone_name(0)
	for weights in [{top: ONE, "chest": 0}, {"chest": 0, top: ONE}]:
		puppet.player.add_mask("lower", weights)
		puppet.player.get_controller("legs").configure("lower")
		puppet.player.play("left")
		puppet.player.get_controller("legs").play("right")
		puppet.player.advance(1)
		near(_angles(puppet), Vector2(0.8, -0.4), 0.001)


func test_a_declared_controller_needs_no_configuring():
	var puppet = baked_puppet({"left": _lean(-0.4), "right": _lean(0.9)})
	puppet.player.add_mask("upper", {"chest": ONE})
	puppet.player.controllers = {"arms": {"mask": "upper", "mixing": TactusController.MIXING_ADD}, "lost": {"mask": "tail"}}
	puppet.player.play("left")
	puppet.player.get_controller("arms").play("right")
	puppet.player.advance(1)
	near(_angles(puppet), Vector2(-0.4, 0.5), 0.001)
	check('Controller "lost" has the mask "tail"' in puppet.player.get_bake_warnings()[0])
	expect_error('controller "lost"')
	puppet.player.get_controller("lost").play("right")


func test_an_additive_layer():
	var puppet = baked_puppet({"left": _lean(-0.4), "right": _lean(0.9)})
	var extra = puppet.player.get_controller("extra")
	extra.configure("", TactusController.MIXING_ADD)
	puppet.player.play("left")
	extra.play("right")
	puppet.player.advance(1)
	near(_angles(puppet), Vector2(0.5, 0.5), 0.001)


func test_play_once_fades_in_and_back_out():
	var puppet = baked_puppet({"idle": _hold(0, 60), "wave": _hold(8, 4)})
	puppet.player.controller_finished.connect(puppet.note)
	puppet.player.play("idle")
	puppet.player.get_controller("arm").play_once("wave", 2, 2)
	var numbers = []
	for tick in 8:
		puppet.player.step()
		numbers.append(puppet.number)
	same(numbers, [0.0, 4.0, 8.0, 8.0, 8.0, 4.0, 0.0, 0.0])
	same(puppet.calls, [[&"arm", &"wave"]])


func test_a_state_machine_runs_and_rolls_back():
	var puppet = baked_puppet({"idle": _hold(1, 60), "run": _hold(2, 60), "jump": _hold(3, 3)})
	var player = puppet.player
	var machine = TactusStateMachine.new()
	machine.add_parameter("speed")
	machine.add_parameter("jump", 0, true)
	for state in ["idle", "run", "jump"]:
		machine.add_state(state, state)
	machine.add_transition("idle", "run", ["speed > 32768"])
	machine.add_transition("*", "jump", ["jump"])
	machine.add_transition("jump", "idle", [], 0, 0, true)
	player.add_state_machine("moves", machine)
	player.state_entered.connect(func(_controller, state): puppet.note(str(state)))
	var base = player.get_controller("base")
	base.run_state_machine("moves")
	player.advance(2)
	var idling = player.save_state()

	player.set_parameter("speed", ONE)
	player.advance(1)
	same([base.state, puppet.number], [&"run", 2.0])
	player.set_parameter("jump", 1)
	player.advance(8)
	same(puppet.calls, ["idle", "run", "jump", "idle", "run"])
	same(player.get_parameter("jump"), 0)

	player.load_state(idling)
	same([base.state, puppet.number, player.get_parameter("speed")], [&"idle", 1.0, 0])


func test_hit_shapes_are_where_the_engine_puts_their_bones():
	var puppet = _swayer()
	var placement = Transform3D(Basis(Vector3.UP, 0.7), Vector3(3, 0, -2))
	var places = []
	for tick in 10:
		puppet.player.advance(1)
		places.append(placement * puppet.get_node("Skeleton").get_bone_global_pose(2).origin)
	check(places[9].distance_to(places[3]) > 0.3, "the head has moved out of its sphere")

	for ticks_ago in [0, 6]:
		var head = places[9 - ticks_ago]
		check(puppet.player.place_hit_shapes(placement, ticks_ago))
		near(puppet.player.get_placed_hit_shapes()[0].position, head, 0.001)
		var hit = puppet.player.raycast(head + Vector3(0, 2, 0), Vector3.DOWN)
		same([hit.shape, hit.bone], [0, &"head"])
		near(hit.distance / float(ONE), 1.9, 0.001)
		same(puppet.player.overlap_sphere(head, ONE / 100), PackedInt64Array([0]))
		same(puppet.player.overlap_sphere(places[3 + ticks_ago], ONE / 100), PackedInt64Array())
	same(puppet.player.raycast(Vector3(50, 0, 0), Vector3.UP), {})


func test_two_players_shapes_overlap_in_fixed_point():
	var players = [_swayer().player, _swayer().player]
	players[0].place_hit_shapes()
	for case in [[0.19, [0]], [0.21, []]]:
		players[1].place_hit_shapes(PackedInt64Array([0, 0, int(case[0] * ONE), 0, 0, 0, ONE, ONE]))
		same(players[0].overlap_player(players[1]), PackedInt64Array(case[1]))


func test_level_of_detail_puts_off_only_bones():
	var near_one = _swayer()
	var far_one = _swayer()
	far_one.player.lod_bands = {5.0: 2, 20.0: 4}
	for case in [[30.0, 3], [10.0, 6], [0.0, 12]]:
		far_one.player.lod_distance = case[0]
		near_one.player.advance(1)
		far_one.player.advance(1)
		var poses = 0
		for tick in 12:
			near_one.player.advance(1)
			far_one.player.advance(1)
			poses += int(_angles(far_one) == _angles(near_one))
			same(far_one.number, near_one.number)
		same(poses, case[1])
	same(far_one.player.get_checksum(), near_one.player.get_checksum())


func test_level_of_detail_goes_by_the_camera_unless_it_is_given_a_distance():
	var puppet = _swayer()
	var body = Node3D.new()
	add_child(body)
	puppet.get_node("Skeleton").reparent(body)
	puppet.player.root_node = puppet.player.get_path_to(body)
	puppet.player.lod_bands = {20.0: 1000}
	expect_error("has no property \"number\"")
	var camera = Camera3D.new()
	add_child(camera)
	for case in [[10.0, 8], [30.0, 1]]:
		camera.position.z = case[0]
		var poses = {}
		for tick in 8:
			puppet.player.advance(1)
			poses[body.get_node("Skeleton").get_bone_pose(0)] = true
		near(poses.size(), case[1], 1)


func test_drawing_between_ticks_is_put_back_and_changes_no_state():
	var puppet = _swayer()
	puppet.player.advance(4)
	var state = puppet.player.save_state()
	var angles = _angles(puppet)
	puppet.player.draw_ahead(0.5)
	same(puppet.number, 4.5)
	near(_angles(puppet).x, 4.5 * 0.04, 0.002)
	puppet.player.draw_ahead(-0.75)
	same(puppet.number, 3.25)
	same(puppet.player.save_state(), state)
	await get_tree().process_frame
	await get_tree().process_frame
	same([puppet.number, _angles(puppet)], [4.0, angles])


func test_smooth_drawing_is_seen_by_the_renderer_and_never_by_scripts():
	Engine.physics_ticks_per_second = 20
	var puppet = _swayer()
	puppet.player.smooth_drawing = true
	puppet.player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var recorder = FrameRecorder.new(puppet)
	add_child(recorder)
	await physics_frames(8)
	check(recorder.seen.size() > 8 and recorder.seen.all(_is_whole), str(recorder.seen))
	check(not recorder.drawn.all(_is_whole), str(recorder.drawn))


class FrameRecorder:
	extends Node
	var seen = []
	var drawn = []
	var puppet

	func _init(watched):
		puppet = watched

	func _process(_delta):
		seen.append(puppet.number)
		# Queued after the player's own call, so it is the last thing before the frame is drawn.
		(func(): drawn.append(puppet.number)).call_deferred()

	func _physics_process(_delta):
		seen.append(puppet.number)


func _is_whole(number):
	return number == floorf(number)


## It is playing, and has a sphere on its head.
func _swayer():
	var sway = Make.ramp(60)
	var turn = {0: Quaternion.IDENTITY, 60: Quaternion(Vector3.BACK, 2.4)}
	Make.track(sway, "Skeleton:hips", turn, Animation.TYPE_ROTATION_3D)
	Make.track(sway, "Skeleton:chest", turn, Animation.TYPE_ROTATION_3D)
	var puppet = baked_puppet({"sway": sway})
	var shape = TactusHitShape.new()
	shape.bone = "head"
	shape.radius = 0.1
	puppet.player.hit_shapes = [shape]
	puppet.player.play("sway")
	return puppet


func _lean(angle):
	var animation = Make.animation(60, Animation.LOOP_LINEAR)
	for bone in ["hips", "chest"]:
		Make.track(animation, "Skeleton:" + bone, {0: Quaternion(Vector3.BACK, angle)}, Animation.TYPE_ROTATION_3D)
	return animation


func _hold(number, ticks):
	var animation = Make.animation(ticks)
	Make.track(animation, ".:number", {0: float(number)})
	return animation


## Of the hips and the chest.
func _angles(puppet):
	var skeleton = puppet.get_node("Skeleton")
	return Vector2(skeleton.get_bone_pose_rotation(0).get_euler().z, skeleton.get_bone_pose_rotation(1).get_euler().z)
