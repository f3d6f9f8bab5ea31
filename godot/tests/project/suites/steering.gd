extends "res://support/network_suite.gd"
## Parameters, predicted inputs and exact events, with default settings over a slow link.

var sides
var server
var client


func test_declared_parameters_take_floats_and_vectors():
	var puppet = _fighter(self)
	var player = puppet.player
	player.set_parameter("move", Vector2(3, 0.3))
	player.set_parameter("yaw", TAU + 1)
	same(player.get_parameter_value("move"), Vector2(1, 0.25))
	same(player.get_parameter("move.y"), ONE / 4)
	near(player.get_parameter_value("yaw"), 1.0, 0.006)

	player.advance(1)
	var saved = player.save_state()
	player.set_parameter("move", Vector2.LEFT)
	player.advance(1)
	player.load_state(saved)
	same(player.get_parameter_value("move"), Vector2(1, 0.25))

	var copy = Make.reloaded(self, puppet, "user://steered.tscn").get_node("Player")
	copy.set_parameter("move", Vector2(0.3, -9))
	same(copy.get_parameter_value("move"), Vector2(0.25, -1))
	expect_error("is a 2D vector, not a number")
	player.set_parameter("move", 0.5)
	expect_error("finite")
	player.set_parameter("yaw", NAN)


func test_an_owners_inputs_show_at_once_and_reach_the_server():
	await _connect(4)
	server.player.play("loop")
	await physics_frames(15)
	var base = client.player.get_controller("base")
	for tick in 40:
		var stick = Vector2(tick % 5 / 4.0, -1)
		client.player.set_parameter("move", stick)
		base.weight = 1000 * tick
		await physics_frames(1)
		same([client.player.get_parameter_value("move"), base.weight], [stick, 1000 * tick])
	await physics_frames(15)
	same(server.player.get_parameter_value("move"), Vector2(1, -1))
	same(server.player.get_controller("base").weight, 39000)


func test_the_server_can_limit_an_input_and_the_owner_is_told():
	await _connect(2)
	var sync = server.get_node("Sync")
	sync.input_received.connect(func(_peer, _kind, _name, value): sync.limit_input(value / 2))
	var told = []
	client.get_node("Sync").prediction_corrected.connect(
			func(what, refused, _position, _rotation): told.append([what, refused]))
	client.player.set_parameter("move", Vector2(1, -1))
	await physics_frames(20)
	same(told, [[&"move", false]])
	for puppet in [server, client]:
		same(puppet.player.get_parameter_value("move"), Vector2(0.5, -0.5))


func test_the_server_knows_which_tick_the_owner_was_showing():
	await _connect(6)
	var sync = server.get_node("Sync")
	var ticks = []
	sync.input_received.connect(func(_peer, _kind, _name, _value):
		ticks.append([sync.get_input_tick(), server.player.get_tick()]))
	var shown = client.player.get_tick()
	client.player.set_parameter("move", Vector2.ONE)
	await until(func(): return not ticks.is_empty())
	same(ticks[0][0], shown)
	check(ticks[0][1] >= shown + 6, "it came in tick %d" % ticks[0][1])
	expect_error("only while input_received")
	sync.get_input_tick()


func test_a_lunge_is_whole_unless_it_is_too_fast_and_is_taken_back():
	await _connect(6)
	var sync = server.get_node("Sync")
	sync.prediction_requested.connect(func(_peer, _controller, _animation):
		if sync.get_request().speed <= ONE:
			sync.approve())
	var moved = [0.0, 0.0]
	client.get_node("Sync").prediction_corrected.connect(
			func(_what, _refused, position, _rotation): moved[1] += position.z)
	for speed in [ONE, 4 * ONE]:
		client.player.get_controller("base").play("lunge", 0, speed)
		for frame in 60:
			await physics_frames(1)
			moved[0] += server.player.get_root_motion_position().z
			moved[1] += client.player.get_root_motion_position().z
		near(moved[0], 1.5, 0.001, "the server at %d" % speed)
		near(moved[1], 1.5, 0.001, "the owner at %d" % speed)


func test_a_key_that_the_server_never_reached_is_not_called():
	await _connect(5)
	server.player.play("guard")
	await physics_frames(18)
	server.player.play("loop")
	await physics_frames(30)
	same(server.calls, ["arm x", "disarm x"])
	same(client.calls, server.calls)


