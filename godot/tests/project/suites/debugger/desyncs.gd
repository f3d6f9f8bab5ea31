extends "res://support/debugger_suite.gd"
## Each test makes a desync at a tick and in a field of its choosing, or gives every chance of a false alarm.

const DamagingPeer = preload("res://support/damaging_peer.gd")
const NetcodePlayer = preload("res://addons/tactus/rollback/rollback_netcode_player.gd")

## The default of history_ticks.
const HISTORY = 256


class SyncManager:
	extends Node
	signal remote_state_mismatch(tick, peer, own_hash, their_hash)
	signal sync_stopped
	var current_tick = 0


func test_a_damaged_packet_is_named_by_its_tick_and_field():
	await _damage_a_packet(-1)


func test_the_same_when_every_change_comes_late():
	await _damage_a_packet(0)


func test_a_bad_link_with_predictions_pauses_and_changes_of_range_raises_no_alarm():
	await _play_on_bad_link(-1)


func test_nor_does_a_client_that_shows_the_present():
	await _play_on_bad_link(0)


func test_rollback_peers_that_mispredict_raise_no_alarm():
	var peers = _rollback_peers()
	await _play_with_rollback(peers, 700)
	same(monitor.desyncs.size(), 0)
	same(ticks_compared(peers[0]), 700 - HISTORY)
	check(seen(peers[1]).corrections > 10, "it never mispredicted")
	same(seen(peers[1]).fields.delay, 8.0)


func test_a_rollback_peer_that_goes_wrong_is_named_by_its_tick_and_field():
	var peers = _rollback_peers()
	await _play_with_rollback(peers, 400, 123)
	await until(_has_answer)
	var desync = monitor.desyncs[0]
	same([monitor.desyncs.size(), desync.tick, desync.agreed_at], [1, 123, 122])
	same([desync.difference.controller, desync.difference.field], ["arms", "settings.weight"])
	same([desync.difference.own, desync.difference.peers].map(func(text): return float(text)).max(), 1.0)
	same([desync.difference.own, desync.difference.peers].map(func(text): return float(text)).min(), 0.5)
	check("tick 123" in desync.describe() and "settings.weight" in desync.describe(), desync.describe())


func test_a_match_that_its_addon_stops_is_compared_up_to_the_mismatch():
	var manager = SyncManager.new()
	manager.name = "SyncManager"
	get_tree().root.add_child(manager)
	var peers = _rollback_peers()
	for peer in peers:
		peer.player.free()
		peer.player = NetcodePlayer.new()
		peer.player.name = "Player"
		peer.add_child(peer.player)
		peer.player.bake_from(peer.stock)
	await _play_with_rollback(peers, 100, 60)
	manager.current_tick = 1100
	manager.remote_state_mismatch.emit(1059, 99, 1, 2)
	await next_report()
	same([monitor.desyncs.size(), ticks_compared(peers[0])], [0, 59])
	manager.remote_state_mismatch.emit(1060, 99, 1, 2)
	await until(_has_answer)
	same(monitor.desyncs[0].tick, 60)
	manager.free()


func test_a_prediction_that_a_servers_state_replaces_raises_no_alarm():
	var peers = _rollback_peers()
	await next_report()
	for tick in range(1, 600):
		if tick % 50 == 0 and tick < 250:
			peers[0].player.play("run" if tick % 100 == 0 else "walk")
		for peer in peers:
			peer.player.step()
		var state = peers[0].player.save_state()
		peers[1].player.save_state()
		# It never replays the ticks that it had wrong.
		if tick % 50 == 7:
			peers[1].player.load_state(state)
	await next_report()
	same(monitor.desyncs.size(), 0)
	check(ticks_compared(peers[0]) > 50, "the ticks after the last correction are compared")


func test_a_new_match_is_not_compared_with_the_last():
	var peers = _rollback_peers()
	var start = peers[0].player.save_state()
	await _play_with_rollback(peers, 300)
	peers[0].player.load_state(start)
	peers[0].player.play("guard")
	for tick in 300:
		peers[0].player.step()
		peers[0].player.save_state()
	await next_report()
	same(monitor.desyncs.size(), 0)


func test_players_that_are_never_saved_are_not_compared():
	var peers = _rollback_peers()
	await next_report()
	peers[0].player.play("walk")
	for peer in peers:
		peer.player.advance(2 * HISTORY)
	await next_report()
	same([monitor.desyncs.size(), seen(peers[0]).fields.role], [0, "Local"])


