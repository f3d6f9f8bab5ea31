extends "res://support/network_suite.gd"
## One player riding on another's bone. A BoneAttachment3D says where it should be.

const Archer = preload("res://support/archer.gd")
const NetcodePlayer = preload("res://addons/tactus/rollback/rollback_netcode_player.gd")
const DeltaPlayer = preload("res://addons/tactus/rollback/delta_rollback_player.gd")
const NetfoxPlayer = preload("res://addons/tactus/rollback/netfox_player.gd")
const OFFSET = Transform3D(Basis(Vector3.UP, 0.7), Vector3(0.1, 0.2, -0.3))


func test_a_rider_follows_now_and_in_the_past():
	var horse = _archer(self)
	var rider = _archer(self)
	var shooter = _archer(self)
	shooter.position.x = 50
	horse.scale = Vector3.ONE * 1.5
	check(rider.player.attach_to(horse.player, "hand", OFFSET))
	same(rider.player.get_attachment_parent(), horse.player)

	var heads = []
	for tick in 20:
		horse.position.z += 0.2
		horse.target.position = Vector3(sin(tick), 1.5, 1)
		for archer in [horse, rider, shooter]:
			archer.player.step()
		near(rider.global_transform, horse.drawn_bones().hand * OFFSET, 0.002)
		heads.push_front(rider.drawn_bones().head.origin)
	for ago in heads.size():
		var hit = shooter.player.cast_ray(heads[ago] + Vector3.UP, Vector3.DOWN, -1, ago)
		same(hit.get("player"), rider.player)
		near(hit.get("position"), heads[ago] + Vector3.UP * 0.06 * 1.5, 0.003)


func test_the_order_in_the_tree_does_not_matter():
	var rider = _archer(self)
	var horse = _archer(self)
	var hand = horse.add_attachment("hand")
	for archer in [rider, horse]:
		archer.player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	rider.player.attach_to(horse.player, "hand")
	for frame in 6:
		horse.position.x += 0.3
		await physics_frames(1)
		near(rider.global_transform, hand.global_transform, 0.002)


func test_a_shot_leaves_out_what_the_shooter_carries():
	var horse = _archer(self)
	var rider = _archer(self)
	rider.player.attach_to(horse.player, "head", OFFSET)
	var above = rider.drawn_bones().head.origin + Vector3.UP
	same(horse.player.cast_ray(above, Vector3.DOWN, 1.0), {})
	same(horse.player.cast_ray(above, Vector3.DOWN, 1.0, 0, true).get("player"), rider.player)


func test_cycles_and_unknown_bones_are_refused():
	var chain = [_archer(self), _archer(self), _archer(self)]
	check(chain[1].player.attach_to(chain[0].player, "hand"))
	check(chain[2].player.attach_to(chain[1].player, "hand"))
	near(chain[2].global_transform, chain[1].drawn_bones().hand, 0.002)
	for parent in chain:
		expect_error("cycle")
		same(chain[0].player.attach_to(parent.player, "hand"), false)
	expect_error('"saddle"')
	same(chain[2].player.attach_to(chain[0].player, "saddle"), false)
	same(chain.map(func(one): return one.player.get_attachment_parent()), [null, chain[0].player, chain[1].player])


func test_it_stays_where_it_was_when_it_is_detached_or_its_parent_goes():
	for is_freed in [false, true]:
		var horse = _archer(self)
		var rider = _archer(self)
		rider.player.attach_to(horse.player, "hand", OFFSET)
		var place = rider.global_transform
		var path = horse.name
		if is_freed:
			horse.free()
		else:
			rider.player.detach()
			horse.position.x = 9
		rider.player.advance(2)
		same(rider.player.get_attachment_parent(), null)
		near(rider.global_transform, place)
		if is_freed:
			var heir = _archer(self)
			heir.name = path
			heir.position.x = 30
			rider.player.step()
			same(rider.player.get_attachment_parent(), null, "it does not ride on another with that name")
			heir.free()
		var head = rider.drawn_bones().head.origin
		same(rider.player.cast_ray(head + Vector3.UP, Vector3.DOWN, -1, 0, true).get("player"), rider.player)
		rider.free()


