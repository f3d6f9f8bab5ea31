extends "res://support/suite.gd"
## Stepping with physics, under Engine.time_scale and the engine's own interpolation.

const Worm = preload("res://support/worm.gd")
const PHYSICS = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS


func test_it_follows_the_time_scale_as_the_stock_player_does():
	var pair = [baked_puppet({"a": Make.ramp(600)}), Make.puppet(self, {"a": Make.ramp(600)})]
	pair[0].player.callback_mode_process = PHYSICS
	pair[1].stock.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	pair[0].player.play("a")
	pair[1].stock.play("a")
	await physics_frames(2)
	for scale in [0.25, 0.0, 0.1, 2.5, 0.0]:
		await _set_time_scale(scale)
		var before = [pair[0].number, pair[1].number]
		await physics_frames(20)
		near(pair[0].number - before[0], 20 * scale, 0.0001, str(scale))
		near(pair[0].number - before[0], pair[1].number - before[1], 0.001, str(scale))


func test_root_motion_is_whole_at_any_time_scale():
	var walk = Make.animation(600)
	Make.track(walk, "Sprite:position", {0: Vector2.ZERO, 600: Vector2(600, 0)})
	var puppet = Make.puppet(self, {"walk": walk})
	puppet.stock.root_motion_track = "Sprite"
	puppet.player.bake_from(puppet.stock)
	puppet.player.callback_mode_process = PHYSICS
	puppet.player.play("walk")
	await physics_frames(2)
	for scale in [0.25, 3.0, 0.0]:
		await _set_time_scale(scale)
		var walked = 0.0
		for frame in 12:
			await physics_frames(1)
			walked += puppet.player.get_root_motion_position_2d().x
		near(walked, 12 * scale, 0.001, str(scale))


func test_slow_motion_is_drawn_between_ticks():
	var puppet = baked_puppet({"a": Make.ramp(600)})
	puppet.player.callback_mode_process = PHYSICS
	puppet.player.play("a")
	await _set_time_scale(0.25)
	var drawn = await _drawn_values(func(): return puppet.number, 12)
	var steps = range(1, drawn.size()).map(func(index): return drawn[index] - drawn[index - 1])
	check(steps.min() >= 0 and drawn.any(func(number): return number != floorf(number)), str(drawn))
	same(puppet.number, floorf(puppet.number), "scripts see whole ticks")


func test_manual_stepping_does_not_read_the_time_scale():
	var puppet = baked_puppet({"a": Make.ramp(600)})
	puppet.player.play("a")
	await _set_time_scale(0)
	puppet.player.advance(3)
	puppet.player.step()
	same(puppet.number, 4.0)


func test_a_crowd_follows_the_time_scale():
	var crowd = Worm.crowd(self)
	crowd.auto_advance = true
	for scale in [0.5, 0.0, 2.0]:
		await _set_time_scale(scale)
		var before = crowd.get_tick()
		await physics_frames(8)
		same(crowd.get_tick() - before, int(8 * scale))


## The node, a bone and a plain property all move by one a tick, and must be drawn at one moment.
func test_smooth_drawing_agrees_with_the_engines_interpolation():
	Engine.physics_ticks_per_second = 20
	get_tree().physics_interpolation = true
	var animation = Make.ramp(200)
	Make.track(animation, "Prop:position", {0: Vector3.ZERO, 200: Vector3(200, 0, 0)})
	Make.track(animation, "Skeleton:hips", {0: Vector3.ZERO, 200: Vector3(200, 0, 0)}, Animation.TYPE_POSITION_3D)
	var puppet = baked_puppet({"a": animation})
	puppet.player.smooth_drawing = true
	puppet.player.callback_mode_process = PHYSICS
	puppet.player.play("a")
	var read = func():
		var prop = puppet.get_node("Prop").get_global_transform_interpolated().origin.x
		return Vector3(puppet.number, prop, puppet.get_node("Skeleton").get_bone_pose_position(0).x)
	for scale in [1.0, 0.25, 1.5]:
		await _set_time_scale(scale)
		await _drawn_values(read, 2)
		var drawn = await _drawn_values(read, 8)
		check(drawn.any(func(values): return values.x != floorf(values.x)), str(drawn))
		for values in drawn:
			near(values, Vector3.ONE * values.x, 0.01, str(scale))
		same(puppet.get_node("Prop").position.x, puppet.number, "a physics frame begins on a whole tick")


## The engine reads it once for each drawn frame. On a busy machine, the player first draws in the second.
func _set_time_scale(scale):
	Engine.time_scale = scale
	for frame in 2:
		await get_tree().process_frame
		await physics_frames(2)


## What each frame has just before it is drawn, for some physics frames.
func _drawn_values(read, frames):
	var recorder = FrameRecorder.new(read)
	add_child(recorder)
	await physics_frames(frames)
	var drawn = recorder.drawn
	recorder.free()
	return drawn


class FrameRecorder:
	extends Node
	var drawn = []
	var _read

	func _init(read):
		_read = read

	func _process(_delta):
		# Queued after the player's own call.
		_note.call_deferred()

	func _note():
		drawn.append(_read.call())
