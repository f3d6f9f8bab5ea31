extends "res://support/network_suite.gd"

const Worm = preload("res://support/worm.gd")

var server
var client
var controllers = {}


func test_a_client_joins_in_the_middle_and_ignores_its_own_commands():
	await _connect()
	server.player.play("loop")
	await until(func(): return client.player.current_animation == "loop")
	client.player.play("strike")
	client.player.stop()
	await physics_frames(10)
	var lead = client.player.get_tick() - server.player.get_tick()
	near(-lead, client.get_node("../TactusSyncHub").get_delay(), 1.5)
	same(client.number, fposmod(server.number + lead, 600))


func test_keys_and_signals_come_once_and_only_where_they_are_wanted():
	await _connect()
	client.get_node("Sync").server_methods = ["arm"]
	client.record_signals(client.player)
	for restart in 2:
		server.player.play("strike")
		await physics_frames(25)
	same(server.take_calls(), ["hit", "arm x", "hit", "arm x"])
	same(client.calls.count("hit"), 2)
	same(client.calls.count("animation_started strike"), 2)
	same(client.calls.count("animation_finished strike"), 2)
	check("arm x" not in client.calls)


func test_checksums_agree_once_a_change_has_come():
	await _connect()
	var syncs = [server.get_node("Sync"), client.get_node("Sync")]
	var idle = syncs[0].get_checksum()
	same(syncs[1].get_checksum(), idle)
	server.player.play("loop")
	check(syncs[0].get_checksum() != idle)
	await until(func(): return syncs[1].get_checksum() == syncs[0].get_checksum())
	syncs[0].public_visibility = false
	await until(func(): return syncs[1].get_checksum() == 0)


func test_a_crowd_shares_the_players_clock_and_a_client_can_pause_it():
	await _connect()
	await physics_frames(20)
	var crowds = [Worm.crowd(server), Worm.crowd(client)]
	for crowd in crowds:
		crowd.name = "Crowd"
		crowd.replicated = true
		crowd.auto_advance = true
		crowd.add_member(Transform3D())
	var member = crowds[0].get_members()[0]
	crowds[0].play(member, "sway")
	await until(func(): return crowds[1].get_current_animation(member) == &"sway")
	same(crowds[0].get_tick(), server.player.get_tick())
	same(crowds[1].get_checksum(), crowds[0].get_checksum())

	var hub = client.get_node("../TactusSyncHub")
	hub.paused = true
	var held = client.player.get_tick()
	await physics_frames(5)
	crowds[0].play(member, "left", 0, 0)
	await physics_frames(15)
	same([client.player.get_tick(), crowds[1].get_tick()], [held, held])
	check(crowds[1].get_checksum() != crowds[0].get_checksum())

	hub.paused = false
	for frame in 10:
		await physics_frames(1)
		same(crowds[1].get_tick(), client.player.get_tick())
	near(client.player.get_tick() + hub.get_delay(), server.player.get_tick(), 1.5)
	same(crowds[1].get_checksum(), crowds[0].get_checksum())


func test_enet_drops_no_packets_of_its_own_accord():
	await _connect()
	await physics_frames(5)
	for puppet in [server, client]:
		var link = puppet.multiplayer.multiplayer_peer.host.get_peers()[0]
		same(link.get_statistic(ENetPacketPeer.PEER_PACKET_THROTTLE_DECELERATION), 0.0)


func test_a_client_stops_the_throttle_before_the_server_has_heard_from_it():
	var sides = add_branches()
	var caller = sides[1].multiplayer.multiplayer_peer
	await until(func(): return caller.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED)
	get_tree().multiplayer_poll = false
	_add_puppet(sides[1], {"loop": Make.ramp(600, Animation.LOOP_LINEAR)})
	await physics_frames(5)
	same(caller.get_peer(1).get_statistic(ENetPacketPeer.PEER_PACKET_THROTTLE_DECELERATION), 0.0)
	for side in sides:
		side.multiplayer.multiplayer_peer.close()
	get_tree().multiplayer_poll = true


func test_visibility():
	await _connect()
	var peer = client.multiplayer.get_unique_id()
	server.get_node("Sync").set_visibility_for(peer, false)
	await until(func(): return not client.get_node("Sync").is_following())
	server.player.play("loop")
	await physics_frames(10)
	same(client.player.current_animation, &"")
	server.get_node("Sync").set_visibility_for(peer, true)
	await until(func(): return client.player.current_animation == "loop")


func test_a_prediction_needs_the_owner_and_the_games_approval():
	set_list("predicted_controllers", ["base"])
	await _connect()
	var sync = server.get_node("Sync")
	var asked = []
	sync.prediction_requested.connect(func(_peer, _controller, animation): asked.append(animation))
	for stage in ["not the owner", "not approved", "approved"]:
		if stage == "not approved":
			sync.set_multiplayer_authority(client.multiplayer.get_unique_id())
		if stage == "approved":
			sync.prediction_requested.connect(sync.approve.unbind(3))
		client.player.play("loop")
		same(client.player.current_animation, &"loop", "at once")
		await physics_frames(25)
		var expected = &"loop" if stage == "approved" else &""
		same([server.player.current_animation, client.player.current_animation], [expected, expected], stage)
	same(asked, [&"loop", &"loop"])
	check(server.number > 20, "the server's scene is written")


