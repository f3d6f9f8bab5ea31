extends "res://support/suite.gd"
## What the first release stored. The files in v1/ must never be made again.


func test_a_baked_scene_plays_as_its_source_does():
	var scenes = [_stored_scene(), _stored_scene()]
	var player = scenes[0].get_node("Player")
	same(player.get_stale_animations(), PackedStringArray())
	same([player.get_marker_tick("swing", "middle"), player.get_blend_time("swing", "rest")], [10, 4])
	player.play("swing")
	scenes[1].get_node("Stock").play("swing")
	for tick in 19:
		player.advance(1)
		scenes[1].get_node("Stock").advance(Make.seconds(1))
		near(scenes[0].number, scenes[1].number)
		near(Make.skeleton_gap(scenes[0], scenes[1]), 0.0, 0.001)
	same([scenes[0].calls, scenes[0].resource.get_color(0)], [["arm bow"], Color.RED])


func test_a_saved_state_goes_on_as_it_did():
	var stored = ConfigFile.new()
	same(stored.load("res://v1/state.cfg"), OK)
	for library in [null, load("res://v1/library.res")]:
		var player = _stored_scene().get_node("Player")
		if library:
			player.remove_animation_library("")
			player.add_animation_library("", library)
		player.load_state(stored.get_value("player", "state"))
		for checksum in stored.get_value("player", "checksums"):
			same(player.get_checksum(), checksum)
			player.advance(1)
		same(player.current_animation, &"rest")


func test_a_baked_crowd_goes_on_from_its_saved_state():
	var stored = ConfigFile.new()
	same(stored.load("res://v1/state.cfg"), OK)
	var crowd = TactusCrowd3D.new()
	crowd.auto_advance = false
	crowd.library = load("res://v1/crowd.res")
	add_child(crowd)
	check(crowd.load_state(stored.get_value("crowd", "state")))
	var member = crowd.get_members()[1]
	same([crowd.get_current_animation(member), crowd.get_member_color(member)], [&"left", Color.BLUE])
	same(crowd.get_member_transform(member).origin, Vector3(2, 0, 0))
	for checksum in stored.get_value("crowd", "checksums"):
		same(crowd.get_checksum(), checksum)
		crowd.advance(1)
	near(crowd.get_bone_transform(member, "bone2"), stored.get_value("crowd", "bone"))


func test_a_baked_tile_set_has_its_tiles():
	var tiles = load("res://v1/tiles.res")
	same(tiles.get_tile_names(), PackedStringArray(["blink.png"]))
	same(tiles.get_frame_texture("blink.png", 1).get_size(), Vector2(2, 2))


func _stored_scene():
	var scene = load("res://v1/baked.tscn").instantiate()
	add_child(scene, true)
	return scene
