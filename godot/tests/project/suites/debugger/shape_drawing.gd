extends "res://support/network_suite.gd"
## The switch that draws hit shapes. The lines in its mesh are held against the bones that the engine draws.

const Archer = preload("res://support/archer.gd")
const Drawer = preload("res://addons/tactus/debug/shape_drawer.gd")
const Wireframe = preload("res://addons/tactus/shapes/wireframe.gd")
const SWITCH = "tactus/debug/draw_hit_shapes"
const RADIUS = 0.06


func test_it_is_off_until_the_setting_is_on_and_changes_no_state():
	var archer = _archer(self)
	await _frames(2)
	same(ProjectSettings.get_setting(SWITCH), false)
	check(_drawer() == null)

	var state = archer.player.save_state()
	var children = get_tree().root.get_child_count()
	await _switch(true)
	_check_ball(Drawer.PRESENT, archer.drawn_bones().hand.origin)
	same(archer.player.save_state(), state)
	same(get_tree().root.get_child_count(), children, "a game does not meet the node")

	archer.position.x = 3
	archer.player.advance(7)
	await _frames(1)
	_check_ball(Drawer.PRESENT, archer.drawn_bones().hand.origin)

	archer.free()
	await _frames(1)
	same(_drawer().meshes, {})
	await _switch(false)
	check(_drawer() == null)


func test_each_kind_has_the_lines_of_its_wireframe():
	var archer = _archer(self)
	await _switch(true)
	for kind in [TactusHitShape.KIND_CAPSULE, TactusHitShape.KIND_BOX]:
		var shape = archer.player.hit_shapes[0]
		shape.kind = kind
		shape.end = Vector3(0.1, 0.3, -0.2)
		shape.size = Vector3(0.1, 0.2, 0.4)
		shape.rotation = Quaternion(Vector3(1, 2, 3).normalized(), 1.0)
		await _frames(1)
		var hand = archer.drawn_bones().hand
		var points = _points(Drawer.PRESENT)
		same(points.size(), Wireframe.of(shape).size())
		for point in points:
			var own = hand.affine_inverse() * point
			if kind == TactusHitShape.KIND_BOX:
				near((shape.rotation.inverse() * own).abs(), shape.size / 2, 0.002)
			else:
				near(own.distance_to(Geometry3D.get_closest_point_to_segment(own, Vector3.ZERO, shape.end)), RADIUS, 0.002)
	await _switch(false)


func test_a_packs_shapes_are_drawn():
	var folder = ProjectSettings.globalize_path("user://")
	var programs = OS.get_environment("TACTUS_PROGRAMS")
	var character = {"model": "mannequin.glb", "hit_shapes": [{"joint": "head", "type": "sphere", "radius": RADIUS}]}
	FileAccess.open("user://hero.character.json", FileAccess.WRITE).store_string(JSON.stringify(character))
	same(OS.execute(programs.path_join("tactus-sample"), [folder]), 0)
	same(OS.execute(programs.path_join("tactus"), ["bake", folder + "hero.character.json", "-o", folder + "hero.tactus"]), 0)
	var model = Make.gltf_scene(self, folder + "mannequin.glb")
	model.position.x = 2
	var player = Make.manual_player()
	model.add_child(player)
	player.add_animation_library("", load("user://hero.tactus"))
	player.play("Run")
	player.advance(9)
	await _switch(true)
	var skeleton = model.find_children("", "Skeleton3D", true, false)[0]
	_check_ball(Drawer.PRESENT, skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone("head")).origin)
	await _switch(false)


func test_a_rider_is_drawn_and_another_world_has_its_own_lines():
	var mount = _archer(self)
	mount.player.hit_shapes = []
	var rider = _archer(self)
	rider.player.attach_to(mount.player, "head", Transform3D(Basis(), Vector3.UP))
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var apart = _archer(viewport)
	for archer in [mount, rider]:
		archer.player.advance(5)
	await _switch(true)
	check(rider.position.y > 2)
	_check_ball(Drawer.PRESENT, rider.drawn_bones().hand.origin)
	_check_ball(Drawer.PRESENT, apart.drawn_bones().hand.origin, viewport)
	await _switch(false)


