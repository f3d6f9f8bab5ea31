extends Node3D
## Gives each client a fighter, and runs the rounds. A bot has the second while no client does.

## On a client: it now owns that fighter.
signal fighter_given(fighter: Fighter)

## On the server.
signal round_ended

const Bot := preload("bot.gd")

const FULL_HEALTH := 5.0
const SECONDS_BETWEEN_ROUNDS := 3.0

var bot: Bot

var _is_between_rounds := false

@onready var fighters: Array[Fighter] = [$Blue, $Orange]


func serve() -> void:
	bot = Bot.new(fighters[1], fighters[0])
	add_child(bot)
	multiplayer.peer_disconnected.connect(take_back)
	for fighter: Fighter in fighters:
		fighter.struck.connect(_on_struck.unbind(1))


## A client calls it on the server, once it has the fighter in the server's place.
@rpc("any_peer", "reliable")
func claim(side: int) -> void:
	if multiplayer.is_server() and side in [0, 1] and fighters[side].is_multiplayer_authority():
		fighters[side].set_multiplayer_authority(multiplayer.get_remote_sender_id())
		_give.rpc_id(multiplayer.get_remote_sender_id(), side)


## The peer's fighter is the server's again, and stands still.
func take_back(peer: int) -> void:
	for fighter: Fighter in fighters:
		if fighter.get_multiplayer_authority() == peer:
			fighter.set_multiplayer_authority(1)
			fighter.player.set(Fighter.MOVE, Vector2.ZERO)
			fighter.owner_lag = 0


## Null while the round goes on.
func find_loser() -> Fighter:
	for fighter: Fighter in fighters:
		if fighter.get_health() == 0:
			return fighter
	return null


@rpc("authority", "reliable")
func _give(side: int) -> void:
	fighters[side].set_multiplayer_authority(multiplayer.get_unique_id())
	fighter_given.emit(fighters[side])


func _on_struck(target: Fighter) -> void:
	if target.get_health() > 0 or _is_between_rounds:
		return
	_is_between_rounds = true
	bot.is_resting = true
	round_ended.emit()
	get_tree().create_timer(SECONDS_BETWEEN_ROUNDS).timeout.connect(_start_round)


func _start_round() -> void:
	for fighter: Fighter in fighters:
		fighter.set_health(FULL_HEALTH)
	bot.is_resting = false
	_is_between_rounds = false