func test_each_adapter_rolls_back_attachments_overrides_and_aim():
	for adapter in [NetcodePlayer, DeltaPlayer, NetfoxPlayer]:
		var pair = [_archer(self, adapter.new()), _archer(self, adapter.new())]
		var states = []
		var first_run = []
		for tick in 12:
			states.append(pair.map(func(archer): return _save(archer.player)))
			first_run.append(_run_scripted_tick(pair, tick))
		for start in [9, 5, 1]:
			for index in pair.size():
				_load(pair[index].player, states[start][index])
			same(pair[1].player.get_attachment_parent(), pair[0].player if start == 5 else null)
			for tick in range(start, 12):
				same(_run_scripted_tick(pair, tick), first_run[tick], "tick %d from %d" % [tick, start])
		same(first_run.map(func(tick): return tick.hit).count(true), 5, "the past shots that hit the rider")
		for archer in pair:
			archer.free()


func test_a_client_follows_even_if_it_comes_late():
	var sides = add_branches(3)
	var server = [_archer(sides[0]), _archer(sides[0])]
	for archer in server:
		add_sync(archer)
	server[0].target.position = Vector3(2, 2, 1)
	server[0].player.set_bone_override("bend", Quaternion(Vector3.UP, 0.8))
	server[1].player.attach_to(server[0].player, "hand", OFFSET)
	await physics_frames(20)

	var client = [_archer(sides[1]), _archer(sides[1])]
	for archer in client:
		add_sync(archer)
	await until(func(): return client[1].player.get_attachment_parent() == client[0].player)
	var places = {}
	for frame in 30:
		await physics_frames(1)
		places[server[1].player.get_tick()] = server[1].global_transform
	same(client[1].global_transform, places[client[1].player.get_tick()])

	# Out of range, the parent counts as gone.
	server[0].get_node("Sync").public_visibility = false
	await until(func(): return not client[0].get_node("Sync").is_following())
	var left_at = client[1].global_transform
	await physics_frames(5)
	same([client[1].player.get_attachment_parent(), client[1].global_transform], [null, left_at])
	server[0].get_node("Sync").public_visibility = true
	await until(func(): return client[1].player.get_attachment_parent() == client[0].player)
	server[1].player.detach()
	await until(func(): return client[1].player.get_attachment_parent() == null)


## The second one rides from tick 3 to tick 7. A shot is aimed at where its head was a tick ago.
func _run_scripted_tick(pair, tick):
	pair[0].target.position = Vector3(sin(tick), 1.5, 1)
	pair[0].player.set_bone_override("bend", Quaternion(Vector3.UP, 0.1 * tick))
	if tick == 3:
		pair[1].player.attach_to(pair[0].player, "hand", OFFSET)
	if tick == 8:
		pair[1].player.detach()
	if tick not in range(3, 8):
		pair[1].transform = Transform3D(Basis(), Vector3(20, 0, 0))
	var before = pair[1].drawn_bones().head.origin
	for archer in pair:
		if archer.player is NetfoxPlayer:
			archer.player._rollback_tick(1.0 / 60, tick, true)
		else:
			archer.player._network_postprocess({})
	var head = pair[1].drawn_bones().head.origin
	var hit = pair[0].player.cast_ray(head + Vector3.UP, Vector3.DOWN, -1, 0, true)
	var checksums = pair.map(func(archer): return archer.player.get_checksum())
	return {"checksums": checksums, "before": before, "point": hit.position, "hit": head.x < 10}


func _save(player):
	return player.state if player is NetfoxPlayer else player._save_state()


func _load(player, state):
	if player is NetfoxPlayer:
		player.state = state
	else:
		player._load_state(state)


func _archer(parent, player = Make.manual_player()):
	var archer = Archer.new(parent, player)
	archer.add_look()
	archer.add_spheres(["head"])
	archer.player.add_bone_override("bend", "elbow", TactusPlayer.OVERRIDE_ROTATION, true)
	archer.bake_and_run()
	return archer
