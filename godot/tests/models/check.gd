extends "res://support/suite.gd"
## An autoload for the beetles example, whose model the editor has imported.


func _ready():
	printerr("TEST the beetles walk, fly and toss their horns")
	await physics_frames(40)
	var main = get_tree().current_scene
	for index in main.COUNT:
		var player = main.players[index]
		var flies = index % 3 == 0
		same(player.get_controller("move").state, "air" if flies else "ground")
		var height = player.get_node("../Skeleton3D").get_bone_global_pose(0).origin.y
		near(height, 1.2 if flies else 0.31, 0.15)
	main.toss()
	await physics_frames(30)
	same(main.clacks, main.COUNT)

	printerr("TEST they are drawn with their texture")
	await RenderingServer.frame_post_draw
	var picture = get_viewport().get_texture().get_image()
	picture.save_png("res://.godot/beetles.png")
	check(_share_of_hue(picture, 0.46) > 0.01, "teal shells")
	check(_share_of_hue(picture, 0.12) > 0.002, "gold horns")
	printerr("FINISHED")
	get_tree().quit(1 if failures > 0 else 0)


func _share_of_hue(picture, hue):
	picture = picture.duplicate()
	picture.resize(160, 90, Image.INTERPOLATE_NEAREST)
	var count = 0.0
	for y in 90:
		for x in 160:
			var color = picture.get_pixel(x, y)
			count += int(absf(color.h - hue) < 0.04 and color.s > 0.5)
	return count / (160 * 90)
