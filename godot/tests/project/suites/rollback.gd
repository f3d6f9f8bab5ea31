extends "res://support/suite.gd"

const RandomAnimation = preload("res://support/random_animation.gd")
const PATTERN_SETTING = "tactus/rollback/reset_function_pattern"


func test_a_load_writes_the_scene_and_is_silent():
	var animation = Make.calls(Make.ramp(6), {2: ["note", "key"]})
	Make.steps(animation, ".:count", {0: 1, 3: 2})
	Make.steps(animation, ".:text", {4: "late"})
	var puppet = baked_puppet({"a": animation})
	puppet.text = "before"
	puppet.player.play("a")
	puppet.player.advance(1)
	var early = puppet.player.save_state()
	puppet.player.advance(8)
	var late = puppet.player.save_state()
	puppet.take_calls()
	puppet.record_signals(puppet.player)

	check(puppet.player.load_state(early))
	same([puppet.number, puppet.count, puppet.text], [1.0, 1, "before"])
	same([puppet.player.is_playing(), puppet.player.get_tick()], [true, 1])
	check(puppet.player.load_state(late))
	same([puppet.number, puppet.count, puppet.text], [6.0, 2, "late"])
	puppet.player.step()
	same(puppet.calls, [])


func test_a_replayed_key_is_called_again_and_knows_it():
	var puppet = baked_puppet({"a": Make.calls(Make.ramp(9), {2: ["react"], 6: ["react"]})})
	puppet.reaction = func(): puppet.note(puppet.player.is_replaying())
	puppet.player.play("a")
	var state = puppet.player.save_state()
	puppet.player.advance(4)
	puppet.player.load_state(state)
	puppet.player.advance(8)
	same(puppet.calls, [false, true, false])


func test_a_replayed_key_is_called_in_its_own_tick():
	var puppet = baked_puppet({"a": Make.calls(Make.ramp(30), {2: ["react"]})})
	puppet.reaction = func(): puppet.note([puppet.player.get_tick(), puppet.number])
	puppet.player.play("a")
	puppet.player.advance(1)
	var state = puppet.player.save_state()
	puppet.player.advance(20)
	puppet.player.load_state(state)
	puppet.player.advance(8)
	same(puppet.calls, [[2, 2.0], [2, 2.0]])


func test_checksums_and_comparison():
	var players = [baked_puppet({"a": Make.ramp(9)}).player, baked_puppet({"a": Make.ramp(9)}).player]
	for player in players:
		player.play("a")
		player.advance(3)
	same(players[0].get_checksum(), players[1].get_checksum())
	same(players[0].compare_state(players[1].save_state()), "")
	players[1].speed_scale = 2 * ONE
	check(players[0].get_checksum() != players[1].get_checksum())
	check("controller" in players[0].compare_state(players[1].save_state()))
	players[0].load_state(players[1].save_state())
	same([players[0].get_checksum(), players[0].speed_scale], [players[1].get_checksum(), 2 * ONE])


func test_undoing_runs_resets_newest_first_and_undoing_a_reset_makes_the_call():
	var puppet = _armer()
	var state = puppet.player.save_state()
	puppet.player.advance(7)
	same(puppet.take_calls(), ["arm sword", "arm shield", "disarm sword"])
	puppet.player.load_state(state)
	same(puppet.calls, [], "not until it goes on")
	puppet.player.run_undos()
	same(puppet.take_calls(), ["arm sword", "disarm shield", "disarm sword"])
	same(puppet.armed, {})


func test_outstanding_resets_run_on_stop_and_on_a_change_of_animation():
	for command in [["stop"], ["play", "other"]]:
		var puppet = _armer()
		puppet.player.advance(7)
		var state = puppet.player.save_state()
		puppet.take_calls()
		puppet.player.callv(command[0], command.slice(1))
		puppet.player.step()
		same(puppet.take_calls(), ["disarm shield"], command[0])

		# The reset is itself undone, and is pending again.
		puppet.player.load_state(state)
		puppet.player.step()
		same(puppet.armed, {"shield": 1})
		puppet.player.stop()
		same(puppet.armed, {})


func test_loading_back_and_then_forwards_undoes_nothing():
	var puppet = _armer()
	var early = puppet.player.save_state()
	puppet.player.advance(5)
	var late = puppet.player.save_state()
	puppet.take_calls()
	puppet.player.load_state(early)
	puppet.player.load_state(late)
	puppet.player.step()
	same(puppet.calls, ["disarm sword"])


func test_the_reset_pattern_is_a_project_setting():
	same(ProjectSettings.get_setting(PATTERN_SETTING), "*_reset")
	var animation = Make.calls(Make.animation(9), {1: ["note", "x"], 2: ["arm", "y"]})
	for case in [["undo_*", ["x", "arm y", "unnote x"]], ["", ["x", "arm y"]]]:
		ProjectSettings.set_setting(PATTERN_SETTING, case[0])
		var puppet = baked_puppet({"a": animation})
		puppet.player.play("a")
		puppet.player.advance(3)
		puppet.player.stop()
		same(puppet.calls, case[1])
	ProjectSettings.set_setting(PATTERN_SETTING, "*_reset")


## One peer knows every input. The other guesses, and rolls back when it learns better.
func test_a_peer_that_mispredicts_ends_each_tick_like_one_that_does_not():
	Engine.physics_ticks_per_second = 64
	for number in 25:
		var random = RandomAnimation.new(7000 + number)
		var animations = {"a": random.make(), "b": random.make(), "c": random.make()}
		for key in animations:
			Make.calls(animations[key], {0: ["arm", key], 3: ["arm", "x"], 5: ["arm_reset", "x"]})
		var sure = baked_puppet(animations)
		var guesser = baked_puppet(animations)
		for tick in 50:
			var state = guesser.player.save_state()
			for guess in random.random.randi_range(0, 7):
				_run_tick(guesser.player, _random_command(random))
			guesser.player.load_state(state)
			var command = _random_command(random)
			_run_tick(guesser.player, command)
			_run_tick(sure.player, command)
			if not _are_alike(guesser, sure, "seed %d, tick %d, %s" % [number, tick, command]):
				break
		sure.free()
		guesser.free()


func _are_alike(guesser, sure, context):
	var agrees = same(guesser.player.compare_state(sure.player.save_state()), "", context)
	agrees = same(guesser.player.get_checksum(), sure.player.get_checksum(), context) and agrees
	agrees = same(guesser.armed, sure.armed, context) and agrees
	var expected = RandomAnimation.read(sure)
	var actual = RandomAnimation.read(guesser)
	for path in expected:
		agrees = near(actual[path], expected[path], 0.0001, "%s, %s" % [context, path]) and agrees
	return agrees


func _random_command(random):
	var animation = random.pick(["a", "b", "c"])
	return random.pick([
		[], [], [], [], [], [],
		["play", animation], ["play", animation, 4], ["play_backwards", animation], ["queue", animation],
		["pause"], ["stop"], ["stop", true], ["seek", 4], ["set_speed_scale", random.pick([0, ONE, 3 * ONE / 2])],
	])


func _run_tick(player, command):
	if command:
		player.callv(command[0], command.slice(1))
	player.step()


## It is about to play.
func _armer():
	var keys = {2: ["arm", "sword"], 4: ["arm", "shield"], 6: ["arm_reset", "sword"]}
	var puppet = baked_puppet({"a": Make.calls(Make.animation(20), keys), "other": Make.ramp(5)})
	puppet.player.play("a")
	return puppet
