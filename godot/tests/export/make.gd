extends SceneTree
## Writes the files that the editor must import, and on a second run the scene that uses them.

const Make = preload("res://support/make.gd")
const Worm = preload("res://support/worm.gd")


func _initialize():
	await process_frame
	call("_make_" + OS.get_cmdline_user_args()[0])
	printerr("FINISHED")
	quit()


func _make_media():
	for file in ["pack", "copy", "baked", "unused"]:
		Image.create(4, 4, false, Image.FORMAT_RGB8).save_png("res://%s.png" % file)
	var sound = AudioStreamWAV.new()
	sound.data = PackedByteArray(range(100))
	sound.save_to_wav("res://pack.wav")


func _make_scene():
	var main = Node.new()
	root.add_child(main)
	for node in [Sprite2D.new(), AudioStreamPlayer.new()]:
		_adopt(main, node, node.get_class())
	var player = _adopt(main, Make.manual_player(), "Player")

	# A pack's file, a resource that was made of one, and a bake.
	var libraries = {}
	for title in ["pack", "copy", "baked"]:
		libraries[title] = _bake(main, player, title)
		if title != "baked":
			libraries[title].save_pack("res://%s.tactus" % title)
			libraries[title] = load("res://%s.tactus" % title)
	libraries["copy"] = libraries["copy"].duplicate()
	player.libraries = libraries

	var crowd = Worm.crowd(main)
	crowd.name = "Crowd"
	crowd.owner = main
	main.set_script(load("res://main.gd"))
	var scene = PackedScene.new()
	scene.pack(main)
	ResourceSaver.save(scene, "res://main.tscn")
	main.free()


func _bake(main, player, title):
	var animation = Make.steps(Make.animation(9), "Sprite2D:texture", {0: load("res://%s.png" % title)})
	if title == "pack":
		var track = Make.track(animation, "AudioStreamPlayer", {}, Animation.TYPE_AUDIO)
		animation.audio_track_insert_key(track, 0, load("res://pack.wav"))
	var stock = Make.stock_player({"a": animation})
	main.add_child(stock)
	player.bake_from(stock)
	stock.free()
	return player.get_animation_library("")


func _adopt(main, node, title):
	node.name = title
	main.add_child(node)
	node.owner = main
	return node
