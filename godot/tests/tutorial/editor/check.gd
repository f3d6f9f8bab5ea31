@tool
extends "res://addons/check/steps.gd"
## Follows the tutorial, and then tries each of the editor's tools on that character.

const Make = preload("res://support/make.gd")


func _ready():
	await _run([
		_open_the_model, _blend_and_bake, _try_it, _fit_shapes, _network,
		_graph_preview, _clip_preview, _gizmos, _numbers_and_lists, _masks_and_controllers, _state_machine,
		_bake_files, _preview_of_properties, _preview_of_a_pack, _preview_of_a_blockbench_model,
	])


## It is drawn in place of a tree that is playing in the editor.
func _graph_preview():
	scene.get_node("AnimationTree").active = true
	await _select(player)
	await _press("Stop", preview)
	var pace = _all(_beside("blend_position", preview), "EditorSpinSlider")[0]
	_scrub(20)
	pace.value = 0.5
	_scrub(50)

	var tree = scene.get_node("AnimationTree").duplicate()
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	var drawn = await _drawn(_pose)
	scene.get_node("AnimationTree").active = false
	var before = _pose()
	scene.add_child(tree)
	for tick in 51:
		tree["parameters/blend_position"] = 0.5 if tick >= 20 else 0.0
		tree.advance(1.0 / 60)
	_check(_gap(drawn, _pose()) < 0.01 and _gap(drawn, before) > 0.05, "it draws what the engine's tree gives")
	tree.free()

	_scrub(10)
	_same(pace.value, 0.0, "the parameter before its change")
	_same(player["parameters/blend_position"], 0.0, "the player's own parameter")


func _clip_preview():
	await _press("Stop", preview)
	await _frames(2)
	await _save_scene()
	var saved = FileAccess.get_file_as_string("res://character.tscn")
	var before = _pose()
	await _pick(_beside("base", preview).list, "Backflip")
	_same(preview.timeline.length, 72, "the clip's length")
	_scrub(30)
	var drawn = await _drawn(_pose)
	_same(_pose(), before, "the pose between frames")
	await _press("Play", preview)
	await _save_scene()
	_same(FileAccess.get_file_as_string("res://character.tscn"), saved, "the scene that was saved while playing")
	await _press("Stop", preview)
	_same(await _drawn(_pose), before, "the pose after Stop")
	_check(_gap(drawn, _stock_pose("Backflip", 30)) < 0.01, "it draws the clip as the engine does")


func _gizmos():
	await _pick(_beside("base", preview).list, "Wave")
	_scrub(30)
	var shape = TactusHitShape.new()
	shape.bone = "forearm.r"
	var fitted = player.hit_shapes
	player.hit_shapes = [shape]
	var bone = await _drawn(func(): return skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(shape.bone)))
	for kind in [TactusHitShape.KIND_SPHERE, TactusHitShape.KIND_BOX, TactusHitShape.KIND_CAPSULE]:
		shape.kind = kind
		await _select(scene)
		await _select(player)
		await _drawn(_pose)
		var center = shape.end / 2 if kind == TactusHitShape.KIND_CAPSULE else Vector3.ZERO
		_drag(_on_screen(bone * center), Vector2(20, 10))
		_check(_on_screen(bone * (shape.position + center)).distance_to(_on_screen(bone * center) + Vector2(20, 10)) < 1, "it moves")
		_history_of(player).undo()
		_same(shape.position, Vector3.ZERO, "the position after an undo")

		await _drawn(_pose)
		var from = _on_screen(bone * (center + Vector3(0.125, 0, 0)))
		_drag(from, from - _on_screen(bone * center))
		var reach = shape.size.x / 2 if kind == TactusHitShape.KIND_BOX else shape.radius
		_check(reach > 0.17 and reach < 0.3, "kind %d grows, to %s" % [kind, reach])
		_history_of(player).undo()

	await _drawn(_pose)
	var end = _on_screen(bone * shape.end)
	_drag(end, Vector2(0, 30), MOUSE_BUTTON_RIGHT)
	_same(shape.end, Vector3(0, 0.25, 0), "the end after a cancelled drag")
	await _drawn(_pose)
	_drag(end, Vector2(0, 30))
	_check(_on_screen(bone * shape.end).distance_to(end + Vector2(0, 30)) < 1, "the end follows the mouse")
	_same(EditorInterface.get_selection().get_selected_nodes(), [player], "the selection")

	await _frames(2)
	_same(EditorInterface.get_inspector().get_edited_object(), shape, "what the inspector shows")
	_check(_editors_of(&"rotation").is_empty(), "a capsule has no rotation")
	await _pick(_all(_editors_of(&"bone")[0], "OptionButton")[0], "head")
	_same(shape.bone, &"head", "the bone")
	shape.kind = TactusHitShape.KIND_BOX
	await _until(func(): return _editors_of(&"rotation").size() == 1, "a box's rotation")
	_all(_editors_of(&"rotation")[0], "EditorSpinSlider")[1].value = 90
	_check(shape.rotation.is_equal_approx(Quaternion(Vector3.UP, PI / 2)), "it is turned in degrees")
	shape.resource_path = "res://other.tscn::shape"
	await _drawn(_pose)
	var head_place = await _drawn(func(): return skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone("head")))
	_drag(_on_screen(head_place.origin), Vector2(20, 0))
	_check(shape.position == Vector3.ZERO and player.hit_shapes[0].position != Vector3.ZERO, "another scene's shape is copied")

	player.hit_shapes = fitted
	await _select(scene)
	await _select(player)
	await _drawn(_pose)
	var head = Array(fitted).filter(func(found): return found.bone == &"head")[0]
	_drag(_on_screen(head_place * preload("res://addons/tactus/editor/shapes/handles.gd").points_of(head)[0]), Vector2.ZERO)
	await _photograph("gizmos")


