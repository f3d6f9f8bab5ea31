extends "res://support/suite.gd"


func test_a_bones_motion_matches_the_stock_players():
	Engine.physics_ticks_per_second = 64
	for is_local in [false, true]:
		var theirs = _walker(is_local)
		var ours = _walker(is_local)
		same(ours.player.bake_from(ours.stock), PackedStringArray())
		theirs.stock.play("walk")
		theirs.stock.advance(0)
		ours.player.play("walk")
		var their_body = Transform3D.IDENTITY
		var our_body = Transform3D.IDENTITY
		for tick in 50:
			theirs.stock.advance(Make.seconds(1))
			ours.player.advance(1)
			near(ours.player.get_root_motion_rotation(), theirs.stock.get_root_motion_rotation())
			near(ours.player.get_root_motion_scale(), theirs.stock.get_root_motion_scale())
			their_body = _move_as_the_engines_manual_says(their_body, theirs.stock, is_local)
			our_body *= Transform3D(ours.player.get_root_motion_rotation(), ours.player.get_root_motion_position())
		check(their_body.origin.length() > 3, "it has gone somewhere")
		# The engine's recipes turn before they move, which is a tick's turn out.
		near(our_body, their_body, 0.2, "local: %s" % is_local)
		near(ours.player.get_root_motion_position_accumulator(), our_body.origin, 0.005)
		same(ours.get_node("Skeleton").get_bone_pose_position(0), Vector3(0, 0.5, 0), "the bone stays")


func test_a_straight_walk_matches_the_stock_player_on_every_tick():
	Engine.physics_ticks_per_second = 64
	var walk = Make.animation(16, Animation.LOOP_LINEAR)
	Make.track(walk, "Prop", {0: Vector3.ZERO, 5: Vector3(0, 1, 3), 16: Vector3(1, 0, 4)}, Animation.TYPE_POSITION_3D)
	var puppet = Make.puppet(self, {"walk": walk})
	puppet.stock.root_motion_track = ^"Prop"
	puppet.player.bake_from(puppet.stock)
	puppet.stock.play("walk")
	puppet.stock.advance(0)
	puppet.player.play("walk")
	for tick in 40:
		puppet.stock.advance(Make.seconds(1))
		puppet.player.advance(1)
		near(puppet.player.get_root_motion_position(), puppet.stock.get_root_motion_position(), 0.0002, str(tick))


func test_2d_motion_as_engine_types_and_as_fixed_point():
	var player = _dasher().player
	player.play("dash")
	player.advance(1)
	same(player.get_root_motion_position_2d(), Vector2(2.5, -1))
	same(player.get_root_motion_position_fixed(), PackedInt64Array([ONE * 5 / 2, -ONE, 0]))
	player.advance(5)
	same(player.get_root_motion_position_2d(), Vector2(12.5, -5), "all of one advance, over the seam")
	same(player.get_root_motion_position_accumulator_2d(), Vector2(15, -6))
	same(player.get_node("../Sprite").position, Vector2.ZERO)


func test_a_2d_turn():
	var spin = Make.animation(8)
	Make.track(spin, "Sprite:rotation", {0: 0.0, 8: 1.0})
	var puppet = Make.puppet(self, {"spin": spin})
	puppet.player.root_motion_track = ^"Sprite"
	puppet.player.bake_from(puppet.stock)
	puppet.player.play("spin")
	puppet.player.advance(1)
	near(puppet.player.get_root_motion_rotation_2d(), 0.125)
	near(puppet.player.get_root_motion_rotation_2d_fixed(), ONE / 8, 4)


func test_a_seek_moves_nothing_and_a_load_takes_motion_back():
	var player = _dasher().player
	player.play("dash")
	player.advance(1)
	var state = player.save_state()
	player.seek(3)
	same(player.get_root_motion_position_accumulator_2d(), Vector2(2.5, -1))
	player.advance(7)
	player.load_state(state)
	same(player.get_root_motion_position_accumulator_fixed(), PackedInt64Array([ONE * 5 / 2, -ONE, 0]))


func _dasher():
	var dash = Make.animation(4, Animation.LOOP_LINEAR)
	Make.track(dash, "Sprite:position", {0: Vector2.ZERO, 4: Vector2(10, -4)})
	var puppet = Make.puppet(self, {"dash": dash})
	puppet.player.root_motion_track = ^"Sprite"
	same(puppet.player.bake_from(puppet.stock), PackedStringArray())
	return puppet


func _walker(is_local):
	var walk = Make.animation(32, Animation.LOOP_LINEAR)
	var turn = {0: Quaternion.IDENTITY, 32: Quaternion(Vector3.UP, 0.8)}
	Make.track(walk, "Skeleton:hips", {0: Vector3.ZERO, 32: Vector3(1, 0, 3)}, Animation.TYPE_POSITION_3D)
	Make.track(walk, "Skeleton:hips", turn, Animation.TYPE_ROTATION_3D)
	Make.track(walk, "Skeleton:hips", {0: Vector3.ONE, 32: Vector3(1.5, 1, 1)}, Animation.TYPE_SCALE_3D)
	Make.track(walk, "Skeleton:leg", turn, Animation.TYPE_ROTATION_3D)
	var puppet = Make.puppet(self, {"walk": walk})
	puppet.stock.root_motion_track = ^"Skeleton:hips"
	puppet.stock.root_motion_local = is_local
	return puppet


func _move_as_the_engines_manual_says(body, stock, is_local):
	var facing = body.basis.get_rotation_quaternion() * stock.get_root_motion_rotation()
	var frame = facing if is_local else stock.get_root_motion_rotation_accumulator().inverse() * facing
	return Transform3D(facing, body.origin + frame * stock.get_root_motion_position())
