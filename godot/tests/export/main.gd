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
	await get_tree().create_timer(0.2).timeout
	printerr("FINISHED")
	get_tree().quit()


func _check(condition, what):
	if not condition:
		printerr("FAIL the export lacks ", what)
