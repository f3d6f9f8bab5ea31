extends Node
## The client's end of the bad link and of the side channel.

signal rolled_back(ticks: int, is_exact: bool)

## Its fighter is no longer its own.
signal left

const Audit := preload("audit.gd")
const Characters := preload("../common/characters.gd")
const HitLog := preload("hit_log.gd")
const SideChannel := preload("../common/side_channel.gd")

const SECONDS_AWAY := 1.5
const FRAMES_BEFORE_JOINING := 4

var audit := Audit.new()
var hits := HitLog.new()
var channel: SideChannel
var fighter: Fighter

## As the server last reported them.
var server_tick := 0
var link := {latency = 0.0, loss = 0.0, down = 0.0, up = 0.0}
var rewind_ticks := 0
var servers_place := Vector3.ZERO

## The ticks in which all the characters agreed with the server, but not on the time.
var ticks_off_the_clock := 0

var _characters: Characters
var _side: int
var _game_port: int
var _is_away := true
var _has_claimed := false


func _init(characters: Characters, side: int, game_port: int, stream: StreamPeerTCP) -> void:
	_characters = characters
	_side = side
	_game_port = game_port
	process_physics_priority = Characters.AFTER_REPLICATION
	fighter = characters.duel.fighters[side]
	fighter.struck.connect(_note_hit.unbind(2))
	channel = SideChannel.new(stream, {
		"tick": _take_tick,
		"link": _take_link,
		"hit": hits.add_servers,
		"rolled back": rolled_back.emit,
	})
	add_child(channel)


func _ready() -> void:
	channel.closed.connect(_give_up)
	multiplayer.connection_failed.connect(rejoin, CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(rejoin, CONNECT_DEFERRED)
	# The first frames compile shaders. ENet would take that for latency, and then be slow to resend.
	for frame: int in FRAMES_BEFORE_JOINING:
		await get_tree().process_frame
	_join()


func _physics_process(_delta: float) -> void:
	if not _characters.is_following():
		audit.forget_verdict()
		return
	if not _has_claimed:
		_has_claimed = true
		_characters.duel.claim.rpc_id(1, _side)
	var tick := _characters.get_tick()
	audit.add_clients(tick, _characters.checksums())
	var ticks := [fighter.player.get_tick(), _characters.creature.get_tick(), _characters.crowd.get_tick()]
	if audit.agrees() and ticks.count(tick) != ticks.size():
		ticks_off_the_clock += 1


## Leaves, and comes back knowing nothing of what has been played.
func rejoin() -> void:
	if _is_away:
		return
	_is_away = true
	fighter.set_multiplayer_authority(1)
	left.emit()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	channel.send("left")
	get_tree().create_timer(SECONDS_AWAY).timeout.connect(_join)


func set_paused(is_paused: bool) -> void:
	(get_node(^"/root/TactusSyncHub") as TactusSyncHub).paused = is_paused


func _join() -> void:
	_is_away = false
	_has_claimed = false
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(SideChannel.ADDRESS, _game_port)
	peer.peer_connected.connect(func(id: int) -> void: SideChannel.make_patient(peer.get_peer(id)), CONNECT_ONE_SHOT)
	multiplayer.multiplayer_peer = peer


func _note_hit() -> void:
	hits.add_seen(fighter.player.get_tick())


func _take_tick(tick: int, checksums: Dictionary) -> void:
	server_tick = tick
	audit.add_servers(tick, checksums)


func _take_link(figures: Dictionary, owner_lag: int, place: Vector3) -> void:
	link = figures
	rewind_ticks = owner_lag
	servers_place = place


## The second window ends with the first.
func _give_up() -> void:
	if _side == 0:
		push_error("The server has gone.")
	get_tree().quit(1 if _side == 0 else 0)