func _numbers_and_lists():
	await _select(player)
	var speed = _all(_editors_of(&"speed_scale")[0], "EditorSpinSlider")[0]
	_same(speed.value, 1.0, "the speed that is shown")
	speed.value = 1.5
	_same(player.speed_scale, 98304, "the speed")
	_history_of(player).undo()
	await _until(func(): return speed.value == 1.0, "the speed after an undo")
	_all(_editors_of(&"playback_default_blend_time")[0], "EditorSpinSlider")[0].value = 0.25
	_same(player.playback_default_blend_time, 15, "the blend")
	_history_of(player).undo()
	_same(_all(_editors_of(&"max_rewind_ticks")[0], "EditorSpinSlider")[0].value, 1.0, "the seconds of rewind")

	var autoplay = _all(_editors_of(&"autoplay")[0], "OptionButton")[0]
	_same(_items_of(autoplay), ["(none)", "Backflip", "Cheer", "Dance", "Idle", "Run", "Walk", "Wave"], "the list")
	await _pick(autoplay, "Run")
	_same(player.autoplay, &"Run", "autoplay")
	_history_of(player).undo()
	_check(_all(EditorInterface.get_inspector(), "Label").all(func(label): return label.text != "&"), "there is no stray &")
	await _pick(_all(_editors_of(&"root_motion_track")[0], "OptionButton")[0], "%s:hips" % scene.get_path_to(skeleton))
	_same(player.root_motion_track.get_subname(0), &"hips", "the root motion's bone")
	_history_of(player).undo()

	await _press("Add Mode")
	await _frames(2)
	await _pick(_beside("Animation", _editors_of(&"loop_modes")[0]).list, "Wave")
	await _frames(2)
	await _pick(_beside("Mode", _editors_of(&"loop_modes")[0]).list, "Ping-pong")
	_same(player.loop_modes, {&"Wave": Animation.LOOP_PINGPONG}, "the loop modes")
	player.loop_modes = {}


func _masks_and_controllers():
	player.add_mask("first", {})
	await _press("Add Mask")
	await _frames(2)
	_type(_all(_editors_of(&"masks")[0], "LineEdit")[0], "top")
	await _tick_bone("chest")
	await _tick_bone("head")
	_same(player.masks, {&"first": {}, &"top": {"chest": 65536, "head": 0}}, "the mask")
	await _press("Add Controller")
	await _frames(2)
	_type(_beside("Name", _editors_of(&"controllers")[0]).line, "arms")
	await _pick(_beside("Mask", _editors_of(&"controllers")[0]).list, "top")
	_type(_all(_editors_of(&"masks")[0], "LineEdit")[0], "upper")
	await _until(func(): return _beside("Mask", _editors_of(&"controllers")[0]).list.text == "upper", "the new name")
	_same(player.controllers, {&"arms": {"mask": "upper", "mixing": -1, "order": 0}}, "the controllers")

	await _pick(_beside("base", preview).list, "Walk")
	await _pick(_beside("arms", preview).list, "Wave")
	_scrub(30)
	var drawn = await _drawn(_pose)
	await _reveal(_editors_of(&"controllers")[0])
	await _photograph("masks")
	for expected in [["Walk", "thigh.l"], ["Wave", "arm.r"], ["Walk", "head"]]:
		var bone = skeleton.find_bone(expected[1])
		_check(drawn[bone].angle_to(_stock_pose(expected[0], 30)[bone]) < 0.01, "%s moves %s" % expected)


