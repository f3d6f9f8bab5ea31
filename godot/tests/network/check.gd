extends "res://support/suite.gd"
## An autoload for the parade example, on each peer. It prints what the scene shows on each tick,
## and the driver compares the peers.

const CLIENT_TICKS = 240

var main
var is_host = OS.get_cmdline_user_args()[0] == "host"
var arrivals = 0


func _init():
	# After the hub.
	process_physics_priority = (1 << 30) + 1


func _ready():
	ProjectSettings.set_setting("tactus/network/client_delay_ticks", 12)
	await get_tree().process_frame
	main = get_tree().current_scene
	printerr("TEST the parade")
	if is_host:
		await _serve()
	else:
		await _visit()
	main = null
	printerr("FINISHED")
	get_tree().quit(1 if failures > 0 else 0)


func _physics_process(_delta):
	if main != null and (is_host or _is_following()):
		var bodies = main.dancers.map(func(dancer): return _pose_of(dancer))
		printerr("POSE %d %d" % [main.player_of(main.dancers[0]).get_tick(), hash(bodies)])


func _serve():
	var waves = []
	multiplayer.peer_connected.connect(func(_peer): arrivals += 1)
	for dancer in main.dancers:
		main.player_of(dancer).controller_finished.connect(func(_controller, animation): waves.append(animation))
	printerr("LISTENING")
	while arrivals < 2 or not multiplayer.get_peers().is_empty():
		await get_tree().physics_frame
	check(&"wave" in waves, "a client's wave has played here")
	same(get_node("/root/TactusSyncHub").get_traffic().malformed_packets, 0)


func _visit():
	while not _is_following():
		await get_tree().physics_frame
	var started = []
	for dancer in main.dancers:
		main.player_of(dancer).animation_started.connect(started.append)
	var own = main.player_of(main.dancer_of(multiplayer.get_unique_id()))
	main.wave()
	same(own.get_controller("arms").animation, &"wave", "at once")
	await physics_frames(CLIENT_TICKS / 2)
	printerr("SETTLED")
	own.get_controller("arms").play_once("wave", 0, 0, 2 * ONE)
	own.play("RESET")
	await physics_frames(CLIENT_TICKS / 2)
	check(started.size() > 5, "signals follow the server's plays")
	if OS.has_environment("TACTUS_SCREENSHOT"):
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(OS.get_environment("TACTUS_SCREENSHOT"))
	multiplayer.multiplayer_peer.close()


func _is_following():
	return main.dancers.all(func(dancer): return main.sync_of(dancer).is_following())


## As written to the scene. It leaves out the arm that waves, which its owner predicts.
func _pose_of(dancer):
	var body = dancer.get_node("Body")
	return [body.transform, body.get_node("LeftLeg").rotation, main.player_of(dancer).current_animation]
