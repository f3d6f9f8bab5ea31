extends "res://support/network_suite.gd"
## Queries against every player, now, in the past, and as a client saw them.

const Archer = preload("res://support/archer.gd")
const RADIUS = 0.06

## In frames each way, for a round trip of 150 ms and a little more.
const LAG = 5

var random = RandomNumberGenerator.new()


func _init():
	random.seed = 20


func test_a_ray_and_a_shape_find_a_target_where_it_was():
	var shooter = _archer(self)
	var target = _archer(self)
	var hands = []
	for tick in 80:
		_steer(target, tick)
		for archer in [shooter, target]:
			archer.player.step()
		hands.push_front(target.drawn_bones().hand.origin)

	var ball = TactusHitShape.new()
	ball.radius = 0.1
	for ago in [0, 1, 30, 60]:
		var above = hands[ago] + Vector3.UP
		var hit = shooter.player.cast_ray(above, Vector3.DOWN, -1, ago)
		same([hit.get("player"), hit.get("bone"), hit.get("shape")], [target.player, &"hand", 0])
		near(hit.get("position"), hands[ago] + Vector3.UP * RADIUS, 0.001)
		near(hit.get("normal"), Vector3.UP, 0.02)
		same(shooter.player.cast_ray(above, Vector3.DOWN, 0.9, ago), {})
		hit = shooter.player.cast_shape(ball, Transform3D(Basis(), above), Vector3.DOWN * 2, ago)
		near(hit.get("distance"), 1.0 - RADIUS - ball.radius, 0.001)

	same(shooter.player.cast_ray(hands[70] + Vector3.UP, Vector3.DOWN, -1, 70), {}, "too far back")
	shooter.player.max_rewind_ticks = 10
	same(shooter.player.cast_ray(hands[10] + Vector3.UP, Vector3.DOWN, -1, 50).get("player"), target.player)
	expect_error("the view must be")
	same(shooter.player.cast_ray(Vector3.ZERO, Vector3.DOWN, -1, PackedInt64Array([1])), {})


func test_a_view_from_a_cheat_is_kept_within_the_limit():
	var shooter = _archer(self)
	var target = _archer(self)
	target.position.x = 5
	for archer in [shooter, target]:
		archer.player.advance(5)
	var above = target.drawn_bones().hand.origin + Vector3.UP
	var largest = 0x7fffffffffffffff
	for time in [-largest - 1, largest]:
		for confirmed in [-largest - 1, largest]:
			var view = PackedInt64Array([time, confirmed])
			same(shooter.player.cast_ray(above + Vector3.RIGHT * 3, Vector3.DOWN, -1, view), {})
			same(shooter.player.swing(0, view), [])
	var future = PackedInt64Array([largest, largest])
	same(shooter.player.cast_ray(above, Vector3.DOWN, -1, future).get("player"), target.player)


func test_a_fast_blade_cannot_pass_through_but_a_teleport_can():
	for is_teleport in [false, true]:
		var fencer = _archer(self)
		var target = _archer(self)
		for x in [-1.0, -1.0, 3.0]:
			fencer.position.x = x
			if is_teleport and x > 0:
				fencer.player.mark_teleport()
			for archer in [fencer, target]:
				archer.player.step()
		var hits = fencer.player.swing(0)
		if same(hits.size(), 0 if is_teleport else 1) and not is_teleport:
			same(hits[0].player, target.player)
			near(hits[0].distance, (1.0 - 2 * RADIUS) / 4, 0.01)
		fencer.free()
		target.free()


func test_an_owner_aims_at_once_and_the_server_follows():
	set_list("predicted_inputs", ["Look", "Reach"])
	var sides = add_branches(LAG)
	var server = _archer(sides[0])
	var client = _archer(sides[1])
	for archer in [server, client]:
		add_sync(archer).set_multiplayer_authority(client.multiplayer.get_unique_id())
	await until(client.get_node("Sync").is_following)
	await physics_frames(20)
	for tick in 20:
		client.target.position = Vector3(-0.3, 1.2 + tick / 64.0, 0.15)
		await physics_frames(1)
		near(client.drawn_bones().hand.origin, client.target.position, 0.002)
	await physics_frames(30)
	near(server.drawn_bones().hand.origin, client.target.position, 0.002)
	same(server.player.get_parameter_value("Look.target"), client.player.get_parameter_value("Look.target"))


