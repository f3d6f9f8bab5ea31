extends RefCounted
## The look that the readout and the controls share.

const DIM := Color("b4b0d4")
const GOOD := Color("5cf29a")
const BAD := Color("ff7a6b")
const MARGIN := 14


## A box at one side or corner of the screen, which grows away from it.
static func add_panel(layer: CanvasLayer, preset: Control.LayoutPreset, content: Control) -> void:
	var panel := PanelContainer.new()
	panel.theme = _make_theme()
	panel.add_child(content)
	layer.add_child(panel)
	panel.set_anchors_and_offsets_preset(preset, Control.PRESET_MODE_MINSIZE, MARGIN)
	if preset == Control.PRESET_TOP_RIGHT:
		panel.grow_horizontal = Control.GROW_DIRECTION_BEGIN


static func add_label(parent: Control, text: String, color := Color.WHITE, size := 14) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_color_override(&"font_color", color)
	label.add_theme_font_size_override(&"font_size", size)
	parent.add_child(label)
	return label


static func _make_theme() -> Theme:
	var theme := Theme.new()
	theme.default_font_size = 14
	theme.set_stylebox(&"panel", &"PanelContainer", _box(Color(0.05, 0.045, 0.13, 0.86), 14, 10))
	theme.set_stylebox(&"normal", &"Button", _box(Color("37316b"), 12, 5))
	theme.set_stylebox(&"hover", &"Button", _box(Color("4a4390"), 12, 5))
	theme.set_stylebox(&"pressed", &"Button", _box(Color("1f7a66"), 12, 5))
	theme.set_stylebox(&"slider", &"HSlider", _box(Color("37316b"), 2, 2))
	theme.set_constant(&"separation", &"HBoxContainer", 10)
	theme.set_constant(&"h_separation", &"GridContainer", 12)
	theme.set_constant(&"v_separation", &"GridContainer", 1)
	return theme


static func _box(color: Color, across: float, down: float) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(8)
	box.content_margin_left = across
	box.content_margin_right = across
	box.content_margin_top = down
	box.content_margin_bottom = down
	return box
