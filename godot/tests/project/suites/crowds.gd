extends "res://support/suite.gd"
## What a TactusCrowd3D does that needs no screen. crowd_drawing.gd has the rest.

const Worm = preload("res://support/worm.gd")

var branches = []


func _exit_tree():
	for branch in branches:
		get_tree().get_multiplayer(branch).multiplayer_peer.close()
		get_tree().set_multiplayer(null, branch)


func test_bones_are_where_the_engine_puts_them():
	var crowd = Worm.crowd(self)
	var member = crowd.add_member(Transform3D(), "sway")
	var scene = Worm.make()
	add_child(scene)
	var player = scene.get_node("AnimationPlayer")
	player.play("sway")
	for tick in [7, 26, 44]:
		crowd.advance(tick - crowd.get_tick())
		player.seek(tick / 60.0, true)
		var skeleton = scene.get_node("Skeleton")
		near(crowd.get_bone_transform(member, "bone2"), skeleton.transform * skeleton.get_bone_global_pose(2), 0.001)
		near(crowd.get_bone_transform(member, "Ball:"), scene.get_node("Ball").transform, 0.001)
	var report = crowd.get_bake_report()
	same(report.surfaces, 3)
	same(report.triangles[0], 2 * 12 * 12 + 12 + 8)
	check(report.triangles[-1] < report.triangles[0] / 2, str(report))
	check(report.error_mm <= 5, str(report))
	crowd.bake_levels = 1
	crowd.bake_from(scene)
	same(crowd.get_bake_report().triangles.size(), 1)


func test_members_singly_and_in_bulk():
	var crowd = Worm.crowd(self)
	var turned = Transform3D(Basis(Vector3.UP, 1), Vector3(1, 2, 3))
	var first = crowd.add_member(turned)
	var rest = crowd.add_members(PackedFloat32Array([0, 0, 1, 4, 0, 1, 0, 5, -1, 0, 0, 6]), "sway")
	rest += crowd.add_members(PackedVector3Array([Vector3.ONE]))
	near(crowd.get_member_transform(rest[0]), Transform3D(Basis(Vector3.UP, PI / 2), Vector3(4, 5, 6)))
	crowd.move_members([first, rest[1]], PackedVector3Array([Vector3.UP, Vector3.DOWN]))
	same(crowd.get_member_transform(first), Transform3D(turned.basis, Vector3.UP))
	crowd.set_member_colors(rest, [Color.RED, Color.BLUE])
	same(crowd.get_member_color(rest[1]), Color.BLUE)

	crowd.play_many(rest, "left", 0, [2 * ONE, -ONE], [ONE / 4, 0], Animation.LOOP_PINGPONG)
	crowd.advance(30)
	same(crowd.get_current_animation_position_fixed(rest[0]), 45 * ONE)
	same(crowd.get_current_animation_position_fixed(rest[1]), 30 * ONE)
	same(crowd.get_current_animation(first), &"")
	crowd.seek(rest[0], 12)
	same(crowd.get_current_animation_position_fixed(rest[0]), 12 * ONE)
	crowd.seek_fixed(rest[0], 7 * ONE / 2)
	same(crowd.get_current_animation_position(rest[0]), 3)

	crowd.remove_members([first, rest[0], first])
	var later = crowd.add_member(Transform3D())
	same(crowd.get_members(), PackedInt64Array([later, rest[1]]))
	check(later != first and not crowd.has_member(first))
	same(crowd.get_member_color(later), Color.WHITE)


func test_a_one_shot_blends_in_over_the_loop_and_out_again():
	var crowd = Worm.crowd(self, TactusCrowd3D.BAKE_MODE_VERTEX)
	var members = crowd.add_members(PackedVector3Array([Vector3.ZERO, Vector3.ZERO]), "sway")
	crowd.play_once(members[0], "left", 10, 10)
	var blended = []
	for ticks in [5, 20, 40, 10]:
		crowd.advance(ticks)
		blended.append(crowd._get_shader_frames(members[0]).size())
	same(blended, [2, 1, 2, 1])
	near(crowd._get_shader_frames(members[0])[0], crowd._get_shader_frames(members[1])[0], 1)