func test_a_shooter_hits_exactly_when_its_screen_says_so():
	await _judge_shots(1000, false)


func test_the_same_when_it_draws_between_ticks():
	await _judge_shots(200, true)


## The client shoots as each frame is drawn, and the server judges the shot when it would arrive.
func _judge_shots(count, draws_smoothly):
	var sides = add_branches(LAG)
	var shooters = sides.map(_archer)
	var targets = sides.map(_archer)
	for side in sides.size():
		sides[side].multiplayer.multiplayer_peer.loss = 0.1
		add_sync(shooters[side]).set_multiplayer_authority(sides[1].multiplayer.get_unique_id())
		add_sync(targets[side]).moved_node = ^".."
		targets[side].player.smooth_drawing = draws_smoothly
	var hand = targets[1].add_attachment("hand")
	await until(targets[1].get_node("Sync").is_following)

	var shots = {}
	targets[1].skeleton.skeleton_updated.connect(func():
		# The last update of a frame is the one that is drawn.
		shots[Engine.get_process_frames()] = _shoot(shooters[1].player, hand.global_position))
	var judged = []
	while judged.size() < count:
		_steer(targets[0], Engine.get_physics_frames())
		# A script's command comes after the server has sent the tick that it counts from.
		targets[0].player.set_bone_override("recoil", Vector3.UP * random.randf() * 0.05)
		await physics_frames(1)
		for shot in shots.values().filter(func(one): return one.due == Engine.get_physics_frames()):
			var hit = shooters[0].player.cast_ray(shot.origin, shot.direction, -1, shot.view)
			same(not hit.is_empty(), shot.miss < RADIUS, "%f from the hand, in view %s" % [shot.miss, shot.view])
			same(hit.get("position_fixed"), shot.own_hit.get("position_fixed"))
			shots.erase(shots.find_key(shot))
			judged.append(shot)
	near(judged.filter(func(shot): return shot.miss < RADIUS).size(), count / 2.0, count / 8.0, "hits")
	same(judged.any(func(shot): return shot.view[0] % ONE != 0), draws_smoothly)


## Aims near a drawn hand, but not within half a millimetre of its edge, which floats would decide.
func _shoot(player, hand):
	var direction = Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()
	var aside = direction.cross(Vector3.UP).normalized().rotated(direction, random.randf() * TAU)
	var miss = RADIUS + random.randf_range(0.0005, 0.02) * (1 if random.randf() < 0.5 else -1)
	var origin = hand + aside * miss - direction * 8
	return {
		"origin": origin,
		"direction": direction,
		"view": player.get_view(),
		"miss": miss,
		# It is sent reliably, so one in ten takes another round trip.
		"due": Engine.get_physics_frames() + (3 * LAG if random.randf() < 0.1 else LAG),
		"own_hit": player.cast_ray(origin, direction, -1, player.get_view()),
	}


## It runs round a circle at 6 m/s, and waves its aim about.
func _steer(archer, tick):
	archer.transform = Transform3D(Basis(Vector3.UP, tick * 0.02), Vector3.ZERO).translated_local(Vector3(-5, 0, 0))
	archer.target.position = Vector3(-0.3 + 0.3 * sin(tick * 0.13), 1.4 + 0.2 * sin(tick * 0.21), 0.4)


func _archer(parent):
	var archer = Archer.new(parent)
	archer.add_look()
	archer.add_arm_ik()
	archer.add_spheres(["hand"], RADIUS)
	archer.player.add_bone_override("recoil", "hand", TactusPlayer.OVERRIDE_POSITION, true)
	archer.bake_and_run()
	return archer
