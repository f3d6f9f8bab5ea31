@tool
extends "res://support/editor_check.gd"
## The tutorial's steps in the editor. They make character.tscn from the model, and take the page's pictures.

var scene
var player
var skeleton
var preview


func _open_the_model():
	await _until(func(): return ResourceLoader.exists("res://robot.glb"), "the import")
	await _until(func(): return not EditorInterface.get_resource_filesystem().is_scanning(), "the scan")
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path("res://robot.glb", true)
	await _until(func(): return EditorInterface.get_edited_scene_root().has_node("AnimationPlayer"), "the scene")
	scene = EditorInterface.get_edited_scene_root()
	scene.name = "Character"
	skeleton = _all(scene, "Skeleton3D")[0]
	preview = _preview_panel()
	EditorInterface.set_main_screen_editor("3D")
	await _aim_camera()


func _blend_and_bake():
	var tree = _add(AnimationTree.new())
	tree.anim_player = ^"../AnimationPlayer"
	tree.tree_root = AnimationNodeBlendSpace1D.new()
	for point in [["Idle", 0], ["Walk", 1]]:
		var node = AnimationNodeAnimation.new()
		node.animation = point[0]
		tree.tree_root.add_blend_point(node, point[1])
	await _select(tree)
	_all(EditorInterface.get_base_control(), "AnimationTreeEditor")[0].make_visible()
	await _photograph("tutorial-tree")
	tree.active = false

	player = _add(TactusPlayer.new())
	player.animation_source_node = ^"../AnimationTree"
	await _select(player)
	await _press("Bake All")
	await _status_says("Baked animations: 7, up to date.")
	await _frames(2)


func _try_it():
	_all(_beside("blend_position", preview), "EditorSpinSlider")[0].value = 1
	await _press("Play", preview)
	await _until(func(): return preview.timeline.tick > 70, "a second of walking")
	await _press("Pause", preview)
	_all(preview, "HSlider")[0].value = 75
	await _photograph("tutorial-preview")


func _fit_shapes():
	await _press("Fit Shapes")
	_check(player.hit_shapes.size() > 8, "it has fitted shapes")
	await _photograph("tutorial-shapes")


func _network():
	var sync = _add(TactusSync.new())
	sync.moved_node = ^".."
	await _select(sync)
	await _pick(_beside("blend_position", EditorInterface.get_inspector()).list, "Owner")
	await _photograph("tutorial-network")
	scene.set_script(load("res://character.gd"))
	await _frames(1)
	EditorInterface.save_scene_as("res://character.tscn")
	await _until(func(): return ".bake.res" in FileAccess.get_file_as_string("res://character.tscn"), "the bake's file")


func _add(node):
	scene.add_child(node, true)
	node.owner = scene
	return node


## With F and the wheel, which move the camera gradually.
func _aim_camera():
	EditorInterface.get_editor_settings().set_setting("editors/3d/navigation_feel/translation_inertia", 0)
	EditorInterface.get_editor_settings().set_setting("editors/3d/navigation_feel/zoom_inertia", 0)
	var middle = _add(Marker3D.new())
	middle.position.y = 0.95
	await _select(middle)
	var place = EditorInterface.get_editor_viewport_3d().get_parent().get_global_rect().get_center()
	for notch in 5:
		_mouse_button(place, true, MOUSE_BUTTON_WHEEL_UP)
		_mouse_button(place, false, MOUSE_BUTTON_WHEEL_UP)
	var key = InputEventKey.new()
	key.keycode = KEY_F
	key.pressed = true
	get_viewport().push_input(key)
	await _select(scene)
	middle.free()
