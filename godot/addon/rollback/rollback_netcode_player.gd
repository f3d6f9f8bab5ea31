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


func _init() -> void:
	callback_mode_process = ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	add_to_group(&"network_sync")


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
