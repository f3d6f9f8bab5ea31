extends "res://support/suite.gd"
## Baked modifiers beside the engine's own, and bone overrides.

const Archer = preload("res://support/archer.gd")
const TOLERANCE = 0.005
const TIP = Vector3(0.1, 0.3, 0.2)

var random = RandomNumberGenerator.new()


func _init():
	random.seed = 20


func any_vector(size):
	return Vector3(random.randf_range(-1, 1), random.randf_range(-1, 1), random.randf_range(-1, 1)) * size


## Returns false where the engine's own pose jumps, as it does when a limb folds flat.
func choose_targets(archer):
	archer.target.position = Vector3(-0.3, 1.3, 0.3) + any_vector(0.7)
	archer.pole.position = Vector3(-0.2, 0.8, -0.6) + any_vector(0.4)
	var before = archer.drawn_bones()
	for axis in 3:
		archer.target.position[axis] += 0.00002
		archer.pole.position[axis] += 0.00002
		var after = archer.drawn_bones()
		if before.keys().any(func(bone): return (before[bone] * TIP).distance_to(after[bone] * TIP) > 0.002):
			return false
	return true


## Gives two archers the same modifiers. One is left to the engine, and the other is baked.
func compare_with_engine(add_modifiers, context, ticks = 12):
	var pair = [Archer.new(self), Archer.new(self)]
	var place = Transform3D(Basis.from_euler(any_vector(2.0)).scaled(Vector3.ONE * 1.2), any_vector(30.0))
	var hands = []
	for archer in pair:
		archer.transform = place
		add_modifiers.call(archer)
		hands.append(archer.add_attachment("hand"))
	var baked = pair[1]
	baked.add_spheres(Archer.BONES.keys(), 0.06, TIP)
	same(baked.bake_and_run(), PackedStringArray(), context)
	pair[0].stock.play("run")
	pair[0].stock.advance(0)

	var past = []
	var worst = 0.0
	for tick in ticks:
		pair[0].stock.advance(Make.seconds(1))
		check(range(5).any(func(_try): return choose_targets(pair[0])), context)
		baked.target.position = pair[0].target.position
		baked.pole.position = pair[0].pole.position
		baked.player.advance(1)
		past.push_front(pair[0].drawn_bones())
		var drawn = baked.drawn_bones()
		for bone in drawn:
			worst = maxf(worst, (drawn[bone] * TIP).distance_to(past[0][bone] * TIP))
		near(hands[1].global_position, hands[0].global_position, TOLERANCE, context)
	for ago in ticks:
		baked.player.place_hit_shapes(baked.skeleton.global_transform, ago)
		var shapes = baked.player.get_placed_hit_shapes()
		for index in shapes.size():
			worst = maxf(worst, shapes[index].position.distance_to(past[ago].values()[index] * TIP))
	near(worst, 0.0, TOLERANCE, context)
	for archer in pair:
		archer.free()


func any_look_settings():
	var forward = random.randi_range(0, 5)
	var settings = {
		"forward_axis": forward,
		"primary_rotation_axis": ((forward >> 1) + random.randi_range(1, 2)) % 3,
		"use_secondary_rotation": random.randf() < 0.8,
		"relative": random.randf() < 0.5,
		"origin_from": random.randi_range(0, 2),
		"origin_bone_name": "head",
		"origin_external_node": ^"../../Pole",
		"origin_offset": any_vector(0.1),
		"use_angle_limitation": random.randf() < 0.7,
		"symmetry_limitation": random.randf() < 0.5,
		"influence": 1.0 if random.randf() < 0.5 else random.randf(),
	}
	for turn in ["primary", "secondary"]:
		for side in ["", "_positive", "_negative"]:
			settings[turn + side + "_limit_angle"] = random.randf_range(0.2, 2.8)
			settings[turn + side + "_damp_threshold"] = random.randf()
	return settings


func test_look_at_matches_the_engine():
	for trial in 30:
		var settings = any_look_settings()
		compare_with_engine(func(archer): archer.add_look(settings), str(settings))


func test_two_bone_ik_matches_the_engine():
	for trial in 20:
		var settings = {
			"influence": 1.0 if trial % 2 == 0 else random.randf(),
			"mutable_bone_axes": random.randf() < 0.5,
			"settings/0/pole_direction": random.randi_range(0, 6),
			"settings/0/use_virtual_end": trial % 5 == 0,
			"settings/0/extend_end_bone": trial % 5 < 3,
			"settings/0/end_bone/direction": random.randi_range(0, 6),
			"settings/0/end_bone/length": 0.2,
		}
		compare_with_engine(func(archer): archer.add_arm_ik(settings), str(settings))


