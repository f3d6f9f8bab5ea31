extends Node
## Works the controls where there is nobody to, checks what each does, and takes a picture.

## After every other node has shown this frame.
signal _frame_ended

const BadLink := preload("../server/bad_link.gd")
const Characters := preload("../common/characters.gd")
const Connection := preload("connection.gd")
const Controls := preload("controls.gd")
const Autoplay := preload("../server/autoplay.gd")

const WORSE := {latency = 180.0, jitter = 60.0, loss = 25.0}
const CUT := {loss = 100.0}

## Long enough for two of the crowd's checksums.
const SETTLED_TICKS := 2 * Characters.TICKS_BETWEEN_CROWD_CHECKSUMS + 1
const PATIENCE_MS := 60_000

var _characters: Characters
var _connection: Connection
var _controls: Controls
var _tile_clock: TactusTileClock
var _options: Dictionary
var _has_failed := false


func _init(
	characters: Characters, connection: Connection, controls: Controls, tile_clock: TactusTileClock, options: Dictionary
) -> void:
	_characters = characters
	_connection = connection
	_controls = controls
	_tile_clock = tile_clock
	_options = options


func _ready() -> void:
	# A software renderer takes seconds over this crowd, so only the picture is drawn.
	RenderingServer.render_loop_enabled = false
	await _settle("Join")
	await _change_link()
	await _pause()
	await _roll_back()
	await _rejoin()
	await _watch()
	_print_figures()
	_take_picture()
	get_tree().quit(1 if _has_failed or not _connection.audit.agrees() else 0)


func _process(_delta: float) -> void:
	_frame_ended.emit()


func _change_link() -> void:
	await _cut_link()
	_report("Cut link", "the checksums differ, as they must")
	_set_faults(WORSE)
	await _settle("Worse link")
	_set_faults(BadLink.USUAL)


## The client cannot hear of the new clip, so this shows that the comparison can fail.
func _cut_link() -> void:
	_set_faults(CUT)
	_controls.crowd_clips.item_selected.emit(_characters.clips.all.find(_characters.clips.cheer))
	await _until("the checksums to differ", func() -> bool: return not _connection.audit.agrees_on("Crowd"))


func _pause() -> void:
	_controls.pause.button_pressed = true
	await _wait_ticks(2)
	var held := _characters.hero.get_tick()
	await _wait_ticks(30)
	var ticks := [
		_characters.hero.get_tick(), _characters.creature.get_tick(), _characters.crowd.get_tick(), _tile_clock.tick
	]
	if ticks.count(held) != ticks.size():
		_fail("A pause at tick %d left the hero, the creature, the crowd and the tiles at %s." % [held, ticks])
	_report("Pause", "hero, creature, crowd and tiles all held at tick %d" % held)
	_controls.pause.button_pressed = false
	await _settle("Resume")


func _roll_back() -> void:
	_controls.roll_back.pressed.emit()
	var outcome: Array = await _connection.rolled_back
	if not outcome[1]:
		_fail("A replay of %d ticks gave another state." % outcome[0])
	await _until("the late input", _characters.hero.get_controller("stunt").is_playing)
	await _settle("Rollback")


func _rejoin() -> void:
	_controls.rejoin.pressed.emit()
	await _until("the client to leave", func() -> bool: return not _characters.is_following())
	_controls.hero_clips.item_selected.emit(_characters.clips.all.find(_characters.clips.stunt))
	await _settle("Rejoin")
	if _characters.hero.current_animation != _characters.clips.stunt:
		_fail("It came back without the clip that began while it was away.")
	_controls.hero_clips.item_selected.emit(_characters.clips.all.find(_characters.clips.gait))


## On the usual link, until the join has left the measurements, and then for a good pose.
func _watch() -> void:
	_connection.audit.reset_counts()
	await _wait_ticks(_options.ticks)
	if _options.ends_cut:
		await _cut_link()
	else:
		await _until("the checksums to agree", _is_photogenic)


func _is_photogenic() -> bool:
	var upper := _characters.hero.get_controller("upper")
	var is_posed := upper.is_playing() and _characters.hero.get_tick() % Autoplay.GESTURE_TICKS > 2 * Autoplay.FADE
	return _connection.audit.agrees() and is_posed


func _print_figures() -> void:
	var audit := _connection.audit
	var link := _connection.link
	if _connection.ticks_off_the_clock > 0:
		_fail("The characters were not on one clock for %d ticks." % _connection.ticks_off_the_clock)
	_report("Tick", str(_characters.hero.get_tick()))
	_report("Crowd", "%d members" % _characters.crowd.get_members().size())
	_report("Clips", ", ".join(_characters.clips.all))
	_report("Hit shapes", str(_characters.hero_model.hit_shapes.size()))
	_report("Latency", "%.0f ms each way" % link.latency)
	_report("Loss", "%.1f%%" % link.loss)
	_report("Bytes/s", "%.0f down, %.0f up" % [link.down, link.up])
	_report("In step", "%d of the last %d ticks" % [audit.agreed, audit.compared])
	_report("Checksums", "agree" if audit.agrees() else "DIFFER")


func _take_picture() -> void:
	RenderingServer.force_draw()
	if get_viewport().get_texture().get_image().save_png(_options.screenshot) != OK:
		_fail("%s cannot be written." % _options.screenshot)
	else:
		_report("Screenshot", _options.screenshot)


func _settle(title: String) -> void:
	var audit := _connection.audit
	var start := Time.get_ticks_msec()
	audit.streak = 0
	if await _until("the checksums to agree", func() -> bool: return audit.agrees() and audit.streak >= SETTLED_TICKS):
		_report(title, "in step for %d ticks, after %.1f s" % [SETTLED_TICKS, (Time.get_ticks_msec() - start) / 1000.0])


## After one failure it waits for nothing, and so goes on to the figures.
func _until(what: String, condition: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not _has_failed and not condition.call():
		if Time.get_ticks_msec() > deadline:
			_fail("It waited in vain for %s." % what)
		await _frame_ended
	return not _has_failed


func _wait_ticks(ticks: int) -> void:
	var end := _connection.server_tick + ticks
	await _until("the server", func() -> bool: return _connection.server_tick >= end)


func _set_faults(faults: Dictionary) -> void:
	for fault: String in faults:
		(_controls.sliders[fault] as Slider).value = faults[fault]


func _report(title: String, text: String) -> void:
	print("%-12s%s" % [title + ":", text])


func _fail(cause: String) -> void:
	printerr(cause)
	_has_failed = true
