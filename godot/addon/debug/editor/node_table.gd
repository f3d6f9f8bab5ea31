@tool
extends "table.gd"
## One player's controllers, and under each the nodes and clips that have a part in its pose.

enum Column { NODE, DETAIL, WEIGHT }

const TREE_PREFIX := "parameters/"

## Of the colour behind a weight of 1.
const FULL_OPACITY := 0.4


func _init() -> void:
	super()
	hide_folding = true
	add_column(Column.NODE, "Active node", 110, 1)
	add_column(Column.DETAIL, "State", 70, 1)
	add_column(Column.WEIGHT, "Weight", 62)


func show_nodes(nodes: Array) -> void:
	var items := resize(get_root(), nodes.size())
	for index: int in items.size():
		var item := items[index]
		var node: Dictionary = nodes[index]
		var title: String = "  ".repeat(node.depth) + node.name.trim_prefix(TREE_PREFIX)
		fill(item, [title, node.detail, "%.2f" % node.weight])
		item.set_tooltip_text(Column.NODE, node.name)
		item.set_custom_color(Column.NODE, editor_color(&"accent_color" if node.depth == 0 else &"font_color"))
		var opacity := FULL_OPACITY * minf(absf(node.weight), 1.0)
		item.set_custom_bg_color(Column.WEIGHT, Color(editor_color(&"accent_color"), opacity))