func _state_machine():
	var machine = TactusStateMachine.new()
	machine.add_parameter("speed")
	machine.add_state("still", "Idle")
	machine.add_state("moving", "Walk", 32768)
	machine.add_transition("still", "still", ["speed > 6554"], 30)
	await _press("Add Machine")
	await _frames(2)
	_type(_beside("Name", _editors_of(&"state_machines")[0]).line, "legs")
	var picker = _beside("Machine", _editors_of(&"state_machines")[0]).picker
	picker.edited_resource = machine
	picker.resource_changed.emit(machine)
	_same(player.state_machines, {&"legs": machine}, "the machines")
	picker.resource_selected.emit(machine, false)
	await _frames(3)
	var form = _editors_of(&"transitions")[0]
	_same(_beside("Conditions", form).line.text, "speed > 0.1", "the condition that is shown")
	_same(_beside("Blend", form).slider.value, 0.5, "the blend that is shown")
	_type(_beside("Conditions", form).line, "speed >= 0.5, speed < 4")
	await _pick(_beside("To", form).list, "moving")
	_same(machine.transitions[0].conditions, PackedStringArray(["speed >= 32768", "speed < 262144"]), "the conditions")
	await _photograph("state_machine")

	await _select(scene)
	await _select(player)
	await _pick(_beside("base", preview).list, "legs")
	_beside("speed", preview).slider.value = 1
	_scrub(5)
	_same(preview.timeline.player.get_controller("base").state, &"moving", "the state")
	player.state_machines = {}
	player.controllers = {}
	player.masks = {}


func _bake_files():
	var file = "res://character.TactusPlayer.bake.res"
	_same(player.get_animation_library("").resource_path, file, "the bake's file")
	_check(FileAccess.get_file_as_bytes("res://character.tscn").size() < 16000, "the scene is small")
	var bytes = FileAccess.get_file_as_bytes(file)
	var twin = player.duplicate()
	twin.name = "Twin"
	twin.animation_source_node = ^"../AnimationPlayer"
	await _select(_add(twin))
	await _press("Bake All")
	await _save_scene()
	_same(twin.get_animation_library("").resource_path, "res://character.Twin.bake.res", "the copy's file")
	_check(FileAccess.get_file_as_bytes(file) == bytes, "a copy's bake leaves the first file alone")

	await _select(player)
	scene.remove_child(twin)
	twin.free()
	scene.get_node("AnimationTree").tree_root.sync = true
	await _press("Bake All")
	await _save_scene()
	_same(player.get_animation_library("").resource_path, file, "the file after another bake")
	_check(FileAccess.get_file_as_bytes(file) != bytes, "the file has the new bake")


func _preview_of_properties():
	var box = MeshInstance3D.new()
	box.name = "Box"
	box.material_override = StandardMaterial3D.new()
	box.rotation = Vector3(0.3, 0.2, 0.1)
	var move = Make.animation(60)
	Make.track(move, "Box:rotation:y", {0: 0.0, 60: 1.0})
	Make.track(move, "Box:material_override:roughness", {0: 0.0, 60: 0.5})
	Make.track(move, "Box", {5: {"method": &"free", "args": []}}, Animation.TYPE_METHOD)
	var stock = Make.stock_player({"move": move})
	var added = TactusPlayer.new()
	for node in [box, stock, added]:
		scene.add_child(node)
	added.bake_from(stock)
	var before = box.transform
	await _select(added)
	await _press("Play", preview)
	await _until(func(): return _all(preview, "Label").any(func(label): return label.text == "Tick 5: Box:free"), "the key")
	_scrub(30)
	var drawn = await _drawn(func(): return Vector2(box.rotation.y, box.material_override.roughness))
	_check(drawn.distance_to(Vector2(0.5, 0.25)) < 0.001, "it draws the properties")
	_same([box.transform, box.material_override.roughness], [before, 1.0], "what they are between frames")

	await _press("Play", preview)
	scene.remove_child(added)
	preview.refresh()
	scene.add_child(added)
	await _select(added)
	_check(_find_button("Play", preview) != null, "a player that has been deleted and brought back has stopped")
	await _select(player)
	for node in [box, stock, added]:
		node.free()


