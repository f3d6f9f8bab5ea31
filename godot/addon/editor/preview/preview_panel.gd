@tool
extends VBoxContainer
## The bottom panel that plays and scrubs a player in the viewport.
##
## The scene has the previewed values only while a frame is being drawn. So no save, copy or undo ever sees them.

const Fields := preload("../fields.gd")
const InputList := preload("input_list.gd")
const SceneSnapshot := preload("scene_snapshot.gd")
const Timeline := preload("timeline.gd")

var timeline := Timeline.new()

var _original: TactusPlayer
var _is_showing := false
var _unspent_ticks := 0.0

## What each controller plays.
var _plays := {}

## The ids of all that the preview has set, as keys.
var _targets := {}
var _snapshot := SceneSnapshot.new()

var _choices := HBoxContainer.new()
var _transport := HBoxContainer.new()
var _play_button := Fields.button("Play", _toggle_playing, &"Play")
var _slider := HSlider.new()
var _time := Label.new()
var _last_event := Fields.label("")
var _message := Label.new()
var _inputs := InputList.new(timeline)


func _init() -> void:
	custom_minimum_size.y = 160 * EditorInterface.get_editor_scale()
	# After the scene's own AnimationTree, which may be playing in the editor too.
	process_priority = 1000
	_play_button.toggle_mode = true
	_slider.size_flags_horizontal = SIZE_EXPAND_FILL
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_time.custom_minimum_size.x = 130 * EditorInterface.get_editor_scale()
	_last_event.size_flags_horizontal = SIZE_EXPAND_FILL
	_last_event.size_flags_stretch_ratio = 0.5
	_last_event.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	for control: Control in [_play_button, Fields.button("Stop", _stop, &"Stop"), _slider, _time, _last_event]:
		_transport.add_child(control)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(_inputs)
	for node: Node in [timeline, _message, _choices, _transport, scroll]:
		add_child(node)

	_slider.value_changed.connect(_scrub)
	_inputs.edited.connect(_change_input)
	timeline.event_fired.connect(_show_event)
	visibility_changed.connect(_on_visibility_changed)
	RenderingServer.frame_post_draw.connect(restore_scene)
	refresh()


func _exit_tree() -> void:
	restore_scene()


func _process(delta: float) -> void:
	if timeline.player != null and not _has_original():
		edit(null)
	if not _is_showing:
		return
	if _play_button.button_pressed:
		_unspent_ticks += delta * Fields.tick_rate()
		while _unspent_ticks >= 1:
			_unspent_ticks -= 1
			timeline.step()
		_show_time()
	_add_targets(timeline.player._get_preview_targets())
	_snapshot.take(_targets.keys())
	timeline.player._show_preview()


func edit(player: TactusPlayer) -> void:
	if not is_instance_valid(_original) or player != _original:
		_original = player
		_plays.clear()
		timeline.forget_changes()
		timeline.close()
		_stop()
	refresh()


## Takes in any change to the player.
func refresh() -> void:
	restore_scene()
	_targets.clear()
	timeline.close()
	Fields.clear(_choices)
	var playable := _playable() if is_visible_in_tree() and _has_original() else PackedStringArray()
	if not playable.is_empty():
		_list_choices(playable)
		timeline.open(_original, _plays)
		_add_followers()
	var can_play := timeline.player != null
	if not can_play:
		_stop()
	_transport.visible = can_play
	_message.visible = not can_play
	_message.text = "It cannot play yet. The inspector says why." if _has_original() else "Select a TactusPlayer."
	_inputs.list_inputs()
	_show_time()


func restore_scene() -> void:
	_snapshot.restore()


func _on_visibility_changed() -> void:
	_stop()
	refresh()


## A scene in another tab is out of the tree.
func _has_original() -> bool:
	return is_instance_valid(_original) and _original.is_inside_tree()


## These move a moment after what they follow, which would be too late for a save.
func _add_followers() -> void:
	var scene := _original.get_viewport()
	var followers := scene.find_children("", "BoneAttachment3D", true, false)
	for kind: String in ["RemoteTransform2D", "RemoteTransform3D"]:
		for remote: Node in scene.find_children("", kind, true, false):
			followers.append(remote.get_node_or_null(remote.get(&"remote_path")))
	_add_targets(followers)


func _add_targets(objects: Array) -> void:
	for object: Object in objects:
		if object != null:
			_targets[object.get_instance_id()] = true


## The likeliest comes first.
func _playable() -> PackedStringArray:
	var all := _original._get_graphs()
	if _original.autoplay in _original.get_animation_list():
		all.insert(0, _original.autoplay)
	for animation: String in _original.get_animation_list():
		if animation != "RESET" and animation not in all:
			all.append(animation)
	for machine: String in _original.state_machines:
		if _original.state_machines[machine] != null:
			all.append(machine)
	return all


func _list_choices(playable: PackedStringArray) -> void:
	var old_plays := _plays
	_plays = {"base": playable[0]}
	for controller: String in ["base"] + _original.controllers.keys():
		if old_plays.get(controller, "") in playable:
			_plays[controller] = old_plays[controller]
		var choice := Fields.names(playable, "" if controller == "base" else "(nothing)")
		choice.show_value(_plays.get(controller, ""))
		choice.edited.connect(_choose.bind(controller))
		_choices.add_child(Fields.label(controller))
		_choices.add_child(choice)


func _choose(chosen: String, controller: String) -> void:
	_plays[controller] = chosen
	_is_showing = true
	timeline.forget_changes()
	refresh()


func _toggle_playing() -> void:
	_is_showing = true
	_show_time()


func _stop() -> void:
	restore_scene()
	_is_showing = false
	_play_button.button_pressed = false
	_last_event.text = ""
	if timeline.player != null:
		timeline.forget_changes()
		timeline.seek(0)
		_show_time()


func _scrub(tick: float) -> void:
	_is_showing = true
	_play_button.button_pressed = false
	timeline.seek(roundi(tick))
	_show_time()


func _change_input(input: Dictionary, value: Variant) -> void:
	_is_showing = true
	timeline.change_input(input, value)
	# What a request starts takes time to be seen.
	if input.get("is_request", false):
		_play_button.button_pressed = true
	_show_time()


func _show_event(text: String) -> void:
	_last_event.text = "Tick %d: %s" % [timeline.tick, text]


func _show_time() -> void:
	var is_playing := _play_button.button_pressed
	_play_button.text = "Pause" if is_playing else "Play"
	_play_button.icon = EditorInterface.get_editor_theme().get_icon(_play_button.text, &"EditorIcons")
	# A new maximum may move the slider, which is no scrub.
	_slider.set_block_signals(true)
	_slider.max_value = timeline.length
	_slider.value = timeline.tick
	_slider.set_block_signals(false)
	_time.text = "%.2f s (tick %d)" % [float(timeline.tick) / Fields.tick_rate(), timeline.tick]
	if timeline.player != null:
		_inputs.show_values()
