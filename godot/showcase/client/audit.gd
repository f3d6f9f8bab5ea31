extends RefCounted
## Compares the client's checksums with those that the server had at the same tick.

enum Verdict { JOINING, AGREE, DIFFER }

const SUBJECTS: PackedStringArray = ["Fighters", "Guest", "Creature", "Crowd"]

## By subject: the last pair that was compared, the client's first.
var pairs := {}

## Ticks with a verdict, since the counts were reset.
var compared := 0
var agreed := 0

## The first tick that had the present verdict, and how many have been compared since.
var changed_at := 0
var streak := 0

## By tick, until the other side's comes.
var _clients := {}
var _servers := {}
var _last_tick := -1


func verdict() -> Verdict:
	if pairs.size() < SUBJECTS.size():
		return Verdict.JOINING
	return Verdict.AGREE if Array(SUBJECTS).all(agrees_on) else Verdict.DIFFER


func agrees() -> bool:
	return verdict() == Verdict.AGREE


func agrees_on(subject: String) -> bool:
	return pairs.has(subject) and pairs[subject][0] == pairs[subject][1] and pairs[subject][0] != 0


func add_clients(tick: int, checksums: Dictionary) -> void:
	if tick > _last_tick:
		_clients[tick] = checksums
		_compare(tick)


func add_servers(tick: int, checksums: Dictionary) -> void:
	_servers[tick] = checksums
	_compare(tick)


func reset_counts() -> void:
	compared = 0
	agreed = 0


## For a new connection.
func forget_verdict() -> void:
	pairs.clear()
	streak = 0


func _compare(tick: int) -> void:
	if not _clients.has(tick) or not _servers.has(tick):
		return
	var before := verdict()
	for subject: String in _servers[tick]:
		pairs[subject] = [_clients[tick][subject], _servers[tick][subject]]
	if verdict() != before:
		changed_at = tick
		streak = 0
	streak += 1
	compared += int(verdict() != Verdict.JOINING)
	agreed += int(agrees())
	for past: int in range(_last_tick + 1, tick + 1):
		_clients.erase(past)
		_servers.erase(past)
	_last_tick = tick
