extends RefCounted
## Lets several sides take turns, so that the machine's load falls on all of them alike.

const ROUNDS := 21

## By side, a dictionary of numbers for each round.
var _samples := {}


## Each side is a Callable that gives one sample. Every other round runs backwards.
func run(sides: Dictionary) -> void:
	var names := sides.keys()
	for side: String in names:
		await sides[side].call()
		_samples[side] = []
	for turn: int in ROUNDS:
		names.reverse()
		for side: String in names:
			_samples[side].append(await sides[side].call())


func typical(side: String, what: String) -> float:
	var numbers: Array[float] = []
	for sample: Dictionary in _samples[side]:
		numbers.append(sample[what])
	return median(numbers)


## The median of the rounds' own ratios.
func ratio(side: String, other: String, what: String) -> float:
	var ratios: Array[float] = []
	for turn: int in ROUNDS:
		ratios.append(_samples[side][turn][what] / maxf(_samples[other][turn][what], 1e-9))
	return median(ratios)


static func median(numbers: Array[float]) -> float:
	numbers.sort()
	return snappedf(numbers[numbers.size() >> 1], 0.0001)
