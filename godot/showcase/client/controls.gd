extends CanvasLayer
## The sliders, the buttons and the model's clips.

const BadLink := preload("../server/bad_link.gd")
const Clips := preload("../common/clips.gd")
const Connection := preload("connection.gd")
const Widgets := preload("widgets.gd")

const HELP := (
	"Move: WASD or left stick     Aim: mouse, arrows or right stick     Lunge: click, Space or button A      "
	+ "Click the arena to aim by mouse, and press Esc to free it"
)

## By the name of the fault.
var sliders := {}
var rejoin := Button.new()
var pause := Button.new()
var roll_back := Button.new()
var hit_shapes := Button.new()
var side_view := Button.new()
var guest_clips := OptionButton.new()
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
	_add_button(bar, hit_shapes, "Hit shapes", true).toggled.connect(_draw_hit_shapes)
	_add_button(bar, side_view, "Side view", true)
	var rows := VBoxContainer.new()
	rows.add_child(bar)
	Widgets.add_label(rows, HELP, Widgets.DIM, 13).horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	Widgets.add_panel(self, Control.PRESET_CENTER_BOTTOM, rows)
	Widgets.add_panel(self, Control.PRESET_TOP_RIGHT, _make_clip_lists())
	# The keys and the gamepad are for the fighter.
	for control: Control in find_children("", "Control", true, false):
		control.focus_mode = Control.FOCUS_NONE


func _make_clip_lists() -> Control:
	var rows := VBoxContainer.new()
	rows.custom_minimum_size.x = 140
	_add_menu(rows, guest_clips, "Guest", _clips.gait).item_selected.connect(_choose.bind("guest"))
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


func _draw_hit_shapes(is_on: bool) -> void:
	ProjectSettings.set_setting("tactus/debug/draw_hit_shapes", is_on)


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