func _has_answer():
	return not monitor.desyncs.is_empty() and not monitor.desyncs[0].difference.is_empty()


func _damage_a_packet(delay):
	ProjectSettings.set_setting("tactus/network/client_delay_ticks", delay)
	set_list("replicated_parameters", ["pace"])
	var sides = add_branches(6, DamagingPeer)
	sides[0].multiplayer.multiplayer_peer.loss = 0.2
	var puppets = await replicated_fighters(sides)
	puppets[0].player.play("walk")
	await physics_frames(60)

	# Between two frames, the player has yet to take the tick that this goes out with.
	var tick = puppets[0].player.get_tick() + 1
	puppets[0].player.set_parameter("pace", DamagingPeer.NUMBER)
	await until(func(): return puppets[1].player.get_parameter("pace") != 0)
	var wrong = puppets[1].player.get_parameter("pace")
	check(wrong != DamagingPeer.NUMBER, "the packet was not damaged")
	await until(_has_answer)
	var desync = monitor.desyncs[0]
	same([desync.tick, desync.agreed_at], [tick, tick - 1])
	same([desync.first.source, desync.second.source], ["server", "client"])
	same(desync.difference.field, 'parameters["pace"].value')
	near(float(desync.difference.own), DamagingPeer.NUMBER / 65536.0, 0.0001)
	near(float(desync.difference.peers), wrong / 65536.0, 0.0001)

	await until(func(): return desync.agreed_again_at > 0)
	same(puppets[1].player.get_parameter("pace"), DamagingPeer.NUMBER, "after the resync")
	same(monitor.desyncs.size(), 1)


func _play_on_bad_link(delay):
	ProjectSettings.set_setting("tactus/network/client_delay_ticks", delay)
	set_list("predicted_controllers", ["arms"])
	set_list("client_controllers", ["face"])
	var sides = add_branches(5)
	var puppets = await replicated_fighters(sides)
	var sync = puppets[0].get_node("Sync")
	var random = RandomNumberGenerator.new()
	random.seed = 3
	sync.prediction_requested.connect(func(_peer, _controller, animation):
		if animation == &"guard":
			sync.approve())
	puppets[0].player.get_controller("legs").run_state_machine("legs")
	for frame in 1200:
		for side in sides:
			side.multiplayer.multiplayer_peer.loss = 1.0 if frame % 400 > 360 else 0.25
			side.multiplayer.multiplayer_peer.lag = random.randi_range(3, 9)
		var animation = ["walk", "run", "guard"][random.randi() % 3]
		match random.randi() % 60:
			0, 1, 2:
				puppets[0].player.play(animation, 5)
			3, 4:
				puppets[0].player.set_parameter("pace", random.randi() % ONE)
			5, 6:
				puppets[1].player.get_controller("arms").play(animation, 3)
			7:
				puppets[random.randi() % 2].player.get_controller("face").play(animation)
		puppets[0].player.active = frame not in range(200, 230)
		sync.public_visibility = frame not in range(500, 540)
		$Client/TactusSyncHub.paused = frame in range(650, 700)
		await physics_frames(1)
	same(monitor.desyncs.map(func(desync): return desync.describe()), [])
	check(ticks_compared(puppets[1]) > 900, "it compared only %d ticks" % ticks_compared(puppets[1]))
	check(seen(puppets[1]).corrections > 5, "nothing was mispredicted")


func _rollback_peers():
	return add_branches().map(fighter)


## The first peer has each input at once, and the second 8 ticks late. At `faulty_tick` the second does more.
func _play_with_rollback(peers, ticks, faulty_tick = -1):
	await next_report()
	var states = {}
	for peer in peers:
		peer.player.get_controller("arms").play("walk")
		states[0] = peer.player.save_state()
	for now in range(1, ticks + 1):
		_run_tick(peers[0].player, now, now, -1)
		var first = maxi(now - 8, 1)
		peers[1].player.load_state(states[first - 1])
		for tick in range(first, now + 1):
			states[tick] = _run_tick(peers[1].player, tick, now - 8, faulty_tick)
		# As an addon does to interpolate.
		peers[1].player.load_state(states[now - 1])
		peers[1].player.load_state(states[now])
		if now % 10 == 0:
			await physics_frames(1)
	await next_report()


func _run_tick(player, tick, last_known, faulty_tick):
	if tick % 13 == 0 and tick <= last_known:
		player.play(["walk", "run", "guard"][tick % 3], 4)
	if tick == faulty_tick:
		player.get_controller("arms").weight = ONE / 2
	player.step()
	return player.save_state()
