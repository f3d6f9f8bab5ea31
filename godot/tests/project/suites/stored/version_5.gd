extends "res://support/suite.gd"
## Baked modifiers, an override and their state. The files in v5/ must never be made again.


func test_a_stored_bake_and_state_go_on_as_they_did():
	var stored = ConfigFile.new()
	same(stored.load("res://v5/state.cfg"), OK)
	var scene = load("res://v5/baked.tscn").instantiate()
	add_child(scene, true)
	var player = scene.get_node("Player")
	same(player.get_bake_warnings(), PackedStringArray())
	check(player.load_state(stored.get_value("player", "state")))
	same(player.save_state(), stored.get_value("player", "state"))
	for places in stored.get_value("player", "shapes"):
		player.step()
		player.place_hit_shapes(Transform3D())
		same(player.get_placed_hit_shapes().map(func(shape): return shape.position), places)
