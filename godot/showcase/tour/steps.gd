extends Node
## What each part of the tour needs: waiting, checking and reporting.

## After every other node has run in this frame.
signal frame_ended

const Characters := preload("../common/characters.gd")
const Client := preload("../client/client.gd")

## Long enough for one of the crowd's checksums.
const SETTLED_TICKS := Characters.TICKS_BETWEEN_CROWD_CHECKSUMS + 1

## A wait fails once both have passed. The game counts ticks, but ENet resends by the real clock.
const PATIENCE_TICKS := 10_000
const PATIENCE_MS := 30_000

var client: Client
var has_failed := false


func _init(toured: Client) -> void:
	client = toured
	process_priority = Characters.AFTER_REPLICATION


func _process(_delta: float) -> void:
	# Labels and skeletons are brought up to date by deferred calls, so this must come after those.
	frame_ended.emit.call_deferred()


## After one failure it waits for nothing, and so goes on to the end.
func until(what: String, condition: Callable) -> bool:
	var last_frame := Engine.get_physics_frames() + PATIENCE_TICKS
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not has_failed and not condition.call():
		var has_time := Engine.get_physics_frames() < last_frame or Time.get_ticks_msec() < deadline
		check(has_time, "It waited in vain for %s." % what)
		await frame_ended
	return not has_failed


func wait_ticks(ticks: int) -> void:
	var end := client.connection.server_tick + ticks
	await until("the server", func() -> bool: return client.connection.server_tick >= end)


func settle(title: String) -> void:
	var audit := client.connection.audit
	var start := client.connection.server_tick
	audit.streak = 0
	if await until("the checksums to agree", func() -> bool: return audit.agrees() and audit.streak >= SETTLED_TICKS):
		report(title, "in step after %d ticks" % maxi(client.connection.server_tick - start - SETTLED_TICKS, 0))


func set_faults(faults: Dictionary) -> void:
	for fault: String in faults:
		(client.controls.sliders[fault] as Slider).value = faults[fault]


func report(title: String, text: String) -> void:
	if not has_failed:
		print("%-12s%s" % [title + ":", text])


func check(condition: bool, cause: String) -> void:
	if not condition and not has_failed:
		printerr("FAIL ", cause)
		has_failed = true
