extends "res://support/suite.gd"
## Bakes as resources and as packs, stale ones, and what cannot be baked.


func test_a_baked_scene_survives_saving_and_loading():
	var gradient = Gradient.new()
	gradient.set_color(0, Color.RED)
	var animation = Make.calls(Make.ramp(9), {2: ["arm", "bow"]})
	Make.steps(animation, ".:resource", {1: gradient})
	animation.add_marker("middle", Make.seconds(4))
	for extension in ["tscn", "scn"]:
		var puppet = baked_puppet({"a": animation, "tools/b": Make.ramp(3, 0, 100)})
		puppet.player.animation_set_next("a", "tools/b")
		puppet.player.set_blend_time("tools/b", "a", 7)
		puppet.player.autoplay = "a"
		puppet.player.speed_scale = 2 * ONE
		puppet.player.animation_source_node = ^"../Stock"
		var copy = Make.reloaded(self, puppet, "user://saved." + extension)
		var player = copy.get_node("Player")
		same(player.get_stale_animations(), PackedStringArray())
		same([player.get_marker_tick("a", "middle"), player.get_blend_time("tools/b", "a")], [4, 7])
		player.advance(1)
		same([copy.number, copy.calls, copy.resource.get_color(0)], [2.0, ["arm bow"], Color.RED])
		player.advance(4)
		same([player.current_animation, copy.armed], [&"tools/b", {}])


func test_the_source_can_be_freed_in_the_game():
	var puppet = baked_puppet({"a": Make.ramp(9)})
	puppet.player.animation_source_node = ^"../Stock"
	puppet.player.free_source_in_game = true
	var copy = Make.reloaded(self, puppet, "user://freed.tscn")
	await get_tree().process_frame
	await get_tree().process_frame
	check(not copy.has_node("Stock"))
	copy.get_node("Player").play("a")
	copy.get_node("Player").advance(2)
	same(copy.number, 2.0)


func test_a_library_as_a_resource_file_or_a_pack():
	var original = baked_puppet({"a": Make.ramp(9)}).player.get_animation_library("")
	for file in ["user://moves.tres", "user://moves.res", "user://my mövés.TACTUS"]:
		check(original.save_pack(file) if file.ends_with("TACTUS") else ResourceSaver.save(original, file) == OK)
		var puppet = Make.puppet(self, {})
		check(puppet.player.add_animation_library("moves", load(file)), file)
		same(puppet.player.get_animation_library("moves").pack, original.pack)
		puppet.player.play("moves/a")
		puppet.player.advance(3)
		same(puppet.number, 3.0)


func test_the_command_line_plays_a_pack_from_godot():
	var puppet = baked_puppet({"a": Make.calls(Make.ramp(9), {2: ["note", 1], 5: ["note", 2]})})
	puppet.player.get_animation_library("").save_pack("user://shared.tactus")
	FileAccess.open("user://script.txt", FileAccess.WRITE).store_string("0 play base a rate=1.5")
	var files = ["user://shared.tactus", "user://script.txt"].map(ProjectSettings.globalize_path)
	var ticks = JSON.parse_string(_run_program("tactus", ["play"] + files + ["--until", "5", "--json"])).ticks
	puppet.player.play("a", -1, 3 * ONE / 2)
	for tick in ticks:
		puppet.player.step()
		same(puppet.number, tick.controllers.base.position)
		same(puppet.take_calls().size(), tick.events.size())


func test_a_pack_from_the_command_line_moves_the_engines_own_import():
	var folder = ProjectSettings.globalize_path("user://sample")
	DirAccess.make_dir_recursive_absolute(folder)
	_run_program("tactus-sample", [folder])
	_run_program("tactus", ["bake", folder + "/mannequin.glb", "-o", folder + "/shared.tactus"])
	var scenes = [Make.gltf_scene(self, folder + "/mannequin.glb"), Make.gltf_scene(self, folder + "/mannequin.glb")]
	var stock = scenes[0].get_node("AnimationPlayer")
	var player = Make.manual_player()
	scenes[1].add_child(player)
	player.add_animation_library("", load("user://sample/shared.tactus"))
	same(player.get_animation_list(), stock.get_animation_list())
	# The engine's import keeps 30 frames a second, and changes the cubic clips.
	for animation in ["Walk", "Run"]:
		stock.play(animation)
		player.play(animation)
		for frame in 8:
			stock.advance(Make.seconds(2))
			player.advance(2)
			near(Make.skeleton_gap(scenes[0], scenes[1]), 0.0, 0.002, animation)


