extends "res://support/suite.gd"
## The engine's own mixer plays a stream that notes where it is started, and whether it is mixed.

var puppet
var tape


class Tape:
	extends AudioStream
	## In ticks.
	var starts = []
	var mixed = []

	func _get_length():
		return 1.0

	func _instantiate_playback():
		var head = Head.new()
		head.starts = starts
		head.mixed = mixed
		return head


class Head:
	extends AudioStreamPlayback
	var starts
	var mixed
	var index

	func _start(seconds):
		index = starts.size()
		starts.append(roundi(seconds * 60))
		mixed.append(0)

	func _stop():
		pass

	func _is_playing():
		return true

	func _mix(_buffer, _rate, frames):
		mixed[index] += frames
		return frames


func _ready():
	tape = Tape.new()
	var animation = Make.animation(120)
	var track = Make.track(animation, "Voice", {}, Animation.TYPE_AUDIO)
	animation.audio_track_insert_key(track, Make.seconds(10), tape, Make.seconds(6))
	puppet = Make.puppet(self, {"shout": animation, "quiet": Make.ramp(120)})
	var voice = AudioStreamPlayer.new()
	voice.name = "Voice"
	puppet.add_child(voice)
	same(puppet.player.bake_from(puppet.stock), PackedStringArray())
	puppet.player.play("shout")


func test_a_key_starts_its_stream_once_as_the_stock_player_does():
	await _run(9)
	same(tape.starts, [])
	await _run(10)
	same(tape.starts, [6])
	same(await _audible(), [0])

	puppet.player.stop()
	puppet.stock.play("shout")
	for tick in 19:
		puppet.stock.advance(Make.seconds(1))
	await _mixes(2)
	same(tape.starts, [6, 6])


func test_sound_follows_a_seek():
	await _run(12)
	puppet.player.seek(40, true)
	await _run(1)
	same(tape.starts, [6, 36])
	same(await _audible(), [1])
	puppet.player.seek(2, true)
	await _run(1)
	same(await _audible(), [])


func test_a_replay_does_not_restart_it():
	await _run(7)
	var state = puppet.player.save_state()
	await _run(7)
	for rollback in 4:
		puppet.player.load_state(state)
		await _run(8 + rollback)
	same(tape.starts, [6])
	same(await _audible(), [0])


func test_a_mispredicted_key_is_stopped():
	await _run(7)
	var state = puppet.player.save_state()
	await _run(7)
	same(await _audible(), [0])
	puppet.player.load_state(state)
	puppet.player.play("quiet")
	await _run(8)
	same(await _audible(), [])
	same(tape.starts, [6])


func test_a_key_that_a_replay_finds_late_starts_part_way_in():
	puppet.player.play("quiet")
	var state = puppet.player.save_state()
	await _run(20)
	puppet.player.load_state(state)
	puppet.player.play("shout")
	await _run(20)
	same(tape.starts, [16])


func test_pause_stop_and_leaving_the_tree_silence_it():
	await _run(20)
	puppet.player.pause()
	same(await _audible(), [])
	puppet.player.play()
	await _run(1)
	same(tape.starts, [6, 17])
	puppet.player.stop()
	same(await _audible(), [])
	check(not puppet.get_node("Voice").playing)

	puppet.player.play("shout")
	await _run(12)
	same(await _audible(), [2])
	puppet.player.free()
	same(await _audible(), [])


## All in one frame, as a rollback is. The mixer then starts what it has been given.
func _run(ticks):
	for tick in ticks:
		puppet.player.advance(1)
	await get_tree().process_frame
	await _mixes(2)


## Which of the starts the mixer is still reading. A stopped one is faded out over one mix.
func _audible():
	await _mixes(3)
	var before = tape.mixed.duplicate()
	await _mixes(2)
	return range(before.size()).filter(func(index): return tape.mixed[index] > before[index])


func _mixes(count):
	var since = AudioServer.get_time_since_last_mix()
	while count > 0:
		await get_tree().process_frame
		count -= int(AudioServer.get_time_since_last_mix() < since)
		since = AudioServer.get_time_since_last_mix()
