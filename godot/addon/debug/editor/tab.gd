@tool
extends VBoxContainer
## The Tactus tab of one debugger session.

const Desync := preload("desync.gd")
const EventTable := preload("event_table.gd")
const Game := preload("game.gd")
const Monitor := preload("monitor.gd")
const NodeTable := preload("node_table.gd")
const PlayerTable := preload("player_table.gd")

const RETRY_SECONDS := 0.1

# In pixels, before the editor's scale.
const FILTER_WIDTH := 130
const TABLE_HEIGHT := 150
const WIDTH_FOR_THREE_TABLES := 1200

var draw_shapes := CheckBox.new()
var keep_recording := CheckBox.new()
var filter := LineEdit.new()
var status := Label.new()
var desync_label := Label.new()
var players := PlayerTable.new()
var nodes := NodeTable.new()
var events := EventTable.new()

var _monitor: Monitor
var _game_id: int
var _retry := Timer.new()
var _split := SplitContainer.new()


func _init(monitor: Monitor, game_id: int) -> void:
	_monitor = monitor
	_game_id = game_id
	name = "Tactus"
	_add_toolbar()
	desync_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	desync_label.mouse_filter = MOUSE_FILTER_PASS
	add_child(desync_label)
	_add_tables()

	_retry.wait_time = RETRY_SECONDS
	_retry.timeout.connect(monitor.ask_for_reports.bind(game_id))
	add_child(_retry)
	monitor.changed.connect(_on_changed)
	visibility_changed.connect(refresh)


func refresh() -> void:
	if not is_visible_in_tree():
		return
	var game: Game = _monitor.games.get(_game_id)
	keep_recording.set_pressed_no_signal(_monitor.keeps_recording)
	draw_shapes.disabled = game == null or not game.is_running or not game.has_reported
	status.text = _describe(game)
	status.tooltip_text = status.text
	if game != null:
		_show_game(game)
	_show_desyncs()


func _add_toolbar() -> void:
	filter.placeholder_text = "Filter Players"
	filter.clear_button_enabled = true
	filter.custom_minimum_size.x = FILTER_WIDTH * EditorInterface.get_editor_scale()
	filter.text_changed.connect(refresh.unbind(1))
	status.size_flags_horizontal = SIZE_EXPAND_FILL
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	status.mouse_filter = MOUSE_FILTER_PASS
	draw_shapes.text = "Draw Hit Shapes"
	draw_shapes.tooltip_text = "Sets tactus/debug/draw_hit_shapes in this running game."
	draw_shapes.toggled.connect(func(is_on: bool) -> void: _monitor.draw_shapes(_game_id, is_on))
	keep_recording.text = "Keep Recording"
	keep_recording.tooltip_text = "Goes on listing events and looking for desyncs while this tab is hidden."
	keep_recording.toggled.connect(func(is_on: bool) -> void: _monitor.keeps_recording = is_on)
	var clear := Button.new()
	clear.text = "Clear"
	clear.tooltip_text = "Forgets the events, corrections and desyncs so far."
	clear.pressed.connect(_monitor.clear)

	var toolbar := HBoxContainer.new()
	for control: Control in [filter, status, draw_shapes, keep_recording, clear]:
		toolbar.add_child(control)
	add_child(toolbar)


func _add_tables() -> void:
	players.item_selected.connect(refresh, CONNECT_DEFERRED)
	var details := HSplitContainer.new()
	details.add_child(nodes)
	details.add_child(events)
	for part: Control in [players, details]:
		part.size_flags_horizontal = SIZE_EXPAND_FILL
		part.size_flags_vertical = SIZE_EXPAND_FILL
		part.custom_minimum_size.y = TABLE_HEIGHT * EditorInterface.get_editor_scale()
		_split.add_child(part)
	_split.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(_split)
	resized.connect(_arrange_tables)


## In a narrow panel, the selected player's tables go below the list.
func _arrange_tables() -> void:
	var is_narrow := size.x < WIDTH_FOR_THREE_TABLES * EditorInterface.get_editor_scale()
	if _split.vertical != is_narrow:
		_split.vertical = is_narrow
		_split.split_offset = 0


func _on_changed(game_id: int) -> void:
	if game_id != _game_id:
		return
	var game: Game = _monitor.games[game_id]
	if game.is_running and not game.has_reported:
		_retry.start()
	else:
		_retry.stop()
	refresh()


func _show_game(game: Game) -> void:
	draw_shapes.set_pressed_no_signal(game.draws_shapes)
	players.show_game(_monitor, _game_id, filter.text)
	if players.selected != game.selected:
		_monitor.select(_game_id, players.selected)
	nodes.show_nodes(game.nodes if players.selected == game.selected else [])
	events.show_player(game.players.get(players.selected))


## The selected player's first desync, or else the first of all.
func _show_desyncs() -> void:
	var desyncs := _monitor.desyncs_of(_game_id)
	desync_label.visible = not desyncs.is_empty()
	if desyncs.is_empty():
		return
	var own := desyncs.filter(func(desync: Desync) -> bool: return desync.involves_player(_game_id, players.selected))
	var shown: Desync = desyncs[0] if own.is_empty() else own[0]
	desync_label.text = shown.describe()
	if desyncs.size() > 1:
		desync_label.text += " Point here for all %d." % desyncs.size()
	desync_label.tooltip_text = "\n".join(desyncs.map(func(desync: Desync) -> String: return desync.describe()))
	desync_label.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))


static func _describe(game: Game) -> String:
	if game == null:
		return "Run the game to see its players. Turn on Keep Recording to miss nothing."
	if not game.is_running:
		return "The game has stopped."
	if not game.has_reported:
		return "Waiting for a TactusPlayer."
	return "   ".join(game.links.values().map(_describe_link))


static func _describe_link(link: Game.Link) -> String:
	var fields := link.fields
	var parts := PackedStringArray([
		"%d B/s in" % roundi(link.received.per_second()),
		"%d B/s out" % roundi(link.sent.per_second()),
	])
	var is_server: bool = fields.peer == MultiplayerPeer.TARGET_PEER_SERVER
	for count: String in ["resyncs", "events_lost", "malformed_packets"]:
		if fields[count] > 0:
			parts.append("%s %d" % [count.replace("_", " "), fields[count]])
	return "%s: %s" % ["Server" if is_server else "Client", ", ".join(parts)]
