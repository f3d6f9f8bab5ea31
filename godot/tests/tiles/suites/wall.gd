extends "res://support/suite.gd"
## Runs the example, and leaves screenshots in .godot/.

const Main := preload("res://main.gd")


func test_the_sample_wall_moves_near_and_far() -> void:
	await _watch("", "sample")


func test_minetest_games_wall_moves_near_and_far() -> void:
	var data := OS.get_environment("TACTUS_TEST_DATA")
	if data.is_empty():
		skip("TACTUS_TEST_DATA is not set, so there is no Minetest Game")
		return
	var pack := ProjectSettings.globalize_path("res://.godot/game.tactus")
	var arguments := ["bake", data.path_join("tiles/luanti/minetest_game"), "--strict", "-o", pack]
	same(OS.execute(OS.get_environment("TACTUS_PROGRAMS").path_join("tactus"), arguments, []), 0)
	await _watch(pack, "minetest_game")


func _watch(pack: String, title: String) -> void:
	var main: Main = preload("res://main.tscn").instantiate()
	main.pack_file = pack
	add_child(main)
	var clock: TactusTileClock = main.get_node("Clock")
	for tier: String in ["Near", "Far", "Inventory"]:
		for other: String in ["Near", "Far", "Inventory"]:
			main.get_node(other).visible = other == tier
		clock.enabled = true
		var first := await _picture_at(clock, 0)
		check(first.get_data() != (await _picture_at(clock, 800)).get_data(), tier + " moves")
		clock.enabled = false
		check(first.get_data() == (await _picture_at(clock, 800)).get_data(), tier + " stops")
	for tier: String in ["Near", "Far"]:
		main.get_node(tier).visible = true
	clock.enabled = true
	same((await _picture_at(clock, 800)).save_png("res://.godot/%s.png" % title), OK)


func _picture_at(clock: TactusTileClock, ms: int) -> Image:
	clock.pin(ms)
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()
