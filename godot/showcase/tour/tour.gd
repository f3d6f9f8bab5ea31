extends Node
## Plays the duel and works the controls where there is nobody to, prints the figures, and takes a picture.

const Client := preload("../client/client.gd")
const DuelChecks := preload("duel_checks.gd")
const LinkChecks := preload("link_checks.gd")
const Picture := preload("picture.gd")
const Steps := preload("steps.gd")

var _client: Client
var _steps: Steps


func _init(client: Client) -> void:
	_client = client
	_steps = Steps.new(client)
	add_child(_steps)


func _ready() -> void:
	# A software renderer takes seconds over the whole crowd, so only the pictures are drawn.
	RenderingServer.render_loop_enabled = false
	var link := LinkChecks.new(_steps)
	var duel := DuelChecks.new(_steps)
	await _steps.until("its fighter", func() -> bool: return _client.input != null)
	await _steps.settle("Join")
	_client.controls.side_view.button_pressed = true
	if _client.options.hits > 0:
		duel.check_feet()
		await duel.check_devices()
		_client.connection.audit.reset_counts()
		await duel.check_hits(_client.options.hits)
		await duel.pose_for_picture()
	_print_figures()
	_save_picture()

	await link.cut()
	await link.recover()
	await link.pause()
	await link.roll_back()
	await link.rejoin()
	var ticks := _client.connection.ticks_off_the_clock
	_steps.check(ticks == 0, "The characters were not on one clock for %d ticks." % ticks)
	_steps.report("Checksums", "agree" if _client.connection.audit.agrees() else "DIFFER")
	get_tree().quit(1 if _steps.has_failed or not _client.connection.audit.agrees() else 0)


func _print_figures() -> void:
	var audit := _client.connection.audit
	var link := _client.connection.link
	var characters := _client.characters
	_steps.report("Crowd", "%d members" % characters.crowd.get_members().size())
	_steps.report("Clips", ", ".join(characters.clips.all))
	_steps.report("Hit shapes", "%d on the guest" % characters.guest_model.hit_shapes.size())
	_steps.report("Latency", "%.0f ms each way" % link.latency)
	_steps.report("Loss", "%.1f%%" % link.loss)
	_steps.report("Bytes/s", "%.0f down, %.0f up" % [link.down, link.up])
	_steps.report("In step", "%d of %d ticks" % [audit.agreed, audit.compared])


func _save_picture() -> void:
	var path: String = _client.options.screenshot
	var picture := Picture.take(_steps)
	_steps.check(picture.save_png(path) == OK, "%s cannot be written." % path)
	_steps.report("Verdict", _client.readout.verdict.text)
	_steps.report("Screenshot", path)