func _preview_of_a_pack():
	var added = TactusPlayer.new()
	added.add_animation_library("", load("res://addons/check/hero.tactus"))
	scene.add_child(added)
	await _select(added)
	_same(_beside("base", preview).list.text, "hero", "what it plays")
	_beside("speed", preview).slider.value = 1.5
	await _press("Fire", preview)
	_scrub(30)
	var drawn = await _drawn(_pose)
	await _photograph("pack")
	for expected in [["Walk", "thigh.l"], ["Wave", "arm.r"]]:
		var bone = skeleton.find_bone(expected[1])
		_check(drawn[bone].angle_to(_stock_pose(expected[0], 30)[bone]) < 0.1, "%s moves %s" % expected)
	await _select(player)
	added.free()


func _preview_of_a_blockbench_model():
	var beetle = load("res://addons/check/beetle/beetle.entity.json").instantiate()
	scene.add_child(beetle)
	beetle.transform = Transform3D(Basis.from_scale(Vector3.ONE * 0.6), Vector3(0.9, 0.3, 0))
	skeleton = beetle.get_node("Skeleton3D")
	var rest = _pose()
	await _select(beetle)
	_scrub(40)
	var standing = await _drawn(_pose)
	_scrub(0)
	_beside("variable.is_flying", preview).box.button_pressed = true
	_scrub(40)
	_check(_gap(await _drawn(_pose), standing) > 0.3, "a Molang variable opens its wings")
	_same(_pose(), rest, "the pose between frames")
	await _photograph("blockbench")
	await _select(player)
	beetle.free()


func _scrub(tick):
	var slider = _all(preview, "HSlider")[0]
	slider.value_changed.emit(tick)


func _pose():
	return range(skeleton.get_bone_count()).map(skeleton.get_bone_pose_rotation)


func _stock_pose(animation, tick):
	var stock = scene.get_node("AnimationPlayer")
	skeleton.reset_bone_poses()
	stock.play(animation)
	stock.seek(tick / 60.0, true)
	var pose = _pose()
	stock.stop()
	skeleton.reset_bone_poses()
	return pose


func _gap(pose, other):
	return range(pose.size()).map(func(bone): return pose[bone].angle_to(other[bone])).max()


## What a function returns while a frame is being drawn.
func _drawn(read):
	await _frames(1)
	EditorInterface.get_base_control().queue_redraw()
	await RenderingServer.frame_pre_draw
	var value = read.call()
	await RenderingServer.frame_post_draw
	return value


func _on_screen(point):
	var viewport = EditorInterface.get_editor_viewport_3d()
	return viewport.get_parent().global_position + viewport.get_camera_3d().unproject_position(point)


func _drag(from, motion, ending_button = MOUSE_BUTTON_LEFT):
	_mouse_button(from, true)
	var move = InputEventMouseMotion.new()
	move.position = from + motion
	move.button_mask = MOUSE_BUTTON_MASK_LEFT
	if motion != Vector2.ZERO:
		get_viewport().push_input(move)
	if ending_button != MOUSE_BUTTON_LEFT:
		_mouse_button(from + motion, true, ending_button)
		_mouse_button(from + motion, false, ending_button)
	_mouse_button(from + motion, false)


func _type(line, text):
	line.text = text
	line.text_submitted.emit(text)


func _tick_bone(bone):
	await _frames(2)
	var tree = _all(_editors_of(&"masks")[0], "Tree")[0]
	await _reveal(tree)
	var item = tree.get_root()
	while item.get_text(0) != bone:
		item = item.get_next_in_tree()
	var place = tree.global_position + tree.get_item_area_rect(item, 0).get_center()
	_mouse_button(place, true)
	_mouse_button(place, false)
	await _frames(2)
