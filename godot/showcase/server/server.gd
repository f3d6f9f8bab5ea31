extends Node
## Serves the characters through the bad link, and tells the client by the side channel what it should have.

const BadLink := preload("bad_link.gd")
const Characters := preload("../common/characters.gd")
const Autoplay := preload("autoplay.gd")
const SideChannel := preload("../common/side_channel.gd")

## The link is only as punctual as the frames.
const FRAMES_A_SECOND := 240
const TICKS_BETWEEN_MEASUREMENTS := 15

var _characters: Characters
var _autoplay: Autoplay
var _link: BadLink
var _listener := TCPServer.new()
var _channel: SideChannel


func _init(characters: Characters) -> void:
	_characters = characters
	_autoplay = Autoplay.new(characters)
	process_physics_priority = Characters.AFTER_REPLICATION


func _ready() -> void:
	Engine.max_fps = FRAMES_A_SECOND
	OS.low_processor_usage_mode_sleep_usec = 1000
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(SideChannel.ADDRESS)
	if peer.create_server(0) != OK or _listener.listen(0, SideChannel.ADDRESS) != OK:
		push_error("The server cannot listen on " + SideChannel.ADDRESS)
		get_tree().quit(1)
		return
	multiplayer.multiplayer_peer = peer
	multiplayer.peer_connected.connect(func(id: int) -> void: SideChannel.make_patient(peer.get_peer(id)))
	_link = BadLink.new(peer.host.get_local_port())
	add_child(_link)
	add_child(_autoplay)
	print("LISTENING %d %d" % [_link.port(), _listener.get_local_port()])


func _physics_process(_delta: float) -> void:
	if _channel != null:
		_report()
	elif _listener.is_connection_available():
		_open_channel(_listener.take_connection())
		_listener.stop()


func _open_channel(stream: StreamPeerTCP) -> void:
	_channel = SideChannel.new(stream, {
		"faults": func(faults: Dictionary) -> void: _link.faults = faults,
		"hero": _autoplay.set_hero_clip,
		"crowd": _autoplay.set_crowd_clip,
		"gesture": _autoplay.set_gesture,
		"roll back": _autoplay.roll_back,
		"left": _drop_clients,
	})
	_channel.closed.connect(get_tree().quit)
	_autoplay.rolled_back.connect(
		func(ticks: int, is_exact: bool) -> void: _channel.send("rolled back", [ticks, is_exact])
	)
	add_child(_channel)


func _report() -> void:
	var tick := _characters.hero.get_tick()
	_characters.hero.place_hit_shapes(_characters.hero_model.placement)
	_channel.send("tick", [tick, _characters.checksums(), _characters.hero.get_placed_hit_shapes()])
	if tick % TICKS_BETWEEN_MEASUREMENTS == 0:
		_channel.send("link", [_link.measure()])


## The link may have lost the client's own goodbye.
func _drop_clients() -> void:
	for id: int in multiplayer.get_peers():
		(multiplayer as SceneMultiplayer).disconnect_peer(id)
