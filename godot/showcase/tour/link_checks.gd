extends RefCounted
## Works each control of the link, and checks what it does.

const BadLink := preload("../server/bad_link.gd")
const Characters := preload("../common/characters.gd")
const Connection := preload("../client/connection.gd")
const Controls := preload("../client/controls.gd")
const Picture := preload("picture.gd")
const Steps := preload("steps.gd")

const WORSE := {latency = 180.0, jitter = 60.0, loss = 25.0}
const CUT := {loss = 100.0}

var _steps: Steps
var _characters: Characters
var _connection: Connection
var _controls: Controls


func _init(steps: Steps) -> void:
	_steps = steps
	_characters = steps.client.characters
	_connection = steps.client.connection
	_controls = steps.client.controls


## The client cannot hear of the crowd's new clip or of the bot's moves, so the comparison must fail.
func cut() -> void:
	_steps.set_faults(CUT)
	_controls.crowd_clips.item_selected.emit(_characters.clips.all.find(_characters.clips.cheer))
	var audit := _connection.audit
	# Just as the verdict changes, which is when a picture could have the old words in the new color.
	await _steps.until("the verdict to change", func() -> bool: return not audit.agrees())
	Picture.take(_steps)
	_steps.report("Cut link", _steps.client.readout.verdict.text)
	await _steps.until("the crowd and the fighters to differ", func() -> bool:
		return not audit.agrees_on("Crowd") and not audit.agrees_on("Fighters"))


func recover() -> void:
	_steps.set_faults(WORSE)
	await _steps.until("the relay to slow down", func() -> bool:
		return _connection.link.latency > (WORSE.latency + BadLink.USUAL.latency) / 2)
	_steps.set_faults(BadLink.USUAL)
	await _steps.settle("Recovery")


func pause() -> void:
	_controls.pause.button_pressed = true
	await _steps.wait_ticks(2)
	var held := _characters.get_tick()
	await _steps.wait_ticks(30)
	var ticks := [_steps.client.arena.tile_clock.tick]
	for node: Node in [_connection.fighter.player, _characters.guest, _characters.creature, _characters.crowd]:
		ticks.append(node.call(&"get_tick"))
	_steps.check(ticks.count(held) == ticks.size(), "A pause at tick %d left the characters at %s." % [held, ticks])
	_steps.report("Pause", "fighter, guest, creature, crowd and tiles all held at tick %d" % held)
	_controls.pause.button_pressed = false
	await _steps.settle("Resume")


func roll_back() -> void:
	_controls.roll_back.pressed.emit()
	var outcome: Array = await _connection.rolled_back
	_steps.check(outcome[1], "A replay of %d ticks gave another state." % outcome[0])
	await _steps.until("the late input", _characters.guest.get_controller("stunt").is_playing)
	await _steps.settle("Rollback")


func rejoin() -> void:
	var clips := _characters.clips
	_controls.rejoin.pressed.emit()
	await _steps.until("the client to leave", func() -> bool: return not _characters.is_following())
	_controls.guest_clips.item_selected.emit(clips.all.find(clips.stunt))
	await _steps.until("its fighter", func() -> bool: return _steps.client.input != null)
	await _steps.settle("Rejoin")
	_steps.check(_characters.guest.current_animation == clips.stunt, "It missed the clip that began while it was away.")
