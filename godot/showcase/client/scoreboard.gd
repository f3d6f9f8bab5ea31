extends CanvasLayer
## Each fighter's health, as the server has sent it, and who has won the round.

const Duel := preload("../duel/duel.gd")
const Teams := preload("teams.gd")
const Widgets := preload("widgets.gd")

const SPENT := Color("37316b")

var _duel: Duel
var _side: int
var _result: Label

## For each fighter, a row with a box for each point of health.
var _bars: Array[HBoxContainer] = []


func _init(duel: Duel, side: int) -> void:
	_duel = duel
	_side = side


func _ready() -> void:
	var row := HBoxContainer.new()
	for side: int in _duel.fighters.size():
		if side == 1:
			_result = Widgets.add_label(row, "", Color.WHITE, 18)
			_result.custom_minimum_size.x = 84
			_result.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		Widgets.add_label(row, "You" if side == _side else "Rival", Teams.COLORS[side].lightened(0.3), 16)
		_bars.append(_add_bar(row))
	Widgets.add_panel(self, Control.PRESET_CENTER_TOP, row)


func _process(_delta: float) -> void:
	for side: int in _bars.size():
		for box: ColorRect in _bars[side].get_children():
			box.color = Teams.COLORS[side] if box.get_index() < _duel.fighters[side].get_health() else SPENT
	var loser := _duel.find_loser()
	if loser == null:
		_result.text = "vs"
	else:
		_result.text = "You lose" if loser == _duel.fighters[_side] else "You win"


static func _add_bar(row: Control) -> HBoxContainer:
	var bar := HBoxContainer.new()
	bar.add_theme_constant_override(&"separation", 3)
	for point: int in int(Duel.FULL_HEALTH):
		var box := ColorRect.new()
		box.custom_minimum_size = Vector2(22, 12)
		box.size_flags_vertical = Control.SIZE_SHRINK_CENTER
		bar.add_child(box)
	row.add_child(bar)
	return bar
