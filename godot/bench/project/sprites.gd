extends Node2D
## Two crowds of one 2D character with 8 property tracks: by AnimationPlayer, and by TactusPlayer.

const TICK := 1.0 / 60
const REPLAYED_TICKS := 8

var _stock: Array[AnimationPlayer] = []
var _players: Array[TactusPlayer] = []
var _stock_states: Array[Array] = []
var _states: Array[PackedByteArray] = []


func _init(count: int) -> void:
	var library := AnimationLibrary.new()
	library.add_animation("attack", _make_animation())
	for index: int in count:
		var stock := AnimationPlayer.new()
		stock.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		stock.add_animation_library("", library)
		_add_character(stock)
		_stock.append(stock)
	var baker := TactusPlayer.new()
	baker.bake_from(_stock[0])
	for index: int in count:
		var player := TactusPlayer.new()
		player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		player.libraries = baker.libraries
		_add_character(player)
		_players.append(player)
	baker.free()


func _ready() -> void:
	for index: int in _stock.size():
		_stock[index].play("attack")
		_stock[index].advance(0)
		_stock[index].advance(index % 47 * TICK)
		_players[index].play("attack")
		_players[index].advance(index % 47)


func step_stock() -> void:
	for player: AnimationPlayer in _stock:
		player.advance(TICK)


func step_tactus() -> void:
	for player: TactusPlayer in _players:
		player.advance(1)


func save() -> void:
	for index: int in _stock.size():
		_stock_states.append(_save_stock(_stock[index]))
		_states.append(_players[index].save_state())


func replay_stock() -> void:
	for index: int in _stock.size():
		var player := _stock[index]
		_load_stock(player, _stock_states[index])
		for tick: int in REPLAYED_TICKS:
			player.advance(TICK)


func replay_tactus() -> void:
	for index: int in _players.size():
		var player := _players[index]
		player.load_state(_states[index])
		for tick: int in REPLAYED_TICKS:
			player.advance(1)


## As the rollback addons go, which save again after each tick of a replay.
func replay_and_save_stock() -> void:
	for index: int in _stock.size():
		var player := _stock[index]
		_load_stock(player, _stock_states[index])
		for tick: int in REPLAYED_TICKS:
			player.advance(TICK)
			_save_stock(player)


func replay_and_save_tactus() -> void:
	for index: int in _players.size():
		var player := _players[index]
		player.load_state(_states[index])
		for tick: int in REPLAYED_TICKS:
			player.advance(1)
			player.save_state()


func agree() -> bool:
	for index: int in _stock.size():
		var theirs: Sprite2D = _stock[index].get_node("../Sprite")
		var ours: Sprite2D = _players[index].get_node("../Sprite")
		if theirs.position.distance_to(ours.position) > 0.01 or absf(theirs.rotation - ours.rotation) > 0.01:
			return false
	return true


## The least that a game must keep. It leaves out the queue and any blend, which Tactus restores.
static func _save_stock(player: AnimationPlayer) -> Array:
	return [player.current_animation, player.current_animation_position]


static func _load_stock(player: AnimationPlayer, state: Array) -> void:
	if player.current_animation != state[0]:
		player.play(state[0])
	player.seek(state[1], true, true)


func _add_character(player: Node) -> void:
	var character := Node2D.new()
	var sprite := Sprite2D.new()
	sprite.name = "Sprite"
	sprite.hframes = 8
	var hitbox := Node2D.new()
	hitbox.name = "Hitbox"
	for child: Node in [sprite, hitbox, player]:
		character.add_child(child)
	add_child(character)


## Six continuous tracks and two discrete ones, in a loop of 48 ticks.
static func _make_animation() -> Animation:
	var animation := Animation.new()
	animation.length = 48 * TICK
	animation.loop_mode = Animation.LOOP_LINEAR
	var tracks := {
		"Sprite:position": [Vector2(0, 0), Vector2(12, -4), Vector2(20, 0), Vector2(6, 2)],
		"Sprite:rotation": [0.0, 0.4, -0.2, 0.1],
		"Sprite:scale": [Vector2(1, 1), Vector2(1.2, 0.9), Vector2(0.9, 1.1), Vector2(1, 1.05)],
		"Sprite:modulate": [Color.WHITE, Color.RED, Color.YELLOW, Color.GRAY],
		"Sprite:offset": [Vector2(0, 0), Vector2(2, 1), Vector2(-1, 3), Vector2(1, 1)],
		"Hitbox:position": [Vector2(8, 0), Vector2(30, -6), Vector2(44, 0), Vector2(16, 4)],
		"Sprite:frame": [0, 1, 2, 3, 4, 5, 6, 7],
		"Hitbox:visible": [false, true, true, false],
	}
	for path: String in tracks:
		var values: Array = tracks[path]
		var track := animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, path)
		if values[0] is int or values[0] is bool:
			animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
		for key: int in values.size():
			animation.track_insert_key(track, animation.length * key / values.size(), values[key])
	return animation
