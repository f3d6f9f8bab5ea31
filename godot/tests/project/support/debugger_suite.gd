extends "res://support/network_suite.gd"
## The game's reporter and the editor's monitor in one process, with no socket between them.

const Monitor = preload("res://addons/tactus/debug/editor/monitor.gd")


class Reporter:
	extends "res://addons/tactus/debug/reporter.gd"

	var monitor
	var sent = 0

	func _send(message, data):
		sent += 1
		monitor.receive(0, message, bytes_to_var(var_to_bytes(data)))


var monitor = Monitor.new()
var reporter = Reporter.new(TactusDebugTools.new())


func _ready():
	reporter.monitor = monitor
	add_child(reporter)
	monitor.message_ready.connect(_carry)
	monitor.start_game(0)
	monitor.is_watched = true


func _exit_tree():
	set_list("replicated_parameters", [])
	ProjectSettings.set_setting("tactus/network/client_delay_ticks", -1)
	super()


## What the monitor has of a puppet's player.
func seen(puppet):
	return monitor.games[0].players[puppet.player.get_instance_id()]


func ticks_compared(puppet):
	return monitor.finder.ticks_compared(0, puppet.player.get_instance_id())


func next_report():
	for report in 2:
		await monitor.changed
	# That signal comes from the reporter's _process(), in which a test must not end and free it.
	await get_tree().process_frame


## "walk" and "run" loop, and "guard" arms at 2 and disarms at 20.
func fighter(parent):
	var guard = Make.calls(Make.ramp(30), {2: ["arm", "shield"], 20: ["arm_reset", "shield"]})
	var looping = Animation.LOOP_LINEAR
	var puppet = Make.puppet(parent, {"walk": Make.ramp(40, looping), "run": Make.ramp(20, looping), "guard": guard})
	puppet.player.bake_from(puppet.stock)
	var machine = TactusStateMachine.new()
	machine.add_parameter("pace")
	machine.add_state("slow", "walk")
	machine.add_state("fast", "run")
	machine.add_transition("slow", "fast", ["pace > 32768"], 8)
	machine.add_transition("fast", "slow", ["pace < 32768"], 8)
	puppet.player.add_state_machine("legs", machine)
	return puppet


## A server's fighter and the client's, which owns it.
func replicated_fighters(sides):
	var puppets = sides.map(fighter)
	for puppet in puppets:
		add_sync(puppet).set_multiplayer_authority(sides[1].multiplayer.get_unique_id())
	await until(puppets[1].get_node("Sync").is_following)
	return puppets


func _carry(_game_id, message, data):
	reporter._capture(message, data)