func test_layers_take_masks():
	var crowd = Worm.crowd(self)
	crowd.masks = {"top": {"bone2": ONE}}
	var members = crowd.add_members(PackedVector3Array([Vector3.ZERO, Vector3.ZERO]), "left")
	crowd.play_layer(members[0], "head", "sway", 0, ONE, "top")
	var bones = func(bone): return Array(members).map(func(one): return crowd.get_bone_transform(one, bone))
	near(bones.call("bone1")[0], bones.call("bone1")[1])
	near(bones.call("bone2")[0].basis, bones.call("bone2")[1].basis * Basis(Vector3.BACK, 0.4), 0.001)


func test_new_masks_keep_the_members_and_the_history():
	var crowd = Worm.crowd(self)
	var members = crowd.add_members(PackedVector3Array([Vector3.LEFT, Vector3.RIGHT]), "sway")
	crowd.advance(5)
	var checksum = crowd.get_checksum()
	crowd.advance(1)
	crowd.remove_member(members[1])
	crowd.animation_event.connect(func(_member, _key, _values): crowd.masks = {"top": {"bone2": ONE}})
	crowd.advance(20)
	crowd.history_ticks += 1
	expect_error("no bone named")
	crowd.masks = {"top": {"tail": ONE}}
	same([crowd.get_tick(), crowd.masks], [26, {"top": {"bone2": ONE}}])
	crowd.play_layer(members[0], "head", "sway", 0, ONE, "top")
	check(crowd.rewind(5))
	same(crowd.get_checksum(), checksum)
	same(Array(members).map(func(one): return crowd.get_member_transform(one).origin), [Vector3.LEFT, Vector3.RIGHT])


func test_events_go_on_when_a_handler_changes_the_library():
	var crowd = Worm.crowd(self)
	var other = Worm.crowd(self).library
	crowd.add_member(Transform3D(), "sway")
	var ticks = []
	var swap = func(_member, _key, _values):
		ticks.append(crowd.get_tick())
		if crowd.library != other:
			crowd.library = other
			crowd.add_member(Transform3D(), "sway")
	crowd.animation_event.connect(swap)
	crowd.advance(40)
	same(ticks, [15, 30])


func test_a_state_from_a_crowd_with_other_settings_names_them():
	var crowds = [Worm.crowd(self), Worm.crowd(self)]
	crowds[0].masks = {"top": {"bone2": ONE}}
	crowds[1].masks = {"top": {"bone2": 100}}
	expect_error('masks (mask "top")')
	check(crowds[1].load_state(crowds[0].save_state()))


func test_events_come_in_order_and_a_handler_may_remove():
	var crowd = Worm.crowd(self)
	var looping = crowd.add_member(Transform3D(), "sway")
	var ending = crowd.add_member(Transform3D(), "left")
	var heard = []
	crowd.animation_event.connect(func(member, key, values): heard.append([crowd.get_tick(), member, key, values]))
	crowd.animation_looped.connect(func(member, clip): heard.append([crowd.get_tick(), member, clip]))
	crowd.animation_finished.connect(func(member, _clip): crowd.remove_member(member))
	crowd.advance(61)
	same(heard, [[15, looping, &".:set_meta", [&"step", 7]], [60, looping, &"sway"]])
	check(not crowd.has_member(ending))


func test_it_rolls_back():
	var crowd = Worm.crowd(self)
	var members = crowd.add_members(PackedVector3Array([Vector3.LEFT, Vector3.RIGHT]), "sway")
	crowd.set_member_color(members[1], Color.RED)
	crowd.advance(10)
	var saved = crowd.save_state()
	var checksum = crowd.get_checksum()
	var frames = crowd._get_shader_frames(members[0])
	for go_back in [crowd.rewind.bind(10), crowd.load_state.bind(saved)]:
		crowd.advance(3)
		crowd.play(members[0], "left", 20)
		crowd.remove_member(members[1])
		crowd.advance(3)
		check(crowd._get_shader_frames(members[0]) != frames)
		check(go_back.call())
		same(crowd.get_checksum(), checksum)
		same(crowd._get_shader_frames(members[0]), frames)
		same(crowd.get_member_color(members[1]), Color.RED)
	var other = Worm.crowd(self)
	check(other.load_state(saved))
	same(other.get_member_transform(members[1]).origin, Vector3.RIGHT)
	expect_error("not a crowd's saved state")
	check(not other.load_state(saved.slice(1)))


