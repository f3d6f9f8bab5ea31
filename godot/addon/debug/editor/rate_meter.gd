@tool
extends RefCounted
## How fast a count has grown over the last two seconds.

const WINDOW_SECONDS := 2.0

var _times: Array[float] = []
var _counts: Array[int] = []


func add(seconds: float, count: int) -> void:
	# A count begins again with a new connection, or as a player comes into range.
	if not _counts.is_empty() and (count < _counts[-1] or seconds <= _times[-1]):
		_times.clear()
		_counts.clear()
	_times.append(seconds)
	_counts.append(count)
	while seconds - _times[0] > WINDOW_SECONDS:
		_times.pop_front()
		_counts.pop_front()


func per_second() -> float:
	return (_counts[-1] - _counts[0]) / (_times[-1] - _times[0]) if _counts.size() > 1 else 0.0
