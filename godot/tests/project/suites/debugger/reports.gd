extends "res://support/debugger_suite.gd"
## What the debugger is told of a player, held against what the game itself sees.

const Game = preload("res://addons/tactus/debug/editor/game.gd")


func test_a_game_with_no_debugger_has_no_reporter_and_one_that_nobody_watches_is_idle():
	var puppet = fighter(self)
	await next_report()
	same(get_tree().root.find_children("TactusReporter*", "", false, false), [] as Array[Node])
	monitor.is_watched = false
	await physics_frames(2)
	var sent = reporter.sent
	puppet.player.play("guard")
	puppet.player.advance(5)
	await physics_frames(30)
	same([reporter.sent, reporter.is_processing()], [sent, false])

	monitor.keeps_recording = true
	puppet.player.advance(1)
	await next_report()
	same([seen(puppet).fields.tick, seen(puppet).entries.size()], [6, 0])


func test_a_trees_nodes_have_their_paths_and_weights():
	var puppet = fighter(self)
	var gait = Make.machine(["walk", "run"], {"walk run": {"xfade_time": Make.seconds(20)}})
	var root = Make.blend_tree(AnimationNodeBlend2.new(), [gait, "guard"])
	var tree = Make.tree(puppet, root)
	tree.active = false
	same(puppet.player.bake_from(tree), PackedStringArray())
	puppet.player.set("parameters/mix/blend_amount", 0.25)
	puppet.player.advance(3)
	var rows = await _rows_of(puppet)
	same(rows.keys(), ["base", "parameters", "parameters/mix", "parameters/in0", "parameters/in0/walk", "parameters/in1"])
	same(rows.values().map(func(row): return row.weight), [1.0, 1.0, 1.0, 0.75, 0.75, 0.25])
	same(rows.values().map(func(row): return row.depth), [0, 1, 2, 3, 4, 3])
	same(rows["parameters/in0"].detail, "walk")

	puppet.player.set("parameters/mix/blend_amount", 0.0)
	puppet.player.get("parameters/in0/playback").travel("run")
	puppet.player.advance(6)
	rows = await _rows_of(puppet)
	check(not rows.has("parameters/in1"), "it has no weight")
	same(rows["parameters/in0"].detail, "run, from walk")
	near(rows["parameters/in0/run"].weight, 0.25, 0.051)
	near(rows["parameters/in0/run"].weight + rows["parameters/in0/walk"].weight, 1.0, 0.001)


func test_a_node_that_adds_or_filters_keeps_its_own_weight():
	var filtered = AnimationNodeBlend2.new()
	filtered.filter_enabled = true
	filtered.set_filter_path(".:number", true)
	for node in [AnimationNodeAdd2.new(), filtered]:
		var puppet = fighter(self)
		puppet.player.bake_from(Make.tree(puppet, Make.blend_tree(node, ["walk", "run"])))
		puppet.player.set("parameters/mix/" + ("blend_amount" if node == filtered else "add_amount"), 0.5)
		puppet.player.advance(3)
		var rows = await _rows_of(puppet)
		same([rows["parameters/mix"].weight, rows["parameters/in1"].weight], [1.0, 0.5], node.get_class())
		puppet.free()


func test_controllers_have_their_clips_and_states():
	var puppet = fighter(self)
	puppet.player.play("guard")
	puppet.player.get_controller("legs").run_state_machine("legs")
	puppet.player.get_controller("legs").weight = ONE / 2
	puppet.player.advance(10)
	puppet.player.set_parameter("pace", ONE)
	puppet.player.advance(3)
	var rows = await _rows_of(puppet)
	same(rows.keys(), ["base", "guard", "legs", "walk", "run"])
	same([rows.legs.detail, rows.legs.weight, rows.guard.detail], ["fast", 0.5, "at 13"])
	same([rows.walk.weight, rows.run.weight], [0.75, 0.25])
	same(seen(puppet).fields.playing, "guard, walk")