func test_a_rewind_brings_back_a_member_whose_place_was_taken():
	var crowd = Worm.crowd(self)
	var place = Transform3D(Basis(), Vector3.LEFT)
	var member = crowd.add_member(place, "sway")
	crowd.set_member_color(member, Color.RED)
	crowd.advance(10)
	var frames = crowd._get_shader_frames(member)
	for replay in 2:
		crowd.advance(1)
		crowd.remove_member(member)
		crowd.advance(1)
		var replacement = crowd.add_member(Transform3D(), "left")
		var extra = crowd.add_member(Transform3D())
		same(crowd.get_member_color(extra), Color.WHITE)
		crowd.set_member_colors([replacement, extra], [Color.BLUE, Color.BLUE])
		crowd.rewind(10)
		same(crowd.get_members(), PackedInt64Array([member]))
		same([crowd.get_member_transform(member), crowd.get_member_color(member)], [place, Color.RED])
		same(crowd._get_shader_frames(member), frames)


func test_a_bedrock_model_is_baked_with_its_molang():
	var models = preload("res://suites/model_nodes.gd").new()
	add_child(models)
	var player = models._stick()
	var crowd = Worm.crowd(self)
	same(crowd.bake_from(player.get_parent()), PackedStringArray())
	same(crowd.library.get_meta("crowd_materials"), [player.get_node("../Skeleton3D/Mesh").get_active_material(0)])
	var member = crowd.add_member(Transform3D(), player.autoplay)
	for assignment in [["q.lean", 20.5], ["q.list", [0, 40]]]:
		crowd.set_variable(member, assignment[0], assignment[1])
		player.set_variable(assignment[0], assignment[1])
	crowd.advance(1)
	player.advance(1)
	check(absf(models._tip_of(player).z) > 0.8)
	near(crowd.get_bone_transform(member, "arm/tip").origin, models._tip_of(player))


func test_rays_hit_where_members_are_drawn():
	var crowd = Worm.crowd(self)
	var shape = TactusHitShape.new()
	shape.bone = "Skeleton/Head/Hat:"
	shape.radius = 0.9
	crowd.hit_shapes = [shape]
	var place = Transform3D(Basis(Vector3.UP, 2).scaled(Vector3.ONE * 3), Vector3(5, 0, 0))
	crowd.add_member(place.translated(Vector3.FORWARD * 9), "sway")
	var member = crowd.add_member(place, "sway")
	var corner = place * crowd._get_shader_vertex(member, 1, 0)[0]
	var from = corner + Vector3.BACK * 20
	same(crowd.raycast(from, Vector3.FORWARD).get("member"), member)
	same(crowd.raycast(from, Vector3.FORWARD, 5 * ONE), {})
	crowd.advance(1)
	crowd.play_many(crowd.get_members(), "left")
	same(crowd.raycast(from, Vector3.FORWARD), {})
	same(crowd.raycast(from, Vector3.FORWARD, -1, 1).get("member"), member)


func test_it_obeys_pause():
	var crowd = Worm.crowd(self)
	crowd.auto_advance = true
	await physics_frames(3)
	get_tree().paused = true
	var time = [crowd.get_tick(), crowd.tick_fraction]
	await physics_frames(4)
	same([crowd.get_tick(), crowd.tick_fraction], time)
	get_tree().paused = false
	await physics_frames(4)
	check(time[0] > 0 and crowd.get_tick() >= time[0] + 3)


func test_faulty_calls_say_why_and_change_nothing():
	var crowd = Worm.crowd(self)
	var member = crowd.add_member(Transform3D(), "sway")
	var stale = crowd.add_member(Transform3D())
	crowd.remove_member(stale)
	var before = crowd.save_state()
	var faults = [
		["is stale", crowd.play.bind(stale, "left")],
		["is stale", crowd.get_member_transform.bind(0)],
		["is stale", crowd.remove_members.bind(PackedInt64Array([member, stale]))],
		["no baked animation named \"up\"", crowd.add_member.bind(Transform3D(), "up")],
		["12 for each", crowd.add_members.bind(PackedFloat32Array([1]))],
		["transform 1 has", crowd.add_members.bind(PackedVector3Array([Vector3.UP, Vector3.INF]))],
		["1 members and 0 transforms", crowd.move_members.bind([member], PackedVector3Array())],
		["1 members and 2 rates", crowd.play_many.bind([member], "left", 0, [1, 2])],
		["a fade must last", crowd.play_once.bind(member, "left", -1)],
		["no bone named", crowd.get_bone_transform.bind(member, "tail")],
		["outside the history", crowd.rewind.bind(-5)],
	]
	for fault in faults:
		expect_error(fault[0])
		fault[1].call()
	same(crowd.save_state(), before)
	var empty = TactusCrowd3D.new()
	add_child(empty)
	expect_error("it has no library")
	same(empty.add_member(Transform3D()), 0)


