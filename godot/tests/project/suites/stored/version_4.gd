extends "res://support/suite.gd"
## A baked tree and its state. The files in v4/ must never be made again.


func test_a_stored_bake_and_state_go_on_as_they_did():
	var stored = ConfigFile.new()
	same(stored.load("res://v4/state.cfg"), OK)
	var scene = load("res://v4/baked.tscn").instantiate()
	add_child(scene, true)
	var player = scene.get_node("Player")
	same(player.get("parameters/in0/blend_position"), 0.25)
	check(player.load_state(stored.get_value("player", "state")))
	same(player.save_state(), stored.get_value("player", "state"))
	check(player.get("parameters/mix/active"))
	for number in stored.get_value("player", "numbers"):
		player.step()
		same(player.get_property_fixed(".:number"), number)