func test_events_are_listed_once_through_replays_and_only_the_latest_are_kept():
	var puppet = fighter(self)
	await next_report()
	puppet.player.play("guard")
	var state = puppet.player.save_state()
	for replay in 3:
		puppet.player.load_state(state)
		puppet.player.advance(5)
	puppet.player.advance(30)
	await next_report()
	same(seen(puppet).entries.map(func(entry): return [entry.kind, entry.text, entry.occasion]), [
		["key", "arm(shield)", ""], ["key", "arm_reset(shield)", "undo"], ["key", "arm_reset(shield)", ""],
		["finish", "guard", ""]])
	same(seen(puppet).entries.map(func(entry): return entry.tick), [2, 2, 20, 30])

	puppet.player.play("run")
	for report in 5:
		puppet.player.advance(2000)
		await next_report()
	same(seen(puppet).entries.filter(func(entry): return entry.kind == "loop").size(), 1)
	same(seen(puppet).entries[-1].tick, puppet.player.get_tick())
	for report in 5:
		for play in 20:
			puppet.player.play("guard")
			puppet.player.advance(30)
		await next_report()
	same(seen(puppet).entries.size(), Game.MAX_ENTRIES)
	same(seen(puppet).entries[-1].tick, puppet.player.get_tick())
	puppet.free()
	await next_report()
	same(monitor.games[0].players, {})


func test_watching_changes_no_state_and_no_call():
	var runs = []
	for is_watched in [true, false]:
		monitor.is_watched = is_watched
		var puppet = fighter(self)
		monitor.select(0, puppet.player.get_instance_id())
		var states = [puppet.player.save_state()]
		for tick in 60:
			puppet.player.load_state(states[maxi(tick - 3, 0)])
			await physics_frames(1)
			if tick % 7 == 0:
				puppet.player.play("guard" if tick % 2 == 0 else "walk", 3)
			puppet.player.advance(mini(tick, 3) + 1)
			states.append(puppet.player.save_state())
		check(puppet.calls.size() > 10)
		runs.append([states, puppet.calls])
		puppet.free()
	same(runs[0], runs[1])


func test_bytes_delay_and_corrections_are_those_of_the_link():
	set_list("predicted_controllers", ["arms"])
	set_list("replicated_parameters", ["pace"])
	var sides = add_branches(4)
	var busy = await replicated_fighters(sides)
	var idle = await replicated_fighters(sides)
	var told = []
	busy[1].get_node("Sync").prediction_corrected.connect(func(what, _refused, _move, _turn): told.append(what))
	var sent = []
	for frame in 240:
		busy[0].player.set_parameter("pace", frame * frame * 7919 % ONE)
		if frame in [20, 60, 100]:
			busy[1].player.get_controller("arms").play("guard")
		sent.append($Server/TactusSyncHub.get_traffic().bytes_sent)
		await physics_frames(1)

	var rate = (sent[-1] - sent[-121]) / 2.0
	var links = monitor.games[0].links
	near(links[$Server/TactusSyncHub.get_instance_id()].sent.per_second(), rate, rate * 0.1)
	near(links[$Client/TactusSyncHub.get_instance_id()].received.per_second(), rate, rate * 0.1)
	for side in 2:
		# Sixteen bits that change at random take at least two bytes a tick.
		var own = seen(busy[side]).bytes.per_second()
		check(own > 110 and own < rate, "%f of %f" % [own, rate])
		same(seen(idle[side]).bytes.per_second(), 0.0)
		same([seen(busy[side]).corrections, seen(idle[side]).corrections], [3, 0])
	same(told, [&"arms", &"arms", &"arms"])
	same(seen(busy[1]).entries[-1].text, "arms: refused")
	near(seen(busy[1]).fields.delay, $Client/TactusSyncHub.get_delay(), 0.5)
	same(busy.map(func(puppet): return seen(puppet).fields.role), ["Server", "Owner"])


## By name.
func _rows_of(puppet):
	monitor.select(0, puppet.player.get_instance_id())
	await next_report()
	var rows = {}
	for row in monitor.games[0].nodes:
		rows[row.name] = row
	return rows
