extends "res://support/suite.gd"
## A bake with its motion scale, and a state with its player's settings and motion. The files in v2/
## must never be made again.


func test_a_saved_state_goes_on_as_it_did():
	var stored = ConfigFile.new()
	same(stored.load("res://v2/state.cfg"), OK)
	var player = _stored_scene().get_node("Player")
	check(player.load_state(stored.get_value("player", "state")))
	player.run_undos()
	same(player.get_parent().armed, {"bow": 1})
	near(player.get_root_motion_position(), Vector3(0, 0, 1.0))
	for checksum in stored.get_value("player", "checksums"):
		same(player.get_checksum(), checksum)
		player.advance(1)

	var other = _stored_scene().get_node("Player")
	other.set_blend_time("walk", "walk", 9)
	expect_error('the blend from "walk" to "walk"')
	other.load_state(stored.get_value("player", "state"))


func test_a_baked_scene_is_fresh_and_knows_its_motion_scale():
	var scene = _stored_scene()
	var player = scene.get_node("Player")
	same(player.get_stale_animations(), PackedStringArray())
	scene.get_node("Skeleton").motion_scale = 1
	player.clear_caches()
	player.play("walk")
	player.advance(5)
	near(player.get_root_motion_position(), Vector3(0, 0, 0.5))


func _stored_scene():
	var scene = load("res://v2/baked.tscn").instantiate()
	add_child(scene, true)
	return scene
