@tool
extends "table.gd"
## One player's latest events and corrections, newest first.

const Game := preload("game.gd")

enum Column { TICK, KIND, TEXT }

var _shown: Game.Player
var _shown_revision := 0


func _init() -> void:
	super()
	hide_folding = true
	add_column(Column.TICK, "Tick", 58)
	add_column(Column.KIND, "Kind", 92)
	add_column(Column.TEXT, "Event", 90, 1)


## [param player] may be null.
func show_player(player: Game.Player) -> void:
	if player == null:
		_shown = null
		resize(get_root(), 0)
		return
	if player == _shown and player.revision == _shown_revision:
		return
	_shown = player
	_shown_revision = player.revision
	var items := resize(get_root(), player.entries.size())
	for index: int in items.size():
		var entry := player.entries[-1 - index]
		var text: String = entry.text if entry.occasion == "" else "%s (%s)" % [entry.text, entry.occasion]
		fill(items[index], [str(entry.tick), entry.kind, text])
		var color := editor_color(&"warning_color" if entry.kind == "correction" else &"font_color")
		for column: int in columns:
			items[index].set_custom_color(column, color)
