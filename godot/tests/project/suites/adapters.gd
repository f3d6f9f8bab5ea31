extends "res://support/suite.gd"
## Calls the adapters' hooks in the order that each addon does. The example does so for SyncManager.

const NetcodePlayer = preload("res://addons/tactus/rollback/rollback_netcode_player.gd")
const NetfoxPlayer = preload("res://addons/tactus/rollback/netfox_player.gd")


class NetworkRollback:
	extends Node
	signal after_prepare_tick(tick)


class NetworkTime:
	extends Node
	signal after_tick_loop


class SyncManager:
	extends Node
	signal remote_state_mismatch(tick, peer, own_hash, their_hash)
	signal sync_stopped
	var current_tick = 0


func test_sync_managers_interpolation_loads_back_and_forth_and_fires_nothing_twice():
	var puppet = _puppet_with(NetcodePlayer.new())
	var player = puppet.player
	check(player.is_in_group("network_sync"))
	var states = [player._save_state()]
	for tick in 6:
		player._load_state(states[-1])
		player._network_preprocess({})
		player._network_postprocess({})
		states.append(player._save_state())
		player._load_state(states[-2])
		player._interpolate_state(states[-2], states[-1], 0.25)
		if tick > 0:
			same(puppet.number, tick - 0.75)
	same(puppet.calls, ["arm bow"])
	same(typeof(states[0].keys()[0]), TYPE_STRING)


func test_netfox_ticks_add_up_to_physics_ticks_at_any_rate():
	for rate in [30, 60, 25, 128]:
		var player = _puppet_with(NetfoxPlayer.new()).player
		for tick in range(1000, 1000 + rate):
			player.state = player.state
			player._rollback_tick(1.0 / rate, tick, true)
		same(player.get_tick(), 60, str(rate))


func test_netfox_root_motion_is_whole_at_any_rate():
	var walk = Make.animation(60, Animation.LOOP_LINEAR)
	Make.track(walk, "Sprite:position", {0: Vector2.ZERO, 60: Vector2(60, 0)})
	for rate in [10, 30, 45, 60, 120]:
		var players = [NetfoxPlayer.new(), NetfoxPlayer.new()]
		for player in players:
			var puppet = Make.puppet(self, {"walk": walk})
			puppet.stock.root_motion_track = "Sprite"
			puppet.add_child(player)
			player.bake_from(puppet.stock)
			player.play("walk")
		# They take turns, so that each reads motion from a state that the other saved.
		var walked = 0
		for tick in 2 * rate:
			players[0]._rollback_tick(1.0 / rate, tick, true)
			players[1].state = players[0].state
			walked += players[1].get_root_motion_position_fixed()[0]
			players.reverse()
		same(walked, 120 * ONE, str(rate))


func test_a_mismatch_has_sync_managers_peer_name_the_setting():
	var manager = SyncManager.new()
	manager.name = "SyncManager"
	get_tree().root.add_child(manager)
	var listener = ENetMultiplayerPeer.new()
	listener.set_bind_ip("127.0.0.1")
	listener.create_server(0)
	var caller = ENetMultiplayerPeer.new()
	caller.create_client("127.0.0.1", listener.host.get_local_port())
	var players = []
	for peer in [listener, caller]:
		var branch = Node.new()
		add_child(branch, true)
		get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
		branch.multiplayer.multiplayer_peer = peer
		players.append(_puppet_with(NetcodePlayer.new(), branch).player)
	await players[1].multiplayer.connected_to_server
	players[0].set_blend_time("a", "a", 5)
	expect_error('the blend from "a" to "a"')
	for tick in 3:
		manager.remote_state_mismatch.emit(tick, 1, 111, 222)
	await physics_frames(10)
	for player in players:
		var path = player.multiplayer.root_path
		player.multiplayer.multiplayer_peer.close()
		get_tree().set_multiplayer(null, path)
	manager.free()


func test_netfox_undoes_before_any_nodes_tick():
	var rollback = NetworkRollback.new()
	rollback.name = "NetworkRollback"
	get_tree().root.add_child(rollback)
	var puppet = _puppet_with(NetfoxPlayer.new())
	var first = puppet.player.state
	for tick in 3:
		puppet.player._rollback_tick(1.0 / 30, tick, true)
	same([puppet.number, puppet.armed], [6.0, {"bow": 1}])
	puppet.player.state = first
	same(puppet.armed, {"bow": 1})
	rollback.after_prepare_tick.emit(0)
	same(puppet.armed, {})
	rollback.free()


func test_netfox_makes_the_calls_of_the_state_that_it_shows():
	var time = NetworkTime.new()
	time.name = "NetworkTime"
	get_tree().root.add_child(time)
	var puppets = [_puppet_with(NetfoxPlayer.new()), _puppet_with(NetfoxPlayer.new())]
	puppets[0].player.advance(9)
	puppets[1].player.state = puppets[0].player.state
	time.after_tick_loop.emit()
	same(puppets[1].armed, {"bow": 1})
	time.free()


func _puppet_with(player, parent = self):
	var puppet = Make.puppet(parent, {"a": Make.calls(Make.ramp(90), {3: ["arm", "bow"]})})
	puppet.add_child(player, true)
	puppet.player = player
	player.bake_from(puppet.stock)
	player.play("a")
	same(player.callback_mode_process, TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL)
	return puppet
