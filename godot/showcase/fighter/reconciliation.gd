extends Node
## Keeps the owner's body with the server's. Both make the same moves, but jitter and loss change how
## long the server holds each input, so they would drift apart.

const TICKS_BETWEEN_REPORTS := 4
const TICKS_KEPT := 120

## The share of the error that each tick takes out.
const EASING := 0.06

@export var fighter: Fighter

## On the owner: how far it has yet to move, to be where the server has it.
var _error := Vector3.ZERO

## The sum of all corrections, and by tick, where the body would have been without them.
var _corrected := Vector3.ZERO
var _uncorrected: Dictionary[int, Vector3] = {}


func _physics_process(_delta: float) -> void:
	var tick := fighter.player.get_tick()
	if multiplayer.is_server():
		if not is_multiplayer_authority() and tick % TICKS_BETWEEN_REPORTS == 0:
			_compare.rpc_id(get_multiplayer_authority(), tick - fighter.owner_lag, fighter.position)
	elif is_multiplayer_authority():
		var step := _error * EASING
		fighter.position += step
		_corrected += step
		_error -= step
		_uncorrected[tick] = fighter.position - _corrected
		if _uncorrected.size() > TICKS_KEPT:
			_uncorrected.erase(_uncorrected.keys().front())


## The server had the body at [param place] once it had the owner's inputs up to [param tick].
@rpc("any_peer", "unreliable_ordered")
func _compare(tick: int, place: Vector3) -> void:
	if multiplayer.get_remote_sender_id() == 1 and _uncorrected.has(tick):
		_error = place - (_uncorrected[tick] + _corrected)
