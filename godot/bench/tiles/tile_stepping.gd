extends RefCounted
## The processor's time for one step of the clock, with the script's call included.

const Rounds := preload("res://tile_rounds.gd")
const Samples := preload("res://tile_samples.gd")
const SINGLE_IMAGE_TILES := 10
const ARRAY_TILES := 1024
const STEPS := 5000

## Longer than the steps of a sample, and than Luanti's minute.
const SLOW_MS := 100000

var _clock: TactusTileClock
var _slow := Samples.bake(SINGLE_IMAGE_TILES, SLOW_MS, {single_image = true})
var _fast := Samples.bake(SINGLE_IMAGE_TILES, 16, {single_image = true})
var _many := Samples.bake(ARRAY_TILES, 16)


func _init(clock: TactusTileClock) -> void:
	_clock = clock


func measure() -> Dictionary:
	var rounds := Rounds.new()
	await rounds.run(
		{
			"quiet": _step.bind([_slow], TactusTileClock.KIND_SHARED, true),
			"luanti": _step.bind([_slow], TactusTileClock.KIND_LUANTI, true),
			"off": _step.bind([_slow], TactusTileClock.KIND_SHARED, false),
			"many": _step.bind([_slow, _many], TactusTileClock.KIND_SHARED, true),
			"changing": _step.bind([_fast], TactusTileClock.KIND_SHARED, true),
			"stock": _step_stock.bind(_slow),
			"stock_many": _step_stock.bind(_many),
		}
	)
	_clock.kind = TactusTileClock.KIND_SHARED
	_clock.enabled = true
	return {
		step_us = rounds.typical("quiet", "us"),
		step_luanti_us = rounds.typical("luanti", "us"),
		step_off_us = rounds.typical("off", "us"),
		step_1024_array_tiles_us = rounds.typical("many", "us"),
		step_1024_array_tiles_vs_none = rounds.ratio("many", "quiet", "us"),
		step_all_changing_us = rounds.typical("changing", "us"),
		animated_texture_step_us = rounds.typical("stock", "us"),
		animated_texture_step_vs_tactus = rounds.ratio("stock", "quiet", "us"),
		animated_texture_1024_step_us = rounds.typical("stock_many", "us"),
	}


## Copies of the sets are in use for this sample alone.
func _step(sets: Array, kind: int, is_enabled: bool) -> Dictionary:
	var in_use: Array[TactusTileSet] = []
	for tiles: TactusTileSet in sets:
		in_use.append(tiles.duplicate())
		Samples.materials_of(in_use.back())
	_clock.kind = kind
	_clock.enabled = is_enabled
	# The first run makes each frame's texture.
	_time_steps(kind)
	return {us = _time_steps(kind)}


func _time_steps(kind: int) -> float:
	var clock := _clock
	var start := Time.get_ticks_usec()
	if kind == TactusTileClock.KIND_LUANTI:
		for step: int in STEPS:
			clock.step(1.0 / 60)
	else:
		for tick: int in STEPS:
			clock.set_tick(tick)
	return float(Time.get_ticks_usec() - start) / STEPS


func _step_stock(tiles: TactusTileSet) -> Dictionary:
	var textures: Array[AnimatedTexture] = []
	for tile: String in tiles.get_tile_names():
		textures.append(Samples.animated_texture(tiles, tile))
	var steps := ceili(float(STEPS) / textures.size())
	RenderingServer.frame_pre_draw.emit()
	var start := Time.get_ticks_usec()
	for step: int in steps:
		RenderingServer.frame_pre_draw.emit()
	return {us = float(Time.get_ticks_usec() - start) / steps}
