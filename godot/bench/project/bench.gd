extends Node
## Times TactusPlayer beside the stock nodes. docs/performance.md has the method.

const Skeletons := preload("res://skeletons.gd")
const Sprites := preload("res://sprites.gd")
const Trees := preload("res://trees.gd")
const CHARACTERS := 500
const ROUNDS := 41
const WARM_UP_FRAMES := 2
const TIMED_FRAMES := 4

var _figures := {}


func _ready() -> void:
	var skeletons := Skeletons.new(CHARACTERS)
	add_child(skeletons)
	await _compare("skeleton", "animation_tree", skeletons.step_stock, skeletons.step_tactus)
	var agrees := skeletons.agree()
	_figures["bake_seconds"] = skeletons.bake_seconds
	skeletons.free()

	var trees := Trees.new(CHARACTERS)
	add_child(trees)
	await _compare("tree", "animation_tree", trees.step_stock, trees.step_tactus)
	agrees = agrees and trees.agree()
	trees.free()

	var sprites := Sprites.new(CHARACTERS)
	add_child(sprites)
	await _compare("sprite", "animation_player", sprites.step_stock, sprites.step_tactus)
	agrees = agrees and sprites.agree()
	sprites.save()
	await _compare("rollback", "animation_player", sprites.replay_stock, sprites.replay_tactus)
	agrees = agrees and sprites.agree()
	await _compare(
		"rollback_with_saves",
		"animation_player",
		sprites.replay_and_save_stock,
		sprites.replay_and_save_tactus
	)

	print("FIGURES ", JSON.stringify(_figures, "", false))
	if not agrees:
		printerr("The two sides did not give the same scene.")
	get_tree().quit(0 if agrees else 1)


## The two take turns, and the figure is the median of the rounds' own ratios.
func _compare(work: String, peer: String, stock: Callable, tactus: Callable) -> void:
	var stock_times: Array[float] = []
	var tactus_times: Array[float] = []
	var ratios: Array[float] = []
	for turn: int in ROUNDS:
		stock_times.append(await _time(stock))
		tactus_times.append(await _time(tactus))
		ratios.append(stock_times[turn] / tactus_times[turn])
	_figures["%s_vs_%s" % [work, peer]] = _median(ratios)
	_figures["%s_stock_us" % work] = _median(stock_times)
	_figures["%s_tactus_us" % work] = _median(tactus_times)


## Microseconds for a character. Each call has a frame of its own, so the scene is clean before it.
func _time(work: Callable) -> float:
	var total := 0
	for frame: int in WARM_UP_FRAMES + TIMED_FRAMES:
		await get_tree().process_frame
		var start := Time.get_ticks_usec()
		work.call()
		if frame >= WARM_UP_FRAMES:
			total += Time.get_ticks_usec() - start
	return float(total) / TIMED_FRAMES / CHARACTERS


static func _median(numbers: Array[float]) -> float:
	numbers.sort()
	return snappedf(numbers[numbers.size() >> 1], 0.001)
