extends Node
## Waits for the windows, and then serves the characters to each through a bad link of its own.

const Autoplay := preload("autoplay.gd")
const BadLink := preload("bad_link.gd")
const Characters := preload("../common/characters.gd")
const ClientMonitor := preload("client_monitor.gd")
const SideChannel := preload("../common/side_channel.gd")

var _options: Dictionary


func _init(options: Dictionary) -> void:
	_options = options


func _ready() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(SideChannel.ADDRESS)
	var listener := TCPServer.new()
	if peer.create_server(0) != OK or listener.listen(0, SideChannel.ADDRESS) != OK:
		push_error("The server cannot listen on " + SideChannel.ADDRESS)
		get_tree().quit(1)
		return
	multiplayer.multiplayer_peer = peer
	multiplayer.peer_connected.connect(func(id: int) -> void: SideChannel.make_patient(peer.get_peer(id)))
	var links: Array[BadLink] = []
	for side: int in int(_options.windows):
		links.append(BadLink.new(peer.host.get_local_port()))
		add_child(links[side])
		print("LISTENING %d %d %d" % [side, links[side].port(), listener.get_local_port()])

	var streams := {}
	var crowd_size := 0
	while streams.size() < links.size():
		var stream := _accept(listener)
		var greeting: Dictionary = stream.get_var()
		streams[greeting.side] = stream
		crowd_size = greeting.crowd_size
	listener.stop()
	_serve(crowd_size, links, streams)


func _serve(crowd_size: int, links: Array[BadLink], streams: Dictionary) -> void:
	var characters := Characters.new()
	add_child(characters)
	if not characters.assemble(_options, crowd_size):
		get_tree().quit(1)
		return
	characters.duel.serve()
	var autoplay := Autoplay.new(characters)
	add_child(autoplay)
	characters.duel.round_ended.connect(autoplay.celebrate)
	for side: int in links.size():
		var monitor := ClientMonitor.new(characters, autoplay, side, links[side], streams[side])
		monitor.channel.is_lockstep = _options.is_tour
		add_child(monitor)
		if side == 0:
			monitor.channel.closed.connect(get_tree().quit)


static func _accept(listener: TCPServer) -> StreamPeerTCP:
	while not listener.is_connection_available():
		OS.delay_msec(10)
	return listener.take_connection()
