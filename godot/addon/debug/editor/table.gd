@tool
extends Tree
## A Tree with titled columns, whose rows are refilled in place so that the scroll and the selection stay.


func _init() -> void:
	hide_root = true
	column_titles_visible = true
	select_mode = SELECT_ROW
	size_flags_horizontal = SIZE_EXPAND_FILL
	theme_type_variation = &"TreeSecondary"
	# The game's names must not be taken for the editor's own words.
	if &"auto_translate_mode" in self:
		set(&"auto_translate_mode", ClassDB.class_get_integer_constant(&"Node", &"AUTO_TRANSLATE_MODE_DISABLED"))
	create_item()


## A column with a [param share] takes that part of the spare width. One without holds numbers or a word.
func add_column(index: int, title: String, width: int, share: int = 0) -> void:
	columns = index + 1
	set_column_title(index, title)
	set_column_title_alignment(index, HORIZONTAL_ALIGNMENT_LEFT)
	set_column_custom_minimum_width(index, roundi(width * EditorInterface.get_editor_scale()))
	set_column_expand(index, share > 0)
	set_column_expand_ratio(index, maxi(share, 1))
	set_column_clip_content(index, true)


## Returns the children of an item, after adding or removing some at the end.
static func resize(parent: TreeItem, count: int) -> Array[TreeItem]:
	var items := parent.get_children()
	while items.size() > count:
		items.pop_back().free()
	while items.size() < count:
		items.append(parent.create_child())
	return items


static func fill(item: TreeItem, texts: Array) -> void:
	for column: int in texts.size():
		item.set_text(column, texts[column])


func editor_color(color_name: StringName) -> Color:
	return get_theme_color(color_name, &"Editor")