func test_chains_match_the_engine():
	for trial in 24:
		var settings = {
			"influence": 1.0 if trial % 3 != 0 else random.randf(),
			"max_iterations": random.randi_range(1, 6),
			"settings/0/extend_end_bone": trial % 4 == 0,
			"settings/0/end_bone/length": 0.15,
		}
		if trial >= 8:
			var cone = JointLimitationCone3D.new()
			cone.angle = random.randf_range(0.5, 2.5)
			settings["settings/0/joints/1/limitation"] = cone
		if trial >= 16:
			settings["settings/0/joints/2/rotation_axis"] = 4
			settings["settings/0/joints/2/rotation_axis_vector"] = Archer.hinge_of("tail2", "tail3")
		var solver = "CCDIK3D" if trial % 2 == 0 else "FABRIK3D"
		var add = func(archer): archer.add_tail_ik(ClassDB.instantiate(solver), settings)
		compare_with_engine(add, solver + str(settings))


func test_order_and_one_influence_for_several_settings():
	var leg = {
		"influence": 0.6,
		"setting_count": 2,
		"settings/1/root_bone_name": "hips",
		"settings/1/middle_bone_name": "spine",
		"settings/1/end_bone_name": "head",
		"settings/1/target_node": ^"../../Target",
		"settings/1/pole_node": ^"../../Pole",
	}
	for is_look_first in [true, false]:
		var add = func(archer):
			archer.add_arm_ik(leg)
			archer.skeleton.move_child(archer.add_look({"influence": 0.7}), 0 if is_look_first else 1)
		compare_with_engine(add, "look first: %s" % is_look_first)


func test_one_that_is_off_or_lacks_a_node_does_nothing():
	var add = func(archer):
		archer.add_look({"active": false})
		archer.add_arm_ik({"settings/0/pole_node": ^"Nowhere"})
	compare_with_engine(add, "off", 3)


func test_in_real_frames_nothing_is_applied_twice():
	var archer = Archer.new(self)
	var look = archer.add_look({"influence": 0.5})
	var hand = archer.add_attachment("hand")
	archer.add_spheres(["hand"])
	archer.target.position = Vector3(4, 3, 0)
	archer.bake_and_run()
	archer.player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	await physics_frames(5)
	archer.player.place_hit_shapes(archer.skeleton.global_transform)
	near(archer.player.get_placed_hit_shapes()[0].position, hand.global_position, 0.001)
	same(look.active, true, "a script still sees its own setting")
	same(archer.skeleton.get_child_count(), 2)

	var baked_place = hand.global_position
	archer.player.free()
	await physics_frames(3)
	check(hand.global_position.distance_to(baked_place) > 0.05, "the engine has its modifier back")


func test_a_track_that_keys_the_influence_acts_in_the_same_tick():
	var add = func(archer):
		archer.add_look()
		var run = archer.stock.get_animation("run")
		Make.track(run, "Skeleton/Look:influence", {0: 0.0, 8: 1.0, 20: 0.2})
	compare_with_engine(add, "keyed")


func test_a_node_that_is_renamed_or_replaced_goes_on_aiming():
	var archer = Archer.new(self)
	var look = archer.add_look({"influence": 0.5})
	archer.bake_and_run()
	archer.player.pause()
	archer.player.step()
	var aimed = archer.drawn_bones().head
	look.name = "Gaze"
	archer.player.step()
	near(archer.drawn_bones().head, aimed)
	look.free()
	archer.player.step()
	check(archer.drawn_bones().head.basis.z.angle_to(aimed.basis.z) > 0.1)
	archer.add_look({"influence": 0.5})
	archer.player.step()
	near(archer.drawn_bones().head, aimed)


func test_a_player_with_no_source_bakes_only_its_modifiers():
	var archer = Archer.new(self)
	archer.add_spheres(["hand"])
	archer.bake_and_run()
	archer.add_arm_ik()
	archer.target.position = Vector3(-0.3, 1.5, 0.3)
	same(archer.player.bake_skeleton_modifiers(), PackedStringArray())
	archer.player.step()
	archer.player.place_hit_shapes(Transform3D())
	near(archer.player.get_placed_hit_shapes()[0].position, archer.target.position, 0.001)


func test_a_rollback_brings_the_targets_back():
	var archer = Archer.new(self)
	archer.add_look()
	archer.bake_and_run()
	archer.player.advance(3)
	var saved = archer.player.save_state()
	var then = archer.drawn_bones()
	archer.target.position = Vector3(3, 0, 1)
	archer.player.advance(3)
	archer.player.load_state(saved)
	same(archer.drawn_bones(), then)
	near(archer.player.get_parameter_value("Look.target"), Vector3(-0.4, 1.3, 0.4))


func test_a_script_can_give_the_inputs_itself():
	var archer = Archer.new(self)
	archer.add_arm_ik()
	archer.player.read_modifier_targets = false
	archer.bake_and_run()
	archer.player.set_parameter("Reach.target", Vector3(-0.3, 1.5, 0.3))
	archer.player.set_parameter("Reach.pole", Vector3.DOWN)
	archer.player.set_parameter("Reach.weight", 1.0)
	archer.player.step()
	near(archer.drawn_bones().hand.origin, Vector3(-0.3, 1.5, 0.3), 0.001)


