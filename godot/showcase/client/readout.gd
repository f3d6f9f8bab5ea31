extends CanvasLayer
## The figures, as they are measured.

const Audit := preload("audit.gd")
const Characters := preload("../common/characters.gd")
const Connection := preload("connection.gd")
const Widgets := preload("widgets.gd")

var _characters: Characters
var _connection: Connection
var _verdict: Label

## By title.
var _values := {}


func _init(characters: Characters, connection: Connection) -> void:
	_characters = characters
	_connection = connection
	connection.rolled_back.connect(_show_rollback)


func _ready() -> void:
	var rows := VBoxContainer.new()
	rows.custom_minimum_size.x = 226
	_verdict = Widgets.add_label(rows, "", Color.WHITE, 18)
	var grid := GridContainer.new()
	grid.columns = 2
	rows.add_child(grid)
	for title: String in Array(Audit.SUBJECTS) + ["Tick", "Latency", "Loss", "Bytes/s", "Members", "Rollback"]:
		Widgets.add_label(grid, title, Widgets.DIM)
		_values[title] = Widgets.add_label(grid, "")
	_show("Rollback", "none yet")
	Widgets.add_panel(self, Control.PRESET_TOP_LEFT, rows)


func _process(_delta: float) -> void:
	var audit := _connection.audit
	if audit.pairs.size() < Audit.SUBJECTS.size():
		_verdict.text = "Joining..."
		_verdict.modulate = Widgets.DIM
	else:
		_verdict.text = "Checksums agree" if audit.agrees() else "Differing for %d ticks" % audit.streak
		_verdict.modulate = Widgets.GOOD if audit.agrees() else Widgets.BAD
	for subject: String in Audit.SUBJECTS:
		var pair: Array = audit.pairs.get(subject, [0, 0])
		var relation := "=" if pair[0] == pair[1] else "≠"
		var text := "%06x %s %06x" % [pair[0] & 0xFFFFFF, relation, pair[1] & 0xFFFFFF]
		_show(subject, text if audit.pairs.has(subject) else "", pair[0] == pair[1])

	var link := _connection.link
	var tick := str(_characters.hero.get_tick()) if _characters.is_following() else "none"
	_show("Tick", "%s (server %d)" % [tick, _connection.server_tick])
	_show("Latency", "%.0f ms each way" % link.latency)
	_show("Loss", "%.0f%% of packets" % link.loss)
	_show("Bytes/s", "%.0f down, %.0f up" % [link.down, link.up])
	_show("Members", "%d in the crowd" % _characters.seats.places.size())


func _show_rollback(ticks: int, is_exact: bool) -> void:
	_show("Rollback", "%d ticks, %s" % [ticks, "replay exact" if is_exact else "replay DIFFERS"], is_exact)


func _show(title: String, text: String, is_good := true) -> void:
	var label: Label = _values[title]
	label.text = text
	label.modulate = Color.WHITE if is_good else Widgets.BAD
