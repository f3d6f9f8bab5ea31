extends Node2D
## The server chooses every dancer's steps. Each client is given a dancer, and can make it wave.
##
## Run it with "-- host" or "-- join" to skip the buttons, and a port after that if you like.

const DANCER := preload("res://dancer.tscn")
const STEPS: Array[StringName] = [&"sway", &"hop", &"spin"]
const ADDRESS := "127.0.0.1"
const COLUMNS := 10
const ROWS := 3

var dancers: Array[Node2D] = []

var _port := 7448
var _is_host := false


func _ready() -> void:
	for row: int in ROWS:
		for column: int in COLUMNS:
			var dancer: Node2D = DANCER.instantiate()
			dancer.position = Vector2(62 + 75 * column, 190 + 110 * row)
			add_child(dancer, true)
			sync_of(dancer).prediction_requested.connect(_judge.bind(dancer))
			dancers.append(dancer)
	multiplayer.peer_connected.connect(_give_dancer)
	multiplayer.connected_to_server.connect(func() -> void: _give_dancer(multiplayer.get_unique_id()))

	var arguments := OS.get_cmdline_user_args()
	if arguments.size() > 1:
		_port = arguments[1].to_int()
	if not arguments.is_empty():
		start(arguments[0] == "host")


func _physics_process(_delta: float) -> void:
	if _is_host and randi() % 6 == 0:
		player_of(dancers.pick_random()).play(STEPS.pick_random(), 12)


func _process(_delta: float) -> void:
	var hub := get_node_or_null(^"/root/TactusSyncHub") as TactusSyncHub
	if hub != null and not ($Buttons as Control).visible:
		var role := "Server" if _is_host else "Client: Space waves"
		var figures: Array = [role, player_of(dancers[0]).get_tick(), hub.get_traffic()["bytes_sent"]]
		($Status as Label).text = "%s. Tick %d. Sent %d bytes." % figures


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_select"):
		wave()


func start(is_host: bool) -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	var error := peer.create_server(_port) if is_host else peer.create_client(ADDRESS, _port)
	if error != OK:
		($Status as Label).text = "Cannot use port %d: %s" % [_port, error_string(error)]
		return
	multiplayer.multiplayer_peer = peer
	_is_host = is_host
	($Buttons as Control).hide()


## It starts here at once, and on the other peers when the server has approved.
func wave() -> void:
	player_of(dancer_of(multiplayer.get_unique_id())).get_controller("arms").play_once(&"wave", 6, 10)


func dancer_of(peer: int) -> Node2D:
	return dancers[peer % dancers.size()]


static func player_of(dancer: Node) -> TactusPlayer:
	return dancer.get_node(^"Player")


static func sync_of(dancer: Node) -> TactusSync:
	return dancer.get_node(^"Sync")


func _give_dancer(peer: int) -> void:
	if peer != MultiplayerPeer.TARGET_PEER_SERVER:
		dancer_of(peer).set_multiplayer_authority(peer)
		dancer_of(peer).modulate = Color.GOLD if peer == multiplayer.get_unique_id() else Color.CORAL


func _judge(_peer: int, _controller: StringName, animation: StringName, dancer: Node) -> void:
	if animation == &"wave":
		sync_of(dancer).approve()
