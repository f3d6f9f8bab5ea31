extends Node
## Runs in the exported game. Whatever is missing from it prints an error.


func _ready():
	for title in ["pack", "copy", "baked"]:
		$Player.play(title + "/a")
		$Player.step()
		var texture = $Sprite2D.texture
		_check(texture != null and texture.resource_path == "res://%s.png" % title, title + "'s texture")
	_check(ResourceLoader.exists("res://pack.wav"), "the sound")
	_check(not ResourceLoader.exists("res://unused.png"), "a selection of the files")
	_check(load("res://addons/tactus/tiles/tile_opaque.gdshader") != null, "the tiles' shader")
	$Crowd.add_member(Transform3D(), "sway")
	$Player.stop()
	ProjectSettings.set_setting("tactus/debug/draw_hit_shapes", true)
	for frame in 3:
		await get_tree().process_frame
	_check(has_node("/root/TactusShapeDrawer"), "the drawing of hit shapes")
	if has_node("/root/TactusReporter"):
		printerr("FAIL a release has the debugger's node")
	await get_tree().create_timer(0.2).timeout
	printerr("FINISHED")
	get_tree().quit()


func _check(condition, what):
	if not condition:
		printerr("FAIL the export lacks ", what)