func test_baking_twice_or_piece_by_piece_gives_the_same_pack():
	var animations = {"a": Make.ramp(9), "b": Make.ramp(4)}
	Make.track(animations.b, "Skeleton:head", {0: Vector3.ZERO, 4: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	var whole = baked_puppet(animations).player.get_animation_library("").pack
	same(baked_puppet(animations).player.get_animation_library("").pack, whole)
	var puppet = Make.puppet(self, animations)
	puppet.player.bake_from(puppet.stock, "b")
	same(puppet.player.get_animation_list(), PackedStringArray(["b"]))
	puppet.player.bake_from(puppet.stock, "a")
	same(puppet.player.get_animation_library("").pack, whole)


func test_every_kind_of_edit_makes_the_bake_stale():
	var edits = [
		func(a): a.length = 1.0,
		func(a): a.loop_mode = Animation.LOOP_LINEAR,
		func(a): a.track_set_key_value(0, 1, 7.0),
		func(a): a.track_set_key_time(0, 1, 0.1),
		func(a): a.track_set_key_transition(0, 0, 2.0),
		func(a): a.track_set_interpolation_type(0, Animation.INTERPOLATION_CUBIC),
		func(a): a.track_set_path(0, ".:angle"),
		func(a): a.track_set_enabled(0, false),
		func(a): a.add_marker("new", 0.1),
		func(a): Make.calls(a, {1: ["note"]}),
	]
	for index in edits.size():
		var puppet = baked_puppet({"a": Make.ramp(9), "b": Make.ramp(4)})
		puppet.player.animation_source_node = ^"../Stock"
		same(puppet.player.get_bake_warnings(), PackedStringArray())
		edits[index].call(puppet.stock.get_animation("a"))
		same(puppet.player.get_bake_warnings(), PackedStringArray(["The bake is stale: a. Press Bake All."]), str(index))
		puppet.player.bake_from(puppet.stock, "a")
		same(puppet.player.get_stale_animations(), PackedStringArray())


func test_added_and_removed_animations_are_stale():
	var puppet = baked_puppet({"a": Make.ramp(9), "b": Make.ramp(4)})
	puppet.player.animation_source_node = ^"../Stock"
	puppet.stock.get_animation_library("").rename_animation("b", "c")
	same(puppet.player.get_stale_animations(), PackedStringArray(["b", "c"]))


func test_a_new_bake_keeps_the_players_place():
	var puppet = baked_puppet({"a": Make.ramp(9)})
	puppet.player.play("a")
	puppet.player.advance(3)
	puppet.stock.get_animation("a").track_set_key_value(0, 1, 90.0)
	puppet.player.bake_from(puppet.stock)
	puppet.player.advance(1)
	near(puppet.number, 40.0)


func test_what_cannot_be_baked_is_named_and_the_rest_is_kept():
	var animation = Make.ramp(9)
	Make.track(animation, ".:angle", {0: 0.0, 4: INF})
	Make.track(animation, "Sprite", {0: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	Make.track(animation, "Skeleton:tail", {0: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	Make.track(animation, "Face:frown", {0: 1.0}, Animation.TYPE_BLEND_SHAPE)
	Make.track(animation, "Stock", {0: &"lib/odd"}, Animation.TYPE_ANIMATION)
	Make.calls(animation, {8: ["pause"]}, "Stock")
	var puppet = Make.puppet(self, {"lib/odd": animation})
	var names = ["5 (Stock)", "1 (.:angle)", "2 (Sprite)", "3 (Skeleton:tail)", "4 (Face:frown)", "6 (Stock)"]
	for track in names:
		expect_error("animation \"lib/odd\", track " + track)
	same(puppet.player.bake_from(puppet.stock).size(), names.size())
	puppet.player.play("lib/odd")
	puppet.player.advance(2)
	same(puppet.number, 2.0)


func test_a_cubic_loop_that_the_engine_blows_up_is_named():
	var animation = Make.animation(27, Animation.LOOP_LINEAR)
	var keys = {0: Vector3.ZERO, 18: Vector3.UP, 27: Vector3.RIGHT}
	Make.track(animation, "Skeleton:head", keys, Animation.TYPE_POSITION_3D)
	animation.track_set_interpolation_type(0, Animation.INTERPOLATION_CUBIC)
	check(animation.position_track_interpolate(0, Make.seconds(24)).length() > 1000)
	var puppet = Make.puppet(self, {"a": animation})
	expect_error("animation \"a\", track 0 (Skeleton:head): the engine's own curve runs away")
	same(puppet.player.bake_from(puppet.stock).size(), 1)


func test_a_bone_that_goes_too_far_needs_a_coarser_tolerance():
	var animation = Make.animation(9)
	Make.track(animation, "Skeleton:hips", {0: Vector3.ZERO, 9: Vector3(1e5, 0, 0)}, Animation.TYPE_POSITION_3D)
	var puppet = Make.puppet(self, {"fine": Make.ramp(3), "far": animation})
	expect_error("nothing was baked: animation \"far\": ")
	same(puppet.player.bake_from(puppet.stock).size(), 1)
	ProjectSettings.set_setting("tactus/baking/bone_tolerance_mm", 10)
	same(puppet.player.bake_from(puppet.stock), PackedStringArray())
	ProjectSettings.set_setting("tactus/baking/bone_tolerance_mm", 0.25)


func test_a_bake_for_another_physics_rate_is_refused():
	var libraries = baked_puppet({"a": Make.ramp(9)}).player.libraries
	Engine.physics_ticks_per_second = 30
	expect_error("baked for 60 ticks a second, and physics runs at 30")
	check(not Make.puppet(self, {}).player.add_animation_library("", libraries[""]))


func test_a_damaged_pack_file_is_named():
	var pack = baked_puppet({"a": Make.ramp(9)}).player.get_animation_library("").pack
	FileAccess.open("user://cut.tactus", FileAccess.WRITE).store_buffer(pack.slice(0, -9))
	expect_error("user://cut.tactus: ")
	expect_error("Failed loading resource")
	expect_error("Error loading resource")
	check(ResourceLoader.load("user://cut.tactus") == null)


func _run_program(program, arguments):
	var output = []
	same(OS.execute(OS.get_environment("TACTUS_PROGRAMS").path_join(program), arguments, output), 0, program)
	return output[0]