func test_a_clients_own_controller():
	set_list("client_controllers", ["face"])
	await _connect()
	client.player.get_controller("face").play("strike")
	await physics_frames(20)
	same([client.number, server.number], [110.0, 0.0])
	same(client.calls.count("hit"), 1)


func test_declared_controllers_are_configured_whoever_plays_on_them():
	set_list("predicted_controllers", ["arms"])
	set_list("client_controllers", ["face"])
	var adding = {"mixing": TactusController.MIXING_ADD}
	controllers = {"arms": adding, "face": adding}
	await _connect()
	var sync = server.get_node("Sync")
	sync.set_multiplayer_authority(client.multiplayer.get_unique_id())
	sync.prediction_requested.connect(sync.approve.unbind(3))
	server.player.play("strike")
	await physics_frames(5)
	for controller in controllers:
		client.player.get_controller(controller).play("strike")
	await physics_frames(40)
	same([server.number, client.number], [220.0, 330.0])


func test_a_player_that_is_not_being_stepped_stands_still_on_the_client_too():
	await _connect()
	server.player.play("loop")
	await physics_frames(20)
	server.player.active = false
	var held = server.number
	await physics_frames(30)
	same(server.number, held)
	near(client.number, held, 5)


func test_a_spawned_model_follows_with_its_variables():
	var file = FileAccess.open("user://stick.geo.json", FileAccess.WRITE)
	file.store_string('{"geometry.stick": {"bones": [{"name": "root"}]}}')
	file = FileAccess.open("user://stick.animation.json", FileAccess.WRITE)
	file.store_string('{"animations": {"float": {"bones": {"root": {"position": [0, "q.height", 0]}}}}}')
	file.close()
	await _connect()
	for puppet in [server, client]:
		var spawner = MultiplayerSpawner.new()
		spawner.name = "Spawner"
		spawner.spawn_path = ^".."
		spawner.spawn_function = _make_stick
		puppet.add_child(spawner)
	var player = server.get_node("Spawner").spawn().get_node("TactusPlayer")
	player.play("float")
	for height in [1, 3]:
		player.set_variable("q.height", 16 * height)
		await until(func():
			var skeleton = client.get_node_or_null("stick/Skeleton3D")
			return skeleton != null and skeleton.get_bone_pose_position(0).y == height)


func _make_stick(_data):
	var stick = preload("res://addons/tactus/model.gd").load_model("user://stick.geo.json")
	stick.add_child(TactusSync.new(), true)
	return stick


func test_other_animations_are_an_error():
	expect_error("the server's player has other animations")
	await _connect(func(animations): animations.erase("loop"))
	await physics_frames(70)
	check(not client.get_node("Sync").is_following())


func test_nodes_and_connections_can_go_at_any_time():
	await _connect()
	server.player.play("loop")
	await physics_frames(5)
	server.get_node("Sync").free()
	await until(func(): return not client.get_node("Sync").is_following())
	expect_error("it has no TactusPlayer")
	client.player.free()
	await physics_frames(3)
	client.multiplayer.multiplayer_peer.close()
	await physics_frames(3)
	check(server.player.is_playing())


func test_a_request_may_free_anything():
	set_list("predicted_controllers", ["base"])
	for victim in [^".", ^"Player", ^"../TactusSyncHub"]:
		await _connect()
		var doomed = server.get_node(victim)
		for puppet in [server, client]:
			puppet.get_node("Sync").set_multiplayer_authority(client.multiplayer.get_unique_id())
		var sync = server.get_node("Sync")
		sync.prediction_requested.connect(func(_peer, _controller, _animation):
			sync.approve()
			doomed.free())
		await physics_frames(5)
		client.player.play("strike")

		# What is left complains of what has gone.
		Engine.print_error_messages = false
		var id = doomed.get_instance_id()
		await until(func(): return not is_instance_id_valid(id))
		await physics_frames(3)
		for branch in branches:
			get_tree().get_multiplayer(branch).multiplayer_peer.close()
			get_node(branch).free()
			get_tree().set_multiplayer(null, branch)
		branches.clear()
		Engine.print_error_messages = true


func _connect(change = null):
	var animations = {"loop": Make.ramp(600, Animation.LOOP_LINEAR), "strike": Make.ramp(10, 0, 100)}
	Make.calls(animations.strike, {2: ["note", "hit"], 4: ["arm", "x"]})
	var sides = add_branches()
	server = _add_puppet(sides[0], animations)
	if change != null:
		change.call(animations)
	client = _add_puppet(sides[1], animations)
	if change == null:
		await until(client.get_node("Sync").is_following)


func _add_puppet(branch, animations):
	var puppet = Make.puppet(branch, animations)
	puppet.player.controllers = controllers
	ProjectSettings.set_setting("tactus/rollback/reset_function_pattern", "")
	puppet.player.bake_from(puppet.stock)
	ProjectSettings.set_setting("tactus/rollback/reset_function_pattern", "*_reset")
	add_sync(puppet)
	return puppet
