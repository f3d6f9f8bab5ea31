extends "res://support/suite.gd"
## Types and keys whose right answer is known without the stock player, or in spite of it.


func test_integers_are_exact_in_64_bits():
	const LOW = -(1 << 62) + 1
	const HIGH = (1 << 62) + 5
	var animation = Make.animation(4)
	Make.track(animation, ".:count", {0: LOW, 4: HIGH})
	var puppet = baked_puppet({"a": animation})
	puppet.player.play("a")
	for expected in [LOW, -(1 << 61) + 2, 3, (1 << 61) + 4, HIGH]:
		puppet.player.step()
		same(puppet.count, expected)
	same(puppet.player.get_property_fixed(".:count"), PackedInt64Array([HIGH]))


func test_text_and_resources_step():
	var awkward = "naïve \"quoted\" \\ 日本 %s\n#Color"
	var first = Gradient.new()
	var second = Curve.new()
	var animation = Make.animation(6)
	Make.track(animation, ".:text", {0: "a", 4: awkward})
	Make.track(animation, ".:label", {0: &"x", 4: &"y"})
	Make.track(animation, ".:resource", {0: first, 4: second, 5: null})
	Make.steps(animation, ".:anything", {0: [1, {"a": Vector2.ONE}], 4: ^"Some/Path"})
	var puppet = baked_puppet({"a": animation})
	puppet.player.play("a")
	puppet.player.advance(3)
	same([puppet.text, puppet.label, puppet.resource], ["a", &"x", first])
	same(puppet.anything, [1, {"a": Vector2.ONE}])
	puppet.player.advance(1)
	same([puppet.text, puppet.label, puppet.resource], [awkward, &"y", second])
	same(puppet.anything, ^"Some/Path")
	puppet.player.advance(1)
	same(puppet.resource, null)


func test_a_basis_follows_the_animations_own_interpolation():
	var animation = Make.animation(10)
	var turned = Basis.from_euler(Vector3(0.3, 1.0, -0.4)).scaled(Vector3(2, 1, 1))
	Make.track(animation, ".:basis", {0: Basis.IDENTITY, 10: turned})
	var puppet = baked_puppet({"a": animation})
	puppet.player.play("a")
	for tick in 11:
		puppet.player.step()
		near(puppet.basis, animation.value_track_interpolate(0, Make.seconds(tick)))


func test_a_property_inside_a_resource():
	var animation = Make.animation(4)
	Make.track(animation, "Face:material_override:albedo_color:g", {0: 0.0, 4: 1.0})
	var puppet = Make.puppet(self, {"a": animation})
	var material = StandardMaterial3D.new()
	puppet.get_node("Face").material_override = material
	same(puppet.player.bake_from(puppet.stock), PackedStringArray())
	puppet.player.play("a")
	puppet.player.advance(1)
	same(material.albedo_color, Color(1, 0.25, 1))


func test_fixed_point_values_of_a_property():
	var animation = Make.animation(4)
	Make.track(animation, "Sprite:position", {0: Vector2.ZERO, 4: Vector2(1, -6)})
	var player = baked_puppet({"a": animation}).player
	same(player.get_property_fixed("Sprite:position"), PackedInt64Array())
	player.play("a")
	player.advance(1)
	same(player.get_property_fixed("Sprite:position"), PackedInt64Array([ONE / 4, -ONE * 3 / 2]))


func test_a_discrete_value_is_set_once_and_then_left_to_the_game():
	var puppet = baked_puppet({"a": Make.steps(Make.animation(9), ".:count", {0: 1, 5: 2})})
	puppet.player.play("a")
	puppet.player.advance(1)
	puppet.count = 50
	puppet.player.advance(3)
	same(puppet.count, 50)
	puppet.player.advance(1)
	same(puppet.count, 2)


func test_a_continuous_value_is_set_on_every_tick():
	var animation = Make.animation(9)
	Make.track(animation, "Sprite:position", {0: Vector2.ONE})
	var puppet = baked_puppet({"a": animation})
	puppet.player.play("a")
	puppet.player.advance(1)
	puppet.get_node("Sprite").position = Vector2.ZERO
	puppet.player.advance(1)
	same(puppet.get_node("Sprite").position, Vector2.ONE)


func test_a_bone_that_the_animation_lacks_goes_to_rest_and_is_then_left_to_the_game():
	var animations = {"nod": Make.animation(9), "kick": Make.animation(9)}
	Make.track(animations.nod, "Skeleton:head", {0: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	Make.track(animations.kick, "Skeleton:leg", {0: Vector3.ONE}, Animation.TYPE_POSITION_3D)
	var puppet = baked_puppet(animations)
	var skeleton = puppet.get_node("Skeleton")
	for animation in ["nod", "kick"]:
		puppet.player.play(animation)
		puppet.player.advance(1)
	near(skeleton.get_bone_pose_position(2), Vector3(0, 0.5, 0))
	skeleton.set_bone_pose_position(2, Vector3.LEFT)
	skeleton.set_bone_pose_position(3, Vector3.LEFT)
	puppet.player.advance(1)
	near(skeleton.get_bone_pose_position(2), Vector3.LEFT)
	near(skeleton.get_bone_pose_position(3), Vector3.ONE)


func test_discrete_keys_backwards_are_the_last_at_or_before():
	var puppet = baked_puppet({"a": Make.steps(Make.animation(4), ".:count", {0: 1, 2: 2, 4: 3})})
	puppet.player.play_backwards("a")
	var counts = []
	for tick in 5:
		puppet.player.step()
		counts.append(puppet.count)
	same(counts, [3, 2, 2, 1, 1])


func test_method_keys_get_their_arguments_and_see_their_ticks_scene():
	var resource = Gradient.new()
	var arguments = [0.1, Vector3(0.1, 0.2, 1e20), "text", &"name", resource, [1, [2]], null]
	var animation = Make.calls(Make.ramp(9), {2: ["note", arguments], 5: ["react"], 6: ["note", 1, 0.5]})
	var puppet = baked_puppet({"a": animation})
	puppet.reaction = func(): puppet.note(puppet.number)
	puppet.player.play("a")
	puppet.player.advance(9)
	same(puppet.calls, [arguments, 5.0, [1, 0.5]])


func test_keys_in_one_tick_go_by_time_and_then_by_track():
	var animation = Make.calls(Make.animation(9), {1.2: ["note", "a"], 2: ["note", "c"]})
	Make.calls(animation, {1.6: ["note", "b"], 2: ["note", "d"]})
	var puppet = baked_puppet({"a": animation})
	puppet.player.play("a")
	puppet.player.advance(2)
	same(puppet.calls, ["a", "b", "c", "d"])


func test_a_pingpong_calls_the_keys_at_its_turns_once():
	var keys = {0: ["note", 0], 1: ["note", 1], 3: ["note", 3]}
	var puppet = baked_puppet({"a": Make.calls(Make.animation(3, Animation.LOOP_PINGPONG), keys)})
	puppet.player.play("a")
	puppet.player.advance(9)
	same(puppet.calls, [0, 1, 3, 1, 0, 1, 3])


func test_a_method_key_can_play_another_animation():
	var animations = {"a": Make.calls(Make.ramp(9), {2: ["react"]}), "b": Make.ramp(9, 0, 100)}
	var puppet = baked_puppet(animations)
	puppet.reaction = puppet.player.play.bind("b")
	puppet.player.play("a")
	puppet.player.advance(2)
	same(puppet.player.current_animation, "b")
	puppet.player.step()
	same(puppet.number, 100.0)
