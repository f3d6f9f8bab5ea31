extends "res://support/suite.gd"
## netfox sends a player's whole state on every tick.

const BUDGET = 160
const CONTROLLERS = ["base", "lower_body", "upper_body", "left_arm", "right_arm", "face"]
const MASKS = {"lower_body": "leg", "upper_body": "chest", "face": "head"}
const HOUR = 60 * 60 * 60


func test_six_weighted_controllers_fit():
	var player = _character().player
	for name in CONTROLLERS:
		player.get_controller(name).play("idle")
		player.get_controller(name).weight = 30000
		player.advance(100)
	_expect_to_fit(player, BUDGET)


func test_six_controllers_fit_an_hour_into_a_game():
	_expect_to_fit(_in_a_game(_character().player), BUDGET)


func test_root_motion_adds_little_unless_it_turns():
	_expect_to_fit(_in_a_game(_character(Quaternion.IDENTITY).player), BUDGET + 16)
	_expect_to_fit(_in_a_game(_character(Quaternion(Vector3.UP, 0.3)).player), BUDGET + 64)


func _expect_to_fit(player, budget):
	var state = player.save_state()
	print("It saves in %d bytes." % state.size())
	check(state.size() <= budget, "%d bytes" % state.size())
	var checksum = player.get_checksum()
	for name in CONTROLLERS:
		check(player.get_controller(name).is_playing(), name)
	player.advance(200)
	check(player.load_state(state))
	same(player.get_checksum(), checksum)


## Three are masked and two weighted. Each has faded in at a tick of its own, and the base is part
## of the way through a cross-fade.
func _in_a_game(player):
	player.play("walk")
	for name in MASKS:
		player.add_mask(name, {MASKS[name]: ONE})
		player.get_controller(name).configure(name)
	player.get_controller("left_arm").weight = ONE * 7 / 10
	player.get_controller("face").weight = ONE / 3
	player.advance(HOUR)
	for index in range(1, CONTROLLERS.size()):
		player.get_controller(CONTROLLERS[index]).play(["idle", "aim", "wave"][index % 3], 8)
		player.advance(index * 137)
	player.play("run", 12)
	for tick in 5:
		player.advance(1)
	return player


## With a turn, walking and running have root motion, and turn by that on each lap.
func _character(turn = null):
	var animations = {}
	for name in ["idle", "walk", "run", "aim", "wave"]:
		var clip = Make.animation(41, Animation.LOOP_LINEAR)
		var lean = {0: Quaternion.IDENTITY, 20: Quaternion(Vector3.RIGHT, 0.1 * name.length())}
		Make.track(clip, "Skeleton:chest", lean, Animation.TYPE_ROTATION_3D)
		if turn != null and name in ["walk", "run"]:
			Make.track(clip, "Skeleton:hips", {0: Vector3.ZERO, 41: Vector3(0, 0, 1.7)}, Animation.TYPE_POSITION_3D)
			Make.track(clip, "Skeleton:hips", {0: Quaternion.IDENTITY, 41: turn}, Animation.TYPE_ROTATION_3D)
		animations[name] = clip
	var puppet = Make.puppet(self, animations)
	if turn != null:
		puppet.stock.root_motion_track = ^"Skeleton:hips"
	same(puppet.player.bake_from(puppet.stock), PackedStringArray())
	return puppet
