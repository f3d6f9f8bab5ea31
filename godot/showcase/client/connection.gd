extends Node
## The client's end of the bad link and of the side channel.

signal hit_shapes_came(tick: int, shapes: Array)
signal rolled_back(ticks: int, is_exact: bool)

const Audit := preload("audit.gd")
const Characters := preload("../common/characters.gd")
const SideChannel := preload("../common/side_channel.gd")

const SECONDS_AWAY := 1.5

var audit := Audit.new()
var channel: SideChannel

## As the server last reported them.
var server_tick := 0
var link := {latency = 0.0, loss = 0.0, down = 0.0, up = 0.0}

## The ticks in which the hero, the creature and the crowd agreed with the server, but not on the time.
var ticks_off_the_clock := 0

var _characters: Characters
var _game_port: int
var _is_away := false


func _init(characters: Characters, game_port: int, side_port: int) -> void:
	_characters = characters
	_game_port = game_port
	process_physics_priority = Characters.AFTER_REPLICATION
	var stream := StreamPeerTCP.new()
	stream.connect_to_host(SideChannel.ADDRESS, side_port)
	channel = SideChannel.new(stream, {
		"tick": _take_tick,
		"link": func(figures: Dictionary) -> void: link = figures,
		"rolled back": rolled_back.emit,
	})
	add_child(channel)


func _ready() -> void:
	channel.closed.connect(_give_up, CONNECT_ONE_SHOT)
	multiplayer.connection_failed.connect(rejoin, CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(rejoin, CONNECT_DEFERRED)
	_join()


func _physics_process(_delta: float) -> void:
	if not _characters.is_following():
		audit.forget_verdict()
		return
	var tick := _characters.hero.get_tick()
	audit.add_clients(tick, _characters.checksums())
	if audit.agrees() and (_characters.creature.get_tick() != tick or _characters.crowd.get_tick() != tick):
		ticks_off_the_clock += 1


## Leaves, and comes back knowing nothing of what has been played.
func rejoin() -> void:
	if _is_away:
		return
	_is_away = true
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	channel.send("left")
	await get_tree().create_timer(SECONDS_AWAY).timeout
	_is_away = false
	_join()


func set_paused(is_paused: bool) -> void:
	(get_node(^"/root/TactusSyncHub") as TactusSyncHub).paused = is_paused


func _join() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(SideChannel.ADDRESS, _game_port)
	peer.peer_connected.connect(_on_connected)
	multiplayer.multiplayer_peer = peer


func _on_connected(id: int) -> void:
	SideChannel.make_patient((multiplayer.multiplayer_peer as ENetMultiplayerPeer).get_peer(id))


func _take_tick(tick: int, checksums: Dictionary, shapes: Array) -> void:
	server_tick = tick
	audit.add_servers(tick, checksums)
	hit_shapes_came.emit(tick, shapes)


func _give_up() -> void:
	push_error("The server has gone.")
	get_tree().quit(1)
