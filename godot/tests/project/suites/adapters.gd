extends "res://support/suite.gd"
## Calls the adapters' hooks in the order that each addon does. The example does so for SyncManager.

const NetcodePlayer = preload("res://addons/tactus/rollback/rollback_netcode_player.gd")
const NetfoxPlayer = preload("res://addons/tactus/rollback/netfox_player.gd")


class NetworkRollback:
	extends Node
	signal after_prepare_tick(tick)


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


func _puppet_with(player):
	var puppet = Make.puppet(self, {"a": Make.calls(Make.ramp(90), {3: ["arm", "bow"]})})
	puppet.add_child(player)
	puppet.player = player
	player.bake_from(puppet.stock)
	player.play("a")
	same(player.callback_mode_process, TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL)
	return puppet
