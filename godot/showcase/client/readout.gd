extends CanvasLayer
## The figures, as they are measured.

const Audit := preload("audit.gd")
const Characters := preload("../common/characters.gd")
const Connection := preload("connection.gd")
const Widgets := preload("widgets.gd")

const FIGURES: PackedStringArray = ["Tick", "Link", "Bytes/s", "Your hits", "Rewind", "Members", "Rollback"]

var verdict: Label

var _characters: Characters
var _connection: Connection

## By title.
var _values := {}


func _init(characters: Characters, connection: Connection) -> void:
	_characters = characters
	_connection = connection
	connection.rolled_back.connect(_show_rollback)


func _ready() -> void:
	var rows := VBoxContainer.new()
	rows.custom_minimum_size.x = 236
	verdict = Widgets.add_label(rows, "", Color.WHITE, 18)
	var grid := GridContainer.new()
	grid.columns = 2
	rows.add_child(grid)
	for title: String in Audit.SUBJECTS + FIGURES:
		Widgets.add_label(grid, title, Widgets.DIM, 13)
		_values[title] = Widgets.add_label(grid, "", Color.WHITE, 13)
	_show("Rollback", "none yet")
	Widgets.add_panel(self, Control.PRESET_TOP_LEFT, rows)


func _process(_delta: float) -> void:
	_show_checksums(_connection.audit)
	var link := _connection.link
	var hits := _connection.hits
	var tick := str(_characters.get_tick()) if _characters.is_following() else "none"
	_show("Tick", "%s (server %d)" % [tick, _connection.server_tick])
	_show("Link", "%.0f ms each way, %.0f%% lost" % [link.latency, link.loss])
	_show("Bytes/s", "%.0f down, %.0f up" % [link.down, link.up])
	var unseen := ", %d unseen" % hits.unseen if hits.unseen > 0 else ""
	_show("Your hits", "%d seen, %d confirmed%s" % [hits.count_seen(), hits.confirmed, unseen])
	_show("Rewind", "%d ticks; %d hits needed it" % [_connection.rewind_ticks, hits.needed_rewinding])
	# A tour draws only its picture, so it has no frame rate.
	var rate := ", %.0f fps" % Engine.get_frames_per_second() if RenderingServer.render_loop_enabled else ""
	_show("Members", "%d in the crowd%s" % [_characters.seats.places.size(), rate])


func _show_checksums(audit: Audit) -> void:
	match audit.verdict():
		Audit.Verdict.JOINING:
			_write(verdict, "Joining...", Widgets.DIM)
		Audit.Verdict.AGREE:
			_write(verdict, "Checksums agree", Widgets.GOOD)
		Audit.Verdict.DIFFER:
			_write(verdict, "Differing since tick %d" % audit.changed_at, Widgets.BAD)
	for subject: String in Audit.SUBJECTS:
		var pair: Array = audit.pairs.get(subject, [0, 0])
		var agrees := audit.agrees_on(subject)
		var text := "%06x %s %06x" % [pair[0] & 0xFFFFFF, "=" if agrees else "≠", pair[1] & 0xFFFFFF]
		_show(subject, text if audit.pairs.has(subject) else "", agrees)


func _show_rollback(ticks: int, is_exact: bool) -> void:
	_show("Rollback", "%d ticks, %s" % [ticks, "replay exact" if is_exact else "replay DIFFERS"], is_exact)


func _show(title: String, text: String, is_good := true) -> void:
	_write(_values[title], text, Color.WHITE if is_good else Widgets.BAD)


## A label draws new text at the end of the frame, and a theme's color with it. Its modulate would show
## at once, on the old text.
static func _write(label: Label, text: String, color: Color) -> void:
	label.text = text
	if label.get_theme_color(&"font_color") != color:
		label.add_theme_color_override(&"font_color", color)
