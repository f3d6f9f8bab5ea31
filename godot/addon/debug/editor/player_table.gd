@tool
extends "table.gd"
## A row for each player of one game.

const Desync := preload("desync.gd")
const Game := preload("game.gd")
const Monitor := preload("monitor.gd")

enum Column { PATH, ROLE, PLAYING, TICK, BYTES, DELAY, CORRECTIONS, SYNC }

## The id of a player, or 0.
var selected := 0


func _init() -> void:
	super()
	hide_folding = true
	add_column(Column.PATH, "Player", 110, 3)
	add_column(Column.ROLE, "Role", 80)
	add_column(Column.PLAYING, "Playing", 70, 2)
	add_column(Column.TICK, "Tick", 58)
	add_column(Column.BYTES, "Bytes/s", 64)
	add_column(Column.DELAY, "Delay", 52)
	add_column(Column.CORRECTIONS, "Corrections", 92)
	add_column(Column.SYNC, "Sync", 72)
	item_selected.connect(func() -> void: selected = get_selected().get_metadata(Column.PATH))


## It shows those whose paths have the filter in them.
func show_game(monitor: Monitor, game_id: int, filter: String) -> void:
	var game: Game = monitor.games[game_id]
	var players := game.players.values().filter(
			func(player: Game.Player) -> bool: return filter == "" or player.fields.path.findn(filter) >= 0)
	players.sort_custom(
			func(a: Game.Player, b: Game.Player) -> bool: return a.fields.path.naturalnocasecmp_to(b.fields.path) < 0)
	if not players.any(func(player: Game.Player) -> bool: return player.fields.id == selected):
		selected = 0 if players.is_empty() else players[0].fields.id

	var desyncs := _desyncs_by_player(monitor, game_id)
	var prefix := _shared_prefix(game)
	var items := resize(get_root(), players.size())
	for index: int in items.size():
		var id: int = players[index].fields.id
		_show_player(items[index], players[index], prefix)
		_show_sync(items[index], desyncs.get(id), players[index].ticks_compared)
		if id == selected and get_selected() != items[index]:
			items[index].select(Column.PATH)


func _show_player(item: TreeItem, player: Game.Player, prefix: String) -> void:
	var fields := player.fields
	item.set_metadata(Column.PATH, fields.id)
	item.set_tooltip_text(Column.PATH, fields.path)
	fill(item, [
		fields.path.trim_prefix(prefix),
		fields.role,
		fields.get("playing", ""),
		str(fields.get("tick", "")),
		str(roundi(player.bytes.per_second())) if fields.has("bytes") else "",
		"%.1f" % fields.delay if fields.has("delay") else "",
		str(player.corrections) if fields.role != "Local" else "",
	])


func _show_sync(item: TreeItem, desync: Desync, ticks_compared: int) -> void:
	if desync != null:
		var has_healed := desync.agreed_again_at >= 0
		item.set_text(Column.SYNC, "Differed" if has_healed else "Differs")
		item.set_tooltip_text(Column.SYNC, desync.describe())
		item.set_custom_color(Column.SYNC, editor_color(&"warning_color" if has_healed else &"error_color"))
	else:
		item.set_text(Column.SYNC, "Agrees" if ticks_compared > 0 else "")
		item.set_tooltip_text(Column.SYNC, "Ticks compared with a peer: %d" % ticks_compared)
		item.set_custom_color(Column.SYNC, editor_color(&"success_color"))


## For each player, the first desync that has not ended, or else its last.
static func _desyncs_by_player(monitor: Monitor, game_id: int) -> Dictionary:
	var found := {}
	for desync: Desync in monitor.desyncs_of(game_id):
		for peer: Desync.Peer in [desync.first, desync.second]:
			if peer.game_id == game_id and (not found.has(peer.player_id) or found[peer.player_id].agreed_again_at >= 0):
				found[peer.player_id] = desync
	return found


## The start of all the paths, which would only take up room. Each player keeps its parent's name.
static func _shared_prefix(game: Game) -> String:
	var shared := ""
	for player: Game.Player in game.players.values():
		var path: String = player.fields.path
		var above := path.get_base_dir().get_base_dir()
		if shared == "":
			shared = above
		while shared.length() > 1 and not (above + "/").begins_with(shared + "/"):
			shared = shared.get_base_dir()
	return shared.trim_suffix("/") + "/"
