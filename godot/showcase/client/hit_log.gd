extends RefCounted
## Compares the hits that this client saw its fighter make with those that the server found.

## Two lunges are further apart than this, so nearer hits are of the same one.
const SAME_LUNGE_TICKS := 20

## Hits that the server found too, and those of them that it found only by rewinding the target.
var confirmed := 0
var needed_rewinding := 0

## Hits that only the server found.
var unseen := 0

var _seen_ticks := PackedInt64Array()


func count_seen() -> int:
	return _seen_ticks.size()


func last_seen_tick() -> int:
	return -1 if _seen_ticks.is_empty() else _seen_ticks[-1]


func add_seen(tick: int) -> void:
	_seen_ticks.append(tick)


## [param tick] is the one that the client was showing.
func add_servers(tick: int, hits_in_present: bool) -> void:
	for seen_tick: int in _seen_ticks:
		if absi(seen_tick - tick) < SAME_LUNGE_TICKS:
			confirmed += 1
			needed_rewinding += int(not hits_in_present)
			return
	unseen += 1
