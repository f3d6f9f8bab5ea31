extends "res://support/suite.gd"
## A state in tagged blocks, of the scene in v2/. The file in v3/ must never be made again.


func test_a_saved_state_goes_on_as_it_did():
	var stored = ConfigFile.new()
	same(stored.load("res://v3/state.cfg"), OK)
	var scene = load("res://v2/baked.tscn").instantiate()
	add_child(scene, true)
	var player = scene.get_node("Player")
	check(player.load_state(stored.get_value("player", "state")))
	same(player.save_state(), stored.get_value("player", "state"))
	player.run_undos()
	same(scene.armed, {"bow": 1})
	near(player.get_root_motion_position(), Vector3(0, 0, 1.0))
	for checksum in stored.get_value("player", "checksums"):
		same(player.get_checksum(), checksum)
		player.advance(1)
