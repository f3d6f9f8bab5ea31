extends Node
## The server's end of one side channel. It obeys that window's controls, and tells it what it should have.

const Autoplay := preload("autoplay.gd")
const BadLink := preload("bad_link.gd")
const Characters := preload("../common/characters.gd")
const SideChannel := preload("../common/side_channel.gd")

const TICKS_BETWEEN_MEASUREMENTS := 15

var channel: SideChannel

var _characters: Characters
var _fighter: Fighter
var _link: BadLink

## Of the strike that is going on: the owner's tick when it hit, and whether it would with no rewinding.
var _hit_tick := -1
var _hits_in_present := false


func _init(characters: Characters, autoplay: Autoplay, side: int, link: BadLink, stream: StreamPeerTCP) -> void:
	_characters = characters
	_fighter = characters.duel.fighters[side]
	_link = link
	process_physics_priority = Characters.AFTER_REPLICATION
	channel = SideChannel.new(stream, {
		"faults": func(faults: Dictionary) -> void: link.faults = faults,
		"guest": autoplay.set_guest_clip,
		"crowd": autoplay.set_crowd_clip,
		"gesture": autoplay.set_gesture,
		"roll back": autoplay.roll_back,
		"left": _drop_client,
	})
	channel.closed.connect(_drop_client)
	add_child(channel)
	autoplay.rolled_back.connect(
		func(ticks: int, is_exact: bool) -> void: channel.send("rolled back", [ticks, is_exact])
	)
	_fighter.struck.connect(_note_hit.unbind(2))


func _physics_process(_delta: float) -> void:
	var tick := _characters.get_tick()
	channel.send("tick", [tick, _characters.checksums()])
	if tick % TICKS_BETWEEN_MEASUREMENTS == 0:
		channel.send("link", [_link.measure(), _fighter.owner_lag, _fighter.position])
	_watch_strike()


func _watch_strike() -> void:
	if _fighter.is_striking():
		for hit: Dictionary in _fighter.sword.swing(0):
			_hits_in_present = _hits_in_present or (hit["player"] as Node).get_parent() is Fighter
		return
	if _hit_tick >= 0:
		channel.send("hit", [_hit_tick, _hits_in_present])
	_hit_tick = -1
	_hits_in_present = false


func _note_hit() -> void:
	_hit_tick = _fighter.player.get_tick() - _fighter.owner_lag


## The link may have lost the client's own goodbye.
func _drop_client() -> void:
	var peer := _fighter.get_multiplayer_authority()
	if peer != 1:
		_characters.duel.take_back(peer)
		(multiplayer as SceneMultiplayer).disconnect_peer(peer)
