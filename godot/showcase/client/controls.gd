extends CanvasLayer
## The sliders, the buttons and the model's clips.

const BadLink := preload("../server/bad_link.gd")
const Clips := preload("../common/clips.gd")
const Connection := preload("connection.gd")
const Widgets := preload("widgets.gd")

const MAX_CLIPS_IN_SIGHT := 8

## By the name of the fault.
var sliders := {}
var rejoin := Button.new()
var pause := Button.new()
var roll_back := Button.new()
var hit_shapes := Button.new()
var hero_clips := ItemList.new()
var crowd_clips := OptionButton.new()

var _clips: Clips
var _connection: Connection


func _init(clips: Clips, connection: Connection) -> void:
	_clips = clips
	_connection = connection


func _ready() -> void:
	var bar := HBoxContainer.new()
	_add_slider(bar, "latency", "Latency %d ms", 500)
	_add_slider(bar, "jitter", "Jitter %d ms", 100)
	_add_slider(bar, "loss", "Loss %d%%", 100)
	_add_button(bar, rejoin, "Rejoin late").pressed.connect(_rejoin)
	_add_button(bar, pause, "Pause", true).toggled.connect(_connection.set_paused)
	_add_button(bar, roll_back, "Force rollback").pressed.connect(_connection.channel.send.bind("roll back"))
	_add_button(bar, hit_shapes, "Server's hit shapes", true).button_pressed = true
	Widgets.add_panel(self, Control.PRESET_CENTER_BOTTOM, bar)
	Widgets.add_panel(self, Control.PRESET_TOP_RIGHT, _make_clip_lists())


func _make_clip_lists() -> Control:
	var rows := VBoxContainer.new()
	Widgets.add_label(rows, "Hero", Widgets.DIM)
	var width := 140
	for clip: String in _clips.all:
		hero_clips.add_item(Clips.title_of(clip))
		width = clampi(8 * Clips.title_of(clip).length() + 24, width, 280)
	hero_clips.custom_minimum_size = Vector2(width, 24 * mini(_clips.all.size(), MAX_CLIPS_IN_SIGHT) + 4)
	hero_clips.select(_clips.all.find(_clips.gait))
	hero_clips.item_selected.connect(_choose.bind("hero"))
	rows.add_child(hero_clips)

	var gestures := _add_menu(rows, OptionButton.new(), "Its upper body", _clips.gesture)
	gestures.add_item("None")
	gestures.item_selected.connect(_choose.bind("gesture"))
	_add_menu(rows, crowd_clips, "Crowd", _clips.cheer).item_selected.connect(_choose.bind("crowd"))
	return rows


func _add_menu(rows: Control, menu: OptionButton, title: String, chosen: String) -> OptionButton:
	Widgets.add_label(rows, title, Widgets.DIM)
	for clip: String in _clips.all:
		menu.add_item(Clips.title_of(clip))
	menu.fit_to_longest_item = false
	menu.clip_text = true
	menu.select(_clips.all.find(chosen))
	rows.add_child(menu)
	return menu


func _add_slider(bar: Control, fault: String, format: String, most: float) -> void:
	var label := Widgets.add_label(bar, format % most, Widgets.DIM)
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	label.custom_minimum_size.x = 7.5 * label.text.length()
	var slider := HSlider.new()
	slider.max_value = most
	slider.custom_minimum_size.x = 100
	slider.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	slider.value_changed.connect(func(value: float) -> void: label.text = format % value)
	slider.value = BadLink.USUAL[fault]
	label.text = format % slider.value
	slider.value_changed.connect(_send_faults.unbind(1))
	sliders[fault] = slider
	bar.add_child(slider)


func _add_button(bar: Control, button: Button, text: String, is_switch := false) -> Button:
	button.text = text
	button.toggle_mode = is_switch
	bar.add_child(button)
	return button


func _send_faults() -> void:
	var faults := {}
	for fault: String in sliders:
		faults[fault] = (sliders[fault] as Slider).value
	_connection.channel.send("faults", [faults])


func _rejoin() -> void:
	pause.button_pressed = false
	_connection.rejoin()


func _choose(index: int, subject: String) -> void:
	_connection.channel.send(subject, [_clips.all[index] if index < _clips.all.size() else ""])
