@icon("../icons/player.svg")
class_name TactusRollbackNetcodePlayer
extends TactusPlayer
## A [TactusPlayer] for Godot Rollback Netcode.
##
## It joins the group [code]network_sync[/code], so SyncManager saves, loads and steps it. Give it
## commands in [code]_network_process()[/code]. Reset functions run before that, and the tick and
## its method keys after it. It draws between ticks if the addon's interpolation is on.

## A String, since the addons hash a StringName differently.
const _KEY := "tactus"

## The peers that have been sent a state since the match began.
var _told_peers: Array[int] = []
var _sync_manager: Node


func _init() -> void:
	callback_mode_process = ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	add_to_group(&"network_sync")


## Not _ready(), which a script that extends this one would replace.
func _notification(what: int) -> void:
	if what != NOTIFICATION_READY:
		return
	_sync_manager = get_node_or_null(^"/root/SyncManager")
	if _sync_manager != null and not _sync_manager.is_connected(&"remote_state_mismatch", _on_mismatch):
		_sync_manager.connect(&"remote_state_mismatch", _on_mismatch)
		_sync_manager.connect(&"sync_stopped", _on_stopped)


func _network_preprocess(_input: Dictionary) -> void:
	run_undos()


func _network_postprocess(_input: Dictionary) -> void:
	if active:
		step()


func _save_state() -> Dictionary:
	return {_KEY: save_state()}


func _load_state(state: Dictionary) -> void:
	load_state(state[_KEY])


## The addon has loaded the older state.
func _interpolate_state(_old: Dictionary, _new: Dictionary, weight: float) -> void:
	draw_ahead(weight)


## These addons exchange only hashes. So a state is sent for the peer to name any setting that differs.
func _on_mismatch(tick: int, peer: int, _own_hash: int, _their_hash: int) -> void:
	# The addon soon stops the match, so the debugger cannot wait for that tick to leave the history.
	var ticks_ago: int = _sync_manager.get(&"current_tick") - tick
	_confirm_tick(get_tick() - ticks_ago)
	if is_inside_tree() and peer in multiplayer.get_peers() and peer not in _told_peers:
		_told_peers.append(peer)
		_take_peer_state.rpc_id(peer, save_state())


func _on_stopped() -> void:
	_told_peers.clear()


@rpc("any_peer", "reliable")
func _take_peer_state(state: PackedByteArray) -> void:
	_report_other_settings(state)
