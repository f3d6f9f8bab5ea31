extends Node
## Reads the keyboard and shows the score. A bot plays each side until one of its keys is pressed.

## In the order of Fighter.Buttons.
const LEFT_KEYS: Array[Key] = [KEY_A, KEY_D, KEY_F, KEY_G]
const RIGHT_KEYS: Array[Key] = [KEY_LEFT, KEY_RIGHT, KEY_K, KEY_L]

var _tick := 0
var _humans: Array[Fighter] = []

@onready var _duel: Duel = $Duel
@onready var _session := LaggySession.new(_duel)
@onready var _lag: Range = %Lag


func _physics_process(_delta: float) -> void:
	_tick += 1
	_session.lag = int(_lag.value)
	_session.tick(_buttons_of(_duel.left, LEFT_KEYS), _buttons_of(_duel.right, RIGHT_KEYS))


func _process(_delta: float) -> void:
	(%LeftHealth as Range).value = _duel.left.health
	(%RightHealth as Range).value = _duel.right.health
	var figures: Array[int] = [_session.lag, _session.wrong_guesses]
	(%Status as Label).text = "Rolling back %d ticks each tick. Wrong guesses: %d" % figures


func _buttons_of(fighter: Fighter, keys: Array[Key]) -> int:
	var buttons := 0
	for index: int in keys.size():
		buttons |= int(Input.is_physical_key_pressed(keys[index])) << index
	if buttons != 0 and fighter not in _humans:
		_humans.append(fighter)
	return buttons if fighter in _humans else Bot.buttons(_tick, fighter.facing)
