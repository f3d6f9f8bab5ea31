@icon("../icons/player.svg")
class_name TactusNetfoxPlayer
extends TactusPlayer
## A [TactusPlayer] for netfox.
##
## Put it under a RollbackSynchronizer's root, and add its [member state] to the synchronizer's
## state properties. Give it commands in [code]_rollback_tick()[/code] of a node that comes before
## it in the tree.
## [br]Times are still physics ticks. With netfox at 30 ticks a second and physics at 60, each
## network tick advances it by two. Root motion is that of the last network tick, at any rate.

## What [method TactusPlayer.save_state] gives. Setting it loads that.
var state: PackedByteArray:
	get:
		return save_state()
	set(saved):
		load_state(saved)


func _init() -> void:
	callback_mode_process = ANIMATION_CALLBACK_MODE_PROCESS_MANUAL


## Not _ready(), which a script that extends this one would replace.
func _notification(what: int) -> void:
	if what != NOTIFICATION_READY:
		return
	# Reset functions then run before any node's tick.
	var rollback := get_node_or_null(^"/root/NetworkRollback")
	if rollback != null:
		rollback.connect(&"after_prepare_tick", _on_tick_prepared)
	# And again for the state that netfox loads to show.
	var time := get_node_or_null(^"/root/NetworkTime")
	if time != null:
		time.connect(&"after_tick_loop", run_undos)


func _rollback_tick(delta: float, tick: int, _is_fresh: bool) -> void:
	if active:
		var network_rate := roundi(1.0 / delta)
		advance(_ticks_before(tick + 1, network_rate) - _ticks_before(tick, network_rate))


func _on_tick_prepared(_tick: int) -> void:
	run_undos()


static func _ticks_before(network_tick: int, network_rate: int) -> int:
	@warning_ignore("integer_division")
	return network_tick * Engine.physics_ticks_per_second / network_rate