func test_a_shot_shows_the_rewound_place_for_a_moment():
	var shooter = _archer(self)
	var target = _archer(self)
	await _switch(true)
	var hands = []
	for tick in 30:
		target.position.x = 2 + tick * 0.1
		for archer in [shooter, target]:
			archer.player.step()
		hands.push_front(target.drawn_bones().hand.origin)

	var muzzle = hands[20] + Vector3.UP
	same(shooter.player.cast_ray(muzzle, Vector3.DOWN, 0.5), {})
	await _frames(1)
	same(_points(Drawer.REWOUND), [], "the present is not rewound")
	near(_points(Drawer.PATH)[1], muzzle + Vector3.DOWN * 0.5, 0.001)

	same(shooter.player.cast_ray(muzzle, Vector3.DOWN * 3, -1, 20).get("player"), target.player)
	await _frames(1)
	_check_ball(Drawer.REWOUND, hands[20])
	near(_points(Drawer.PATH)[3], hands[20] + Vector3.UP * RADIUS, 0.001)
	near(_points(Drawer.HIT)[0].distance_to(hands[20]), RADIUS, 0.001)

	var ball = TactusHitShape.new()
	ball.radius = 0.1
	shooter.player.cast_shape(ball, Transform3D(Basis(), hands[10] + Vector3.UP), Vector3.DOWN * 2, 10)
	await _frames(1)
	_check_ball(Drawer.REWOUND, hands[10])
	near(_points(Drawer.PATH)[-1].distance_to(hands[10] + Vector3.UP * (RADIUS + ball.radius)), ball.radius, 0.002)

	await _frames(100)
	target.player.place_hit_shapes(target.skeleton.global_transform.translated(Vector3.LEFT * 0.5), 5)
	await _frames(1)
	same(_points(Drawer.PATH) + _points(Drawer.HIT), [], "those have faded")
	_check_ball(Drawer.REWOUND, hands[5])
	await _switch(false)


func test_the_server_shows_a_target_where_the_client_drew_it():
	var sides = add_branches(5)
	var shooter = _archer(sides[0])
	var targets = sides.map(_archer)
	shooter.player.hit_shapes = []
	shooter.name = "Shooter"
	targets[0].name = "Archer"
	add_sync(shooter)
	for target in targets:
		add_sync(target).moved_node = ^".."
	await until(targets[1].get_node("Sync").is_following)
	await _switch(true)
	for frame in 30:
		targets[0].position.x += 0.1
		await _frames(1)

	var seen = targets[1].drawn_bones().hand.origin
	var view = targets[1].player.get_view()
	await _frames(5)
	check(targets[0].drawn_bones().hand.origin.distance_to(seen) > 0.2, "the server is ahead")
	shooter.player.cast_ray(seen + Vector3.UP, Vector3.DOWN, -1, view)
	await _frames(1)
	_check_ball(Drawer.REWOUND, seen)
	await _switch(false)


func _archer(parent):
	var archer = Archer.new(parent)
	archer.add_spheres(["hand"], RADIUS)
	archer.bake_and_run()
	return archer


func _frames(count):
	for frame in count:
		await get_tree().process_frame


func _switch(is_on):
	ProjectSettings.set_setting(SWITCH, is_on)
	await _frames(3)


func _drawer():
	return get_tree().root.get_node_or_null("TactusShapeDrawer")


func _points(color, viewport = get_viewport()):
	var arrays = _drawer().meshes[viewport.find_world_3d()].mesh.surface_get_arrays(0)
	var points = []
	for index in arrays[Mesh.ARRAY_VERTEX].size():
		if distance(Color(arrays[Mesh.ARRAY_COLOR][index], 1), color) < 0.01:
			points.append(arrays[Mesh.ARRAY_VERTEX][index])
	return points


## All the lines of that colour are on one ball.
func _check_ball(color, center, viewport = get_viewport()):
	var points = _points(color, viewport)
	check(points.size() > 100, "it has no such lines")
	for point in points:
		near(point.distance_to(center), RADIUS, 0.002)