func test_a_scene_that_cannot_be_baked_says_why():
	var crowd = Worm.crowd(self)
	var library = crowd.library
	var spoilers = {
		"Worm: it has no AnimationPlayer": func(scene): scene.get_node("AnimationPlayer").free(),
		"no mesh with triangles": func(scene): scene.propagate_call("hide"),
	}
	for cause in spoilers:
		var scene = Worm.make()
		spoilers[cause].call(scene)
		expect_error(cause)
		check(cause in crowd.bake_from(scene)[0])
		scene.free()
	same(crowd.library, library)
	var morphing = Worm.make(true)
	expect_error("bone mode leaves out morph targets")
	same(crowd.bake_from(morphing).size(), 1)
	morphing.free()


func test_a_bake_names_each_thing_that_it_leaves_out():
	var crowd = Worm.crowd(self)
	var scene = Worm.make()
	_give_a_tail(scene)
	var hat = scene.get_node("Skeleton/Head/Hat")
	hat.material_overlay = StandardMaterial3D.new()
	hat.material_override.billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED
	scene.add_child(Sprite3D.new(), true)
	scene.get_node("Hidden").add_child(Label3D.new())
	scene.get_node("Skeleton/Head").override_pose = true
	var skeleton = scene.get_node("Skeleton")
	skeleton.add_bone("ear")
	for bone in [1, 3]:
		skeleton.set_bone_pose_scale(bone, Vector3.ONE * 2)
	var causes = [
		'mesh "Skeleton/Body": its skin needs the bone "tail"',
		'node "Skeleton": bone "ear" is posed',
		'node "Skeleton/Head": a crowd plays only animations',
		'mesh "Skeleton/Head/Hat": surface 0: a crowd is drawn without its material\'s billboard_mode',
		'mesh "Skeleton/Head/Hat": a crowd is drawn without its material_overlay',
		'node "Sprite3D": a crowd draws only MeshInstance3D',
	]
	for cause in causes:
		expect_error(cause)
	var problems = crowd.bake_from(scene)
	scene.free()
	same(problems.size(), causes.size())
	for index in problems.size():
		check(problems[index].begins_with(causes[index]), problems[index])
	same(crowd.get_bake_report().triangles[0], 12 + 8)


func test_a_client_shows_what_the_server_plays():
	var listener = ENetMultiplayerPeer.new()
	listener.set_bind_ip("127.0.0.1")
	same(listener.create_server(0), OK)
	var server = _peer("Server", listener)
	var member = server.add_member(Transform3D(), "sway")
	await physics_frames(5)
	var caller = ENetMultiplayerPeer.new()
	caller.create_client("127.0.0.1", listener.host.get_local_port())
	var client = _peer("Client", caller)
	same(client.add_member(Transform3D()), member)
	var finished = []
	client.animation_finished.connect(func(one, clip): finished.append([one, clip]))
	await _until(func(): return client.get_current_animation(member) == &"sway")
	var swaying = client._get_shader_frames(member)

	var late = server.add_member(Transform3D(), "right")
	client.add_member(Transform3D())
	server.play(member, "left", 0, 4 * ONE)
	await _until(func(): return not finished.is_empty())
	same(finished, [[member, &"left"]])
	same(client.get_current_animation(late), &"right")
	same(client._get_shader_frames(member), server._get_shader_frames(member))
	check(client._get_shader_frames(member) != swaying)


func _give_a_tail(scene):
	scene.get_node("Skeleton/Body").skin = Skin.new()
	scene.get_node("Skeleton/Body").skin.add_named_bind("tail", Transform3D())


func _peer(branch_name, peer):
	var branch = Node.new()
	branch.name = branch_name
	add_child(branch)
	branches.append(branch.get_path())
	get_tree().set_multiplayer(MultiplayerAPI.create_default_interface(), branch.get_path())
	branch.multiplayer.multiplayer_peer = peer
	var crowd = Worm.crowd(branch)
	crowd.replicated = true
	crowd.auto_advance = true
	return crowd


func _until(condition):
	for frame in 600:
		if condition.call():
			return
		await physics_frames(1)
	fail("it never happened")
