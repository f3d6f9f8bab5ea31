extends "res://support/suite.gd"
## Skeletons that are mirrored, stretched, or not the one that was baked.

const Worm = preload("res://support/worm.gd")
const SCALES = [Vector3(-1, 1, 1), Vector3(1, -2, 1), Vector3(1.3, 0.8, 1.3), -Vector3.ONE, Vector3.ONE * 0.003]


func test_hit_shapes_follow_a_mirrored_stretched_or_sheared_skeleton():
	var puppet = _dancer()
	puppet.player.bake_from(puppet.stock)
	puppet.player.play("sway")
	puppet.player.advance(20)
	var bone = puppet.get_node("Skeleton").get_bone_global_pose(2)
	for scale in SCALES:
		var turn = Basis(Vector3(1, 2, 3).normalized(), 0.7)
		for basis in [turn * Basis.from_scale(scale), Basis.from_scale(scale) * turn]:
			var drawn = Transform3D(basis, Vector3(3, 0, -2)) * bone
			check(puppet.player.place_hit_shapes(Transform3D(basis, Vector3(3, 0, -2))))
			var shapes = puppet.player.get_placed_hit_shapes()
			var stretch = drawn.basis.get_scale().abs()
			near(shapes[0].position, drawn * Vector3(0.1, 0.2, 0), 0.001 * scale.length() + 2.0 / ONE, str(scale))
			near(shapes[0].radius, 0.1 * stretch[stretch.max_axis_index()], 0.0001, str(scale))
			near(shapes[1].size, Vector3(0.2, 0.4, 0.6) * stretch, 0.001, str(scale))

	check(puppet.player.place_hit_shapes(PackedInt64Array([0, 0, 0, 0, 0, 0, ONE, -ONE, 2 * ONE, ONE])))
	near(puppet.player.get_placed_hit_shapes()[1].position, bone.origin * Vector3(-1, 2, 1), 0.001)


func test_a_crowds_hit_shapes_follow_a_mirrored_or_stretched_member():
	var crowd = Worm.crowd(self)
	var shape = TactusHitShape.new()
	shape.bone = "bone2"
	shape.radius = 0.02
	crowd.hit_shapes = [shape]
	var member = crowd.add_member(Transform3D(), "sway")
	crowd.advance(15)
	for scale in SCALES.slice(0, 4):
		crowd.move_member(member, Transform3D(Basis.from_scale(scale), Vector3.RIGHT))
		var bone = crowd.get_member_transform(member) * crowd.get_bone_transform(member, "bone2").origin
		same(crowd.raycast(bone + Vector3.BACK * 9, Vector3.FORWARD).get("member"), member, str(scale))


## "hop" holds the hips' x and z at the baked rest, and "sway" does not move them at all.
func test_a_library_plays_on_other_rests_as_the_stock_player_does():
	var baked = _dancer()
	baked.player.bake_from(baked.stock)
	for animation in ["sway", "hop"]:
		var pair = [_dancer(), _dancer()]
		pair[0].player.libraries = baked.player.libraries
		pair[0].player.animation_source_node = "../Stock"
		for puppet in pair:
			_make_taller(puppet.get_node("Skeleton"))
		pair[0].player.play(animation)
		pair[1].stock.play(animation)
		for tick in 6:
			pair[0].player.advance(5)
			pair[1].stock.advance(Make.seconds(5))
			near(Make.skeleton_gap(pair[0], pair[1]), 0.0, 0.001, animation)
			_check_shapes(pair[0], animation)


func test_root_motion_follows_the_skeletons_motion_scale():
	var pair = [_dancer(), _dancer()]
	pair[0].stock.root_motion_track = "Skeleton:hips"
	pair[0].player.bake_from(pair[0].stock)
	pair[1].player.libraries = pair[0].player.libraries
	_make_taller(pair[1].get_node("Skeleton"))
	for puppet in pair:
		puppet.player.play("hop")
		puppet.player.advance(30)
	near(pair[0].player.get_root_motion_position(), Vector3(0, 0.5, 0))
	near(pair[1].player.get_root_motion_position(), Vector3(0, 0.75, 0))


func test_rests_that_change_in_play_are_followed():
	var puppet = _dancer()
	puppet.player.bake_from(puppet.stock)
	puppet.player.play("sway")
	puppet.player.advance(5)
	_make_taller(puppet.get_node("Skeleton"))
	await physics_frames(2)
	puppet.player.advance(1)
	_check_shapes(puppet, "changed")

	puppet.get_node("Skeleton").free()
	var replacement = Make.skeleton()
	replacement.name = "Skeleton"
	puppet.add_child(replacement)
	for tick in 2:
		puppet.player.advance(1)
	_check_shapes(puppet, "replaced")
	same(puppet.player.current_animation_position, 8)


func test_a_new_motion_scale_counts_at_once():
	var puppets = [_dancer(), _dancer()]
	puppets[0].player.bake_from(puppets[0].stock)
	for puppet in puppets:
		var player = puppet.player if puppet == puppets[0] else puppet.stock
		player.play("sway")
		player.advance(0)
		puppet.get_node("Skeleton").motion_scale = 2
		player.advance(5 if puppet == puppets[0] else Make.seconds(5))
	near(Make.skeleton_gap(puppets[0], puppets[1]), 0.0, 0.001)
	_check_shapes(puppets[0], "scaled")


func test_a_rest_that_does_not_fit_the_bake_is_named():
	var puppet = _dancer()
	puppet.player.bake_from(puppet.stock)
	puppet.get_node("Skeleton").set_bone_rest(2, Transform3D(Basis(), Vector3.UP * 1e6))
	expect_error('joint "head": it is too far from what was baked')
	puppet.player.clear_caches()
	puppet.player.play("sway")
	check(puppet.player.is_playing())


func _check_shapes(puppet, context):
	check(puppet.player.place_hit_shapes())
	var drawn = puppet.get_node("Skeleton").get_bone_global_pose(2) * Vector3(0.1, 0.2, 0)
	near(puppet.player.get_placed_hit_shapes()[0].position, drawn, 0.001, context)


func _make_taller(skeleton):
	skeleton.set_bone_rest(0, Transform3D(Basis(), Vector3(0.2, 0.9, 0)))
	skeleton.set_bone_rest(1, Transform3D(Basis(Vector3.UP, 0.4), Vector3(0, 0.7, 0.1)))
	skeleton.set_bone_rest(2, Transform3D(Basis(Vector3.RIGHT, 0.3).scaled(Vector3.ONE * 1.2), Vector3.UP))
	skeleton.motion_scale = 1.5
	skeleton.reset_bone_poses()


func _dancer():
	var sway = Make.animation(60)
	Make.track(sway, "Skeleton:chest", {0: Quaternion(), 60: Quaternion(Vector3.BACK, 2)}, Animation.TYPE_ROTATION_3D)
	var hop = Make.animation(60)
	Make.track(hop, "Skeleton:hips", {0: Vector3(0, 0.5, 0), 60: Vector3(0, 1.5, 0)}, Animation.TYPE_POSITION_3D)
	var puppet = Make.puppet(self, {"sway": sway, "hop": hop})
	var shapes = [TactusHitShape.new(), TactusHitShape.new()]
	for shape in shapes:
		shape.bone = "head"
	shapes[0].position = Vector3(0.1, 0.2, 0)
	shapes[0].radius = 0.1
	shapes[1].kind = TactusHitShape.KIND_BOX
	shapes[1].size = Vector3(0.2, 0.4, 0.6)
	puppet.player.hit_shapes = shapes
	return puppet
