@tool
extends RefCounted
## All that the editor knows of the running games. It has them record while someone is looking, and asks
## them for the field behind each desync.

const Desync := preload("desync.gd")
const DesyncFinder := preload("desync_finder.gd")
const Game := preload("game.gd")

## For the reporter of one game.
signal message_ready(game_id: int, message: String, data: Array)
signal changed(game_id: int)

## Any later ones are not kept, since the first are the ones that explain the rest.
const MAX_DESYNCS := 100

## Each Game, by the id of its debugger session.
var games := {}
var finder := DesyncFinder.new()

## In the order that they were found.
var desyncs: Array[Desync] = []

## Whether any of its tabs is showing.
var is_watched := false:
	set(value):
		is_watched = value
		_update_recording()

var keeps_recording := false:
	set(value):
		keeps_recording = value
		_update_recording()

var _is_recording := false


func start_game(id: int) -> void:
	if not games.values().any(func(game: Game) -> bool: return game.is_running):
		desyncs.clear()
	games[id] = Game.new()
	ask_for_reports(id)
	changed.emit(id)


## What it last reported stays, to be read.
func stop_game(id: int) -> void:
	if games.has(id):
		games[id].is_running = false
		finder.forget_game(id)
		changed.emit(id)


## A game hears nothing until it has a player, so call this now and then.
func ask_for_reports(id: int) -> void:
	if _is_recording and games.has(id) and not games[id].has_reported:
		_send(id, "record", [true])


func select(id: int, player_id: int) -> void:
	_send(id, "select", [player_id])


func draw_shapes(id: int, is_on: bool) -> void:
	_send(id, "draw_shapes", [is_on])


func clear() -> void:
	desyncs.clear()
	for id: int in games:
		games[id].clear()
		changed.emit(id)


func receive(id: int, message: String, data: Array) -> void:
	if not games.has(id):
		return
	if message == "report":
		_take_report(id, data[0])
		return
	for desync: Desync in desyncs:
		if desync.get_instance_id() != data[0]:
			continue
		if message == "state":
			_send(desync.first.game_id, "compare_state", [data[0], desync.first.player_id, desync.tick, data[1]])
		else:
			desync.difference = data[1]
	changed.emit(id)


## Those that a game has a part in, earliest first.
func desyncs_of(id: int) -> Array[Desync]:
	var found: Array[Desync] = []
	found.assign(desyncs.filter(func(desync: Desync) -> bool: return desync.involves(id)))
	found.sort_custom(func(a: Desync, b: Desync) -> bool: return a.tick < b.tick)
	return found


func _take_report(id: int, report: Dictionary) -> void:
	games[id].take_report(report)
	if _is_recording:
		for desync: Desync in finder.take_report(id, report):
			_add_desync(desync)
		for player_id: int in games[id].players:
			games[id].players[player_id].ticks_compared = finder.ticks_compared(id, player_id)
	changed.emit(id)


func _add_desync(desync: Desync) -> void:
	if desyncs.size() < MAX_DESYNCS:
		desyncs.append(desync)
		# Only a game has the animations that a state refers to, so one of the two compares them.
		_send(desync.second.game_id, "get_state", [desync.get_instance_id(), desync.second.player_id, desync.tick])


func _update_recording() -> void:
	if _is_recording == (is_watched or keeps_recording):
		return
	_is_recording = not _is_recording
	for id: int in games:
		finder.forget_game(id)
		games[id].forget_rates()
		_send(id, "record", [_is_recording])


func _send(id: int, message: String, data: Array) -> void:
	if games.has(id) and games[id].is_running:
		message_ready.emit(id, message, data)