func test_a_saved_scene_keeps_its_modifiers():
	var archer = Archer.new(self)
	archer.add_look(any_look_settings())
	archer.add_tail_ik(FABRIK3D.new())
	archer.player.animation_source_node = ^"../Stock"
	archer.bake_and_run()
	var holder = Node3D.new()
	add_child(holder)
	for part in archer.get_children():
		part.reparent(holder)
	for part in archer.skeleton.get_children():
		part.owner = holder
	var player = Make.reloaded(self, holder, "user://archer.tscn").get_node("Player")
	same(player.get_bake_warnings(), PackedStringArray())
	check(player.load_state(archer.player.save_state()))
	same(player.get_checksum(), archer.player.get_checksum())


func test_a_changed_modifier_makes_the_bake_stale():
	var archer = Archer.new(self)
	var look = archer.add_look()
	archer.player.animation_source_node = ^"../Stock"
	archer.player.bake_from(archer.stock)
	look.influence = 0.3
	same(archer.player.get_bake_warnings(), PackedStringArray())
	look.bone_name = "head"
	check("stale: modifier Look" in archer.player.get_bake_warnings()[0])
	archer.player.bake_from(archer.stock)
	same(archer.player.get_bake_warnings(), PackedStringArray())


func test_what_cannot_be_matched_is_reported():
	var archer = Archer.new(self)
	archer.add_look({"duration": 0.3})
	archer.add_arm_ik({"setting_count": 2})
	archer.add_tail_ik(CCDIK3D.new(), {"deterministic": false, "angular_delta_limit": deg_to_rad(2)})
	for text in ["its duration is left out", '"Skeleton/Reach" stays cosmetic', "turns at most 8 degrees"]:
		expect_error(text)
	same(archer.player.bake_from(archer.stock).size(), 3)
	same(archer.player.modifiers.keys(), [&"Look", &"Tail"])

	var other = Archer.new(self)
	other.add_tail_ik(CCDIK3D.new(), {"settings/0/joints/1/rotation_axis": Vector3.AXIS_Z})
	expect_error("joint 1 is not square to its bone")
	same(other.player.bake_from(other.stock).size(), 1)


func test_a_cosmetic_modifier_warns_only_if_it_moves_a_shape():
	var archer = Archer.new(self)
	archer.add_spheres(["hand"])
	archer.add_look({"bone_name": "head"}).set_meta("tactus_cosmetic", true)
	archer.bake_and_run()
	await physics_frames(3)
	same(archer.player.modifiers, {})
	same(archer.player.get_bake_warnings(), PackedStringArray())

	archer.add_arm_ik()
	expect_error('Bone "hand" carries a hit shape')
	await physics_frames(5)
	check('"Reach" moves it' in archer.player.get_bake_warnings()[0])


func test_overrides():
	var archer = Archer.new(self)
	var player = archer.player
	archer.add_spheres(["head", "hand"])
	archer.bake_and_run()
	var before = archer.drawn_bones()
	player.add_bone_override("nod", "head", TactusPlayer.OVERRIDE_ROTATION, true)
	player.add_bone_override("lift", "hips", TactusPlayer.OVERRIDE_POSITION, true, 4)
	player.add_bone_override("lost", "elbow", TactusPlayer.OVERRIDE_HIDE)
	var saved = player.save_state()
	var nod = Quaternion(Vector3.RIGHT, 0.5)
	player.set_bone_override("nod", nod)
	player.advance(0)
	near(archer.drawn_bones().head, before.head * Transform3D(nod))
	near(player.get_parameter_value("nod.rotation"), nod)

	player.pause()
	player.set_bone_override("lift", Vector3.UP)
	for tick in 6:
		player.step()
		near(archer.drawn_bones().hips.origin.y - before.hips.origin.y, minf((tick + 1) / 4.0, 1.0))

	var hand = archer.drawn_bones().hand.origin
	same(player.cast_ray(hand + Vector3.BACK, Vector3.FORWARD, -1, 0, true).get("bone"), &"hand")
	player.set_bone_override("lost")
	same(player.cast_ray(hand + Vector3.BACK, Vector3.FORWARD, -1, 0, true), {})

	player.load_state(saved)
	near(archer.drawn_bones().hand, before.hand)


func test_bad_overrides_change_nothing():
	var archer = Archer.new(self)
	archer.bake_and_run()
	expect_error('no bone named "wing"')
	archer.player.add_bone_override("flap", "wing", TactusPlayer.OVERRIDE_ROTATION)
	expect_error('no bone override named "flap"')
	archer.player.set_bone_override("flap", Quaternion())
	archer.player.add_bone_override("grow", "head", TactusPlayer.OVERRIDE_SCALE)
	expect_error("a scale is a Vector3")
	archer.player.set_bone_override("grow", 2.0)
	same(archer.player.get_parameter("grow.weight"), 0)
	archer.player.remove_bone_override("grow")
	same(archer.player.modifiers, {})
