extends RefCounted
## Steps a player, and keeps its recent states and inputs so that it can be rolled back.

const DEPTH := 30

var _player: TactusPlayer
var _waiting: Array[Callable] = []

## For each recent tick, its inputs and the state after them.
var _inputs: Array[Array] = []
var _states: Array[PackedByteArray] = []


func _init(player: TactusPlayer) -> void:
	_player = player
	player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL


## It applies in the next tick.
func give(input: Callable) -> void:
	_waiting.append(input)


func step() -> void:
	_inputs.append(_waiting)
	_waiting = []
	_states.append(_run(_inputs.back()))
	if _states.size() > DEPTH + 1:
		_inputs.pop_front()
		_states.pop_front()


## Replays the recent ticks as they were, and then again as if an input had come in the first of them.
## Returns whether the plain replay gave the same state.
func roll_back(late_input: Callable) -> bool:
	var present := _player.save_state()
	_replay()
	var is_exact := _player.compare_state(present).is_empty()
	_inputs[1].append(late_input)
	_replay()
	return is_exact


func _replay() -> void:
	_player.load_state(_states[0])
	for index: int in range(1, _states.size()):
		_states[index] = _run(_inputs[index])


func _run(inputs: Array) -> PackedByteArray:
	_player.step()
	for input: Callable in inputs:
		input.call()
	return _player.save_state()
