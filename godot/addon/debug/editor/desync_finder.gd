@tool
extends RefCounted
## Compares the hashes that games report for each player and tick. A game reports a tick only once no late
## change or replay can alter it, so any difference is a desync.

const Desync := preload("desync.gd")

## As many as a game keeps the states of.
const TICKS_KEPT := 600


## The hashes of one player in one game.
class Stream:
	var peer := Desync.Peer.new()
	var path: String

	## The same for this player in every game.
	var key: String
	var restarts: int

	## A client's peer id, and those of a server's clients.
	var peer_id := 0
	var client_ids := PackedInt32Array()

	## By tick, oldest first.
	var hashes := {}

	## A Pair for each stream that it is compared with, by that one's instance id.
	var pairs := {}
	var ticks_compared := 0

	func is_compared_with(other: Stream) -> bool:
		if peer.source == "server":
			return other.peer.source == "client" and other.peer_id in client_ids
		if peer.source == "client":
			return other.peer.source == "server" and other.is_compared_with(self)
		return other != self

	func drop_ticks_before(first_kept: int) -> void:
		var old: Array[int] = []
		for tick: int in hashes:
			if tick >= first_kept:
				break
			old.append(tick)
		for tick: int in old:
			hashes.erase(tick)


class Pair:
	var agreed_at := -1

	## Null while they agree.
	var desync: Desync


## For each game's id, its streams by player id.
var _streams := {}

## For each key, an array of its streams.
var _by_key := {}


## Returns the desyncs that have begun.
func take_report(game_id: int, report: Dictionary) -> Array[Desync]:
	var players: Array = report.players.filter(func(player: Dictionary) -> bool: return player.has("states"))
	_update_streams(game_id, players)
	var found: Array[Desync] = []
	for player: Dictionary in players:
		var stream: Stream = _streams[game_id][player.id]
		var link: Dictionary = report.links.get(player.get("link"), {})
		stream.peer_id = link.get("peer", 0)
		stream.client_ids = link.get("peers", PackedInt32Array())
		_add_hashes(stream, player.states.ticks, player.states.hashes, found)
	return found


func forget_game(game_id: int) -> void:
	for stream: Stream in _streams.get(game_id, {}).values():
		var others: Array = _by_key[stream.key]
		others.erase(stream)
		for other: Stream in others:
			other.pairs.erase(stream.get_instance_id())
		if others.is_empty():
			_by_key.erase(stream.key)
	_streams.erase(game_id)


## How many of a player's ticks have been compared with a peer's.
func ticks_compared(game_id: int, player_id: int) -> int:
	var stream: Stream = _streams.get(game_id, {}).get(player_id)
	return stream.ticks_compared if stream != null else 0


static func _key_of(states: Dictionary) -> String:
	return "%s %d" % ["path" if states.source == "rollback" else "id", states.key]


static func _goes_on(stream: Stream, states: Dictionary) -> bool:
	return stream != null and stream.restarts == states.restarts and stream.key == _key_of(states)


## Drops those of players that have gone or have begun again, and adds those that are new.
func _update_streams(game_id: int, players: Array) -> void:
	var old: Dictionary = _streams.get(game_id, {})
	var present := {}
	for player: Dictionary in players:
		if _goes_on(old.get(player.id), player.states):
			present[player.id] = old[player.id]
			old.erase(player.id)
	forget_game(game_id)
	for player: Dictionary in players:
		if not present.has(player.id):
			present[player.id] = _add_stream(game_id, player)
	_streams[game_id] = present


func _add_stream(game_id: int, player: Dictionary) -> Stream:
	var stream := Stream.new()
	stream.peer.game_id = game_id
	stream.peer.player_id = player.id
	stream.peer.source = player.states.source
	stream.path = player.path
	stream.key = _key_of(player.states)
	stream.restarts = player.states.restarts
	if not _by_key.has(stream.key):
		_by_key[stream.key] = []
	if stream.peer.source == "rollback":
		# Its ticks have begun again, so what the peers have reported may be of the match before.
		for other: Stream in _by_key[stream.key]:
			other.hashes.clear()
	_by_key[stream.key].append(stream)
	return stream


func _add_hashes(stream: Stream, ticks: PackedInt64Array, hashes: PackedInt64Array, found: Array[Desync]) -> void:
	if ticks.is_empty():
		return
	for index: int in ticks.size():
		stream.hashes[ticks[index]] = hashes[index]
	for other: Stream in _by_key[stream.key]:
		if stream.is_compared_with(other):
			_compare(stream, other, ticks, found)
	stream.drop_ticks_before(ticks[-1] - TICKS_KEPT)


func _compare(stream: Stream, other: Stream, ticks: PackedInt64Array, found: Array[Desync]) -> void:
	if not stream.pairs.has(other.get_instance_id()):
		stream.pairs[other.get_instance_id()] = Pair.new()
		other.pairs[stream.get_instance_id()] = stream.pairs[other.get_instance_id()]
	var pair: Pair = stream.pairs[other.get_instance_id()]
	for tick: int in ticks:
		if not other.hashes.has(tick):
			continue
		stream.ticks_compared += 1
		other.ticks_compared += 1
		if stream.hashes[tick] == other.hashes[tick]:
			pair.agreed_at = tick
			if pair.desync != null:
				pair.desync.agreed_again_at = tick
				pair.desync = null
		elif pair.desync == null:
			pair.desync = _desync_between(stream, other, tick)
			pair.desync.agreed_at = pair.agreed_at
			found.append(pair.desync)


## The server is named first, or else the game with the lower id.
static func _desync_between(a: Stream, b: Stream, tick: int) -> Desync:
	var is_in_order := a.peer.game_id < b.peer.game_id if a.peer.source == "rollback" else a.peer.source == "server"
	var desync := Desync.new()
	desync.tick = tick
	desync.path = (a if is_in_order else b).path
	desync.first = (a if is_in_order else b).peer
	desync.second = (b if is_in_order else a).peer
	return desync