func test_resets_stay_balanced_in_and_out_of_range():
	await _connect(2)
	var sync = server.get_node("Sync")
	sync.public_visibility = false
	await until(func(): return not client.get_node("Sync").is_following())
	server.player.play("guard")
	await physics_frames(6)
	for is_visible in [true, false, true]:
		sync.public_visibility = is_visible
		await physics_frames(10)
		same(client.armed, {"x": 1} if is_visible else {})
	await physics_frames(40)
	same([server.armed, client.armed], [{}, {}])


func test_a_pause_neither_adds_to_a_lunge_nor_takes_from_it():
	await _connect(4)
	var sync = server.get_node("Sync")
	sync.prediction_requested.connect(sync.approve.unbind(3))
	server.record_signals(server.player)
	for paused in [[server], [server, client]]:
		client.player.play("lunge")
		var moved = 0.0
		for frame in 120:
			for puppet in paused:
				puppet.process_mode = PROCESS_MODE_DISABLED if frame in range(15, 60) else PROCESS_MODE_INHERIT
			if client.can_process():
				moved += client.player.get_root_motion_position().z
			if frame == 55:
				check(moved < 1.2, "it has moved %f while the server stood still" % moved)
			await physics_frames(1)
		near(moved, 1.5, 0.001)
	same(server.calls.count("animation_started lunge"), 2)


func test_resets_stay_balanced_when_the_players_change():
	await _connect(3)
	server.player.play("guard")
	await physics_frames(12)
	for puppet in [server, client]:
		puppet.player.add_parameter("lean")
	await physics_frames(25)
	same(client.armed, {"x": 1})
	await physics_frames(40)
	same(client.armed, {})

	expect_error("parameter")
	client.player.set_parameter("laen", 1.0)
	expect_error("the server's player has other animations")
	server.player.add_parameter("crouch")
	await physics_frames(80)


func test_packets_fit_and_paused_players_cost_nothing():
	await _connect(0)
	var players = []
	for count in 150:
		for side in sides:
			add_sync(_fighter(side))
		players.append(sides[0].get_child(-1).player)
		players[-1].play("loop")
	await until(sides[1].get_child(-1).get_node("Sync").is_following)
	var largest = sides[0].multiplayer.multiplayer_peer.largest
	check(largest > 1000 and largest <= 1200, "the largest packet has %d bytes" % largest)

	for player in players:
		player.active = false
	# On a busy machine ENet drops packets, and those must be sent again first.
	await physics_frames(120)
	var hub = sides[0].get_node("TactusSyncHub")
	var before = hub.get_traffic().bytes_sent
	await physics_frames(60)
	var bytes = hub.get_traffic().bytes_sent - before
	check(bytes < 80, "%d bytes, for pongs and digests" % bytes)
	same(hub.get_traffic().resyncs, 0)
	same(sides[1].get_child(-1).number, sides[0].get_child(-1).number)


func _connect(lag):
	set_list("predicted_controllers", ["base"])
	set_list("predicted_inputs", ["move"])
	sides = add_branches(lag)
	server = _fighter(sides[0])
	client = _fighter(sides[1])
	for puppet in [server, client]:
		add_sync(puppet).set_multiplayer_authority(client.multiplayer.get_unique_id())
	await until(client.get_node("Sync").is_following)
	await physics_frames(10)


func _fighter(parent):
	var lunge = Make.animation(30)
	Make.track(lunge, "Prop", {0: Vector3.ZERO, 30: Vector3(0, 0, 1.5)}, Animation.TYPE_POSITION_3D)
	var guard = Make.calls(Make.animation(60), {4: ["arm", "x"], 20: ["note", "hit"], 50: ["arm_reset", "x"]})
	var puppet = Make.puppet(parent, {"loop": Make.ramp(600, Animation.LOOP_LINEAR), "lunge": lunge, "guard": guard})
	puppet.stock.root_motion_track = ^"Prop"
	puppet.player.bake_from(puppet.stock)
	puppet.player.add_parameter("move", Vector2.ZERO, -1, 1, 0.25)
	puppet.player.add_angle_parameter("yaw", 0, 0.01)
	return puppet
