@tool
extends Node
## A copy of a player, with a clock that can be scrubbed. It keeps each change of an input with its tick, and
## goes back by playing them again from the start.

signal event_fired(text: String)

const Fields := preload("../fields.gd")

const LEFT_OUT: Array[String] = ["animation_source_node", "autoplay", "hit_shapes", "root_node"]

## How much of something endless can be scrubbed before it has played that far.
const SHORTEST_SECONDS := 10

## Null if there is nothing to play.
var player: TactusPlayer
var tick := 0
var length := 0

## Whether it goes on past its length, as a graph does. A clip starts again.
var is_endless := false

var _start: PackedByteArray
var _is_seeking := false

## By tick, and then by the input's name: the input and its value.
var _changes := {}


## [param plays] has what each controller plays: an animation, a graph or a state machine.
func open(original: TactusPlayer, plays: Dictionary) -> void:
	close()
	var root := original.get_node_or_null(original.root_node)
	var copy := _copy_of(original)
	if root == null or not copy._begin_preview():
		copy.free()
		return
	player = copy
	player.root_node = root.get_path()
	add_child(player)
	player.animation_event.connect(_on_event.unbind(1))
	player.state_entered.connect(func(_controller: StringName, state: StringName) -> void: _on_event("state " + state))

	length = 1
	is_endless = false
	for controller: String in plays:
		_play(player.get_controller(controller), plays[controller])
	if is_endless:
		length = maxi(SHORTEST_SECONDS * Fields.tick_rate(), tick)
	_start = player.save_state()
	seek(mini(tick, length))


func close() -> void:
	if player != null:
		player.free()
		player = null


func forget_changes() -> void:
	_changes.clear()
	tick = 0


func step() -> void:
	if tick >= length and not is_endless:
		seek(0)
		return
	tick += 1
	length = maxi(length, tick)
	_run_tick(tick)


func seek(to: int) -> void:
	_is_seeking = true
	player.load_state(_start)
	for passed: int in to + 1:
		_run_tick(passed)
	tick = to
	_is_seeking = false


## The change holds from now on, and replaces any that came later. On a clip, it holds from the start.
func change_input(input: Dictionary, value: Variant) -> void:
	var from := tick if is_endless else 0
	for later: int in _changes.keys().filter(func(at: int) -> bool: return at > from):
		_changes.erase(later)
	if not _changes.has(from):
		_changes[from] = {}
	_changes[from][input["name"]] = [input, value]
	seek(tick)


func get_input(input: Dictionary) -> Variant:
	match input["kind"]:
		"playback":
			return (player.get(input["name"]) as TactusPlayback).get_current_node()
		"property":
			return player.get(input["name"])
		"variable":
			return player.get_variable(input["name"])
	return player.get_parameter_value(input["name"])


func _copy_of(original: TactusPlayer) -> TactusPlayer:
	var copy := TactusPlayer.new()
	copy.name = "Preview of " + original.name
	for property: Dictionary in ClassDB.class_get_property_list(&"TactusPlayer", true):
		if property["usage"] & PROPERTY_USAGE_STORAGE and property["name"] not in LEFT_OUT:
			copy.set(property["name"], original.get(property["name"]))
	return copy


func _play(controller: TactusController, chosen: String) -> void:
	if player.has_animation(chosen):
		controller.play(chosen, 0)
		var ticks := player.get_animation_length(chosen)
		var loops := player.get_animation_loop_mode(chosen) != Animation.LOOP_NONE
		length = maxi(length, ticks)
		# Molang may set a clip's pace, or move bones with no keys at all.
		is_endless = is_endless or (not player.get_variable_list().is_empty() and (loops or ticks == 0))
		return
	is_endless = true
	if player.state_machines.has(chosen):
		controller.run_state_machine(chosen)
	elif controller.animation != chosen:
		controller.play(chosen, 0)


func _run_tick(at: int) -> void:
	for change: Array in _changes.get(at, {}).values():
		_set_input(change[0], change[1])
	player.step()


func _set_input(input: Dictionary, value: Variant) -> void:
	match input["kind"]:
		"playback":
			(player.get(input["name"]) as TactusPlayback).travel(value)
		"property":
			player.set(input["name"], value)
		"variable":
			player.set_variable(input["name"], value)
		_:
			# A state machine's own parameters take only fixed point.
			var is_number := value is float or value is bool
			player.set_parameter(input["name"], roundi(float(value) * Fields.ONE) if is_number else value)


func _on_event(text: String) -> void:
	if not _is_seeking:
		event_fired.emit(text)
