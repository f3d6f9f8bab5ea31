extends "res://support/suite.gd"
## Frees or replaces everything from inside every callback. The sanitizer's build is the real judge.

const Worm = preload("res://support/worm.gd")
const PLAYER_CALLBACKS = [
	"method key", "reset function", "undo", "setter", "mixer_applied", "animation_started",
	"animation_finished", "animation_changed", "current_animation_changed", "animation_looped",
	"controller_finished", "state_entered", "state_exited", "animation_list_changed", "caches_cleared",
]
const CROWD_SIGNALS = ["animation_event", "animation_finished", "animation_looped"]


## It is outside what is freed, since the engine cannot free a script's object while that runs.
class Bystander:
	extends Node
	var actions = {}
	var calls = 0
	var value := 0.0:
		set(_given):
			run("setter")

	func run(callback):
		if actions.has(callback):
			var action = actions[callback]
			actions.erase(callback)
			calls += 1
			action.call()

	func hit():
		run("method key")

	func hit_reset():
		run("reset function")

	func cry():
		pass

	func cry_reset():
		run("undo")


func test_a_player_survives_anything_from_any_callback():
	var actions = {
		"free the player": func(level): level.get_node("Player").free(),
		"free its parent": func(level): level.free(),
		"free a target": func(level): level.get_node("Skeleton").free(),
		"take it out of the tree": func(level): level.get_parent().remove_child(level),
		"drop the libraries": func(level): level.get_node("Player").libraries = {},
		"add a mask": func(level): level.get_node("Player").add_mask("m", {"head": ONE}),
		"bake again": func(level): level.get_node("Player").bake_from(level.get_node("Stock")),
		"clear the caches": func(level): level.get_node("Player").clear_caches(),
		"replace the shapes": func(level): level.get_node("Player").hit_shapes = [],
	}
	Engine.physics_ticks_per_second = 240
	var cases = []
	for callback in PLAYER_CALLBACKS:
		for action in actions:
			cases.append(_player_case(callback, action, actions[action]))

	# What the actions leave behind may print errors, which other suites check.
	Engine.print_error_messages = false
	for frame in 16:
		for case in cases:
			if is_instance_valid(case.player) and not case.player.is_queued_for_deletion():
				_direct(case, frame)
		await physics_frames(1)
	Engine.print_error_messages = true
	for case in cases:
		same(case.bystander.calls, 1, case.title)
		# The engine itself refuses to free an object that is emitting a signal.
		if "free the player" not in case.title:
			check(is_instance_valid(case.player) != ("parent" in case.title), case.title)
		if is_instance_valid(case.level):
			case.level.free()


func test_a_crowd_survives_anything_from_any_signal():
	var library = Worm.crowd(self).library
	var actions = {
		"free its parent": func(crowd): crowd.get_parent().free(),
		"drop the library": func(crowd): crowd.library = null,
		"replace the library": func(crowd): crowd.library = library.duplicate(),
		"remove every member": func(crowd): crowd.clear(),
		"change the history": func(crowd): crowd.history_ticks = 3,
		"free the drawer": func(crowd): crowd.get_child(-1, true).free(),
	}
	var cases = []
	for event in CROWD_SIGNALS:
		for action in actions:
			var level = Node3D.new()
			var crowd = TactusCrowd3D.new()
			crowd.library = library
			level.add_child(crowd)
			add_child(level)
			for animation in ["sway", "sway", "left", "left"]:
				crowd.add_member(Transform3D(), animation)
			var bystander = _bystander(event, actions[action].bind(crowd))
			crowd.connect(event, func(_a = 0, _b = 0, _c = 0): bystander.run(event))
			cases.append({"crowd": crowd, "bystander": bystander, "title": "%s in %s" % [action, event]})
	Engine.time_scale = 8
	await physics_frames(14)
	for case in cases:
		same(case.bystander.calls, 1, case.title)
		check(is_instance_valid(case.crowd) != ("parent" in case.title), case.title)


func test_a_tile_clock_survives_a_tick_source_that_frees_it():
	var level = Node.new()
	var clock = TactusTileClock.new()
	level.add_child(clock)
	add_child(level)
	var source = TickSource.new()
	source.doomed = level
	add_child(source)
	clock.tick_source = source.get_path()
	await physics_frames(4)
	check(not is_instance_valid(clock))


class TickSource:
	extends Node
	var doomed

	func get_tick():
		if is_instance_valid(doomed):
			doomed.free()
		return 1


func _bystander(callback, action):
	var bystander = Bystander.new()
	bystander.actions[callback] = action
	add_child(bystander, true)
	return bystander


func _player_case(callback, title, action):
	var level = Node3D.new()
	var bystander = _bystander("", null)
	var path = "../" + bystander.name
	var busy = Make.calls(Make.animation(3), {1: ["hit"]}, path)
	Make.track(busy, path + ":value", {0: 0.0, 3: 1.0})
	Make.track(busy, "Skeleton:hips", {0: Vector3.ZERO, 3: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	var loop = Make.calls(Make.animation(2, Animation.LOOP_LINEAR), {1: ["cry"]}, path)
	var player = TactusPlayer.new()
	player.name = "Player"
	var skeleton = Make.skeleton()
	skeleton.name = "Skeleton"
	for node in [skeleton, Make.stock_player({"busy": busy, "loop": loop, "short": Make.animation(1)}), player]:
		level.add_child(node)
	add_child(level)
	player.bake_from(level.get_node("Stock"))
	var machine = TactusStateMachine.new()
	machine.add_state("first", "short")
	machine.add_state("second", "short")
	machine.add_transition("first", "second", [], 0, 2)
	player.add_state_machine("machine", machine)
	player.smooth_drawing = true
	if player.has_signal(callback):
		player.connect(callback, func(_a = 0, _b = 0): bystander.run(callback))
	bystander.actions[callback] = action.bind(level)
	return {"level": level, "player": player, "bystander": bystander, "title": "%s in %s" % [title, callback]}


func _direct(case, frame):
	match frame:
		0:
			case.player.play("busy")
		1:
			case.player.queue("loop")
		2:
			case.player.get_controller("arms").play_once("short")
		3:
			case.player.get_controller("legs").run_state_machine("machine")
		4:
			case.state = case.player.save_state()
		10:
			case.player.load_state(case.state)
		12:
			case.player.clear_caches()
		13:
			case.player.libraries = case.player.libraries
