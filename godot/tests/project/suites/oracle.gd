extends "res://support/suite.gd"
## The stock AnimationPlayer and a TactusPlayer animate twin scenes, and must agree on every tick.
##
## Most run at 64 ticks a second, where the stock player's sums of seconds are exact. At 60 they
## land either side of a key or a seam.

const RandomAnimation = preload("res://support/random_animation.gd")
const WHOLE_NUMBERS = [".:count", ".:vector2i", ".:vector3i", ".:recti", "Sprite:z_index"]

var seeds = int(OS.get_environment("TACTUS_SEEDS")) if OS.has_environment("TACTUS_SEEDS") else 40
var theirs
var ours

## The tick of a method key that the stock player is known to get wrong.
var disputed_key = -1


func test_forwards_in_every_loop_mode():
	for number in seeds:
		var random = _begin(number)
		# On a ping-pong's way back, the stock player's discrete tracks follow another rule.
		random.loops = [random.pick(random.loops)]
		random.has_discrete_tracks = random.loops[0] != Animation.LOOP_PINGPONG
		_build({"a": random.make()})
		var speed = random.pick([1.0, 1.0, 0.5, 2.0, 1.25])
		theirs.stock.play("a", -1, speed)
		ours.player.play("a", -1, int(speed * ONE))
		_compare_for(90, "seed %d" % number)


func test_backwards():
	for number in seeds:
		var random = _begin(1000 + number)
		random.has_discrete_tracks = false
		_build({"a": random.make()})
		theirs.stock.play_backwards("a")
		ours.player.play_backwards("a")
		# It calls the key at the end of a loop twice as it starts.
		var animation = theirs.stock.get_animation("a")
		disputed_key = animation.length * 64 if animation.loop_mode != Animation.LOOP_NONE else -1.0
		# Advancing by nothing takes the stock player from the end of a loop to its start.
		_compare_for(90, "seed %d" % number, 1)


func test_sections_and_seeks():
	for number in seeds:
		var random = _begin(2000 + number)
		random.has_discrete_tracks = false
		random.loops = [Animation.LOOP_NONE, Animation.LOOP_LINEAR]
		_build({"a": random.make()})
		theirs.stock.play_section("a", Make.seconds(1), Make.seconds(8))
		ours.player.play_section("a", 1, 8)
		# Landing exactly on the end of a looping section, it misses the key there.
		disputed_key = 8 if theirs.stock.get_animation("a").loop_mode != Animation.LOOP_NONE else -1
		_compare_for(3, "seed %d" % number)
		theirs.stock.seek(Make.seconds(2), true, true)
		ours.player.seek(2, true, true)
		_compare("seed %d, after the seek" % number)
		_compare_for(20, "seed %d" % number)


func test_at_sixty_ticks_a_second():
	for number in seeds:
		var random = _begin(3000 + number)
		Engine.physics_ticks_per_second = 60
		random.loops = [Animation.LOOP_NONE]
		_build({"a": random.make()})
		theirs.stock.play("a")
		ours.player.play("a")
		_compare_for(45, "seed %d" % number)


func test_capture():
	for number in seeds:
		var random = _begin(4000 + number)
		var animation = Make.animation(30)
		var first = random.random.randi_range(3, 12)
		var paths = [".:number", ".:vector3", ".:color", "Sprite:position"]
		for path in paths:
			var keys = {}
			for tick in [first, 20, 30]:
				keys[tick] = random._value(RandomAnimation.VALUE_PATHS[path])
			var index = Make.track(animation, path, keys)
			animation.value_track_set_update_mode(index, Animation.UPDATE_CAPTURE)
		_build({"a": animation})
		for path in paths:
			var value = random._value(RandomAnimation.VALUE_PATHS[path])
			for puppet in [theirs, ours]:
				puppet.get_node(path.get_slice(":", 0)).set(path.get_slice(":", 1), value)
		theirs.stock.play("a")
		ours.player.play("a")
		_compare_for(32, "seed %d" % number)


func test_crossfades():
	const BLENDED = [".:number", ".:vector2", ".:color", ".:rect", "Sprite:position", "Sprite:offset:y"]
	for number in seeds:
		var random = _begin(5000 + number)
		random.has_discrete_tracks = false
		random.loops = [Animation.LOOP_LINEAR]
		_build({"a": random.make(), "b": random.make()})
		theirs.stock.play("a")
		ours.player.play("a")
		_compare_for(5, "seed %d" % number)
		var blend = random.pick([4, 8, 16])
		theirs.stock.play("b", Make.seconds(blend))
		ours.player.play("b", blend)
		for tick in blend + 2:
			theirs.stock.advance(Make.seconds(1))
			# The stock player weighs the new animation as it was a step ago, until this.
			theirs.stock.advance(0)
			ours.player.advance(1)
			_compare_values(BLENDED, "seed %d, tick %d" % [number, tick])


func test_the_same_commands_give_the_same_status_and_signals():
	for number in seeds * 5:
		var random = _begin(6000 + number)
		var loop = Animation.LOOP_LINEAR
		_build({"a": Make.ramp(7), "b": Make.ramp(12, loop, 100), "lib/c": Make.ramp(5, 0, 200)})
		theirs.record_signals(theirs.stock)
		ours.record_signals(ours.player)
		var commands = []
		for tick in 60:
			if random.random.randi_range(0, 2) == 0:
				commands.append(_give_random_command(random))
			if theirs.stock.is_playing():
				theirs.stock.advance(Make.seconds(1))
			ours.player.advance(1)
			commands.append("+")
			if not _compare_status("seed %d after %s" % [number, commands.slice(-12)]):
				break


func test_real_knight():
	var file = OS.get_environment("TACTUS_TEST_DATA").path_join("gltf/Knight.glb")
	if not OS.has_environment("TACTUS_TEST_DATA"):
		skip("TACTUS_TEST_DATA is not set, so Knight is not compared")
		return
	var knights = [Make.gltf_scene(self, file), Make.gltf_scene(self, file)]
	var stock = knights[0].get_node("AnimationPlayer")
	var player = Make.manual_player()
	knights[1].add_child(player)
	same(player.bake_from(knights[1].get_node("AnimationPlayer")), PackedStringArray())
	same(player.get_animation_list().size(), 76)
	for animation in stock.get_animation_list():
		stock.play(animation)
		player.play(animation)
		for tick in player.get_animation_length(animation):
			stock.advance(Make.seconds(1))
			player.advance(1)
			near(Make.skeleton_gap(knights[0], knights[1]), 0.0, 0.0005, "%s at %d" % [animation, tick])
		same(player.is_playing(), false, animation)


func _begin(number):
	Engine.physics_ticks_per_second = 64
	return RandomAnimation.new(number)


func _build(animations):
	for puppet in get_children():
		puppet.free()
	theirs = Make.puppet(self, animations)
	ours = baked_puppet(animations)


func _give_random_command(random):
	var animation = random.pick(["a", "b", "lib/c"])
	var is_assigned = theirs.stock.assigned_animation != &""
	var choices = [["play", animation], ["play", animation], ["play_backwards", animation]]
	choices += [["pause"], ["stop"], ["stop", true], ["speed"]]
	if is_assigned and theirs.stock.is_animation_active():
		choices += [["play"], ["seek"]]
	var command = random.pick(choices)
	if command[0] == "play_backwards" and ours.player.current_animation_position_fixed == 0:
		# From exactly the start of a loop, the stock player starts again instead of going round.
		command = ["pause"] if ours.player.assigned_animation == "b" else command
	if command[0] == "speed":
		var speed = random.pick([1.0, 0.5, 2.0])
		theirs.stock.speed_scale = speed
		ours.player.speed_scale = int(speed * ONE)
		return "speed %s" % speed
	if command[0] == "seek":
		theirs.stock.seek(Make.seconds(3), true)
		ours.player.seek(3, true)
	else:
		theirs.stock.callv(command[0], command.slice(1))
		ours.player.callv(command[0], command.slice(1))
	return " ".join(command.map(str))


func _compare_status(context):
	var stock = theirs.stock
	var player = ours.player
	var agrees = same(player.is_playing(), stock.is_playing(), context)
	agrees = same(player.current_animation, stock.current_animation, context) and agrees
	agrees = same(player.assigned_animation, stock.assigned_animation, context) and agrees
	agrees = same(ours.take_calls(), theirs.take_calls(), context) and agrees
	agrees = near(player.get_playing_speed(), stock.get_playing_speed() * ONE, 0, context) and agrees
	if stock.is_playing():
		var position = stock.current_animation_position * 64 * ONE
		agrees = near(player.current_animation_position_fixed, position, 1, context) and agrees
		agrees = near(ours.number, theirs.number, 0.001, context) and agrees
	return agrees


func _compare_for(ticks, context, first = 0):
	theirs.stock.advance(0)
	ours.player.advance(0)
	for tick in ticks:
		if tick >= first and not _compare("%s, tick %d" % [context, tick]):
			return
		if theirs.stock.is_playing():
			theirs.stock.advance(Make.seconds(1))
		ours.player.advance(1)


func _compare(context):
	var is_agreed = func(key): return key[0] != disputed_key
	var calls = [ours.take_calls().filter(is_agreed), theirs.take_calls().filter(is_agreed)]
	var loop = theirs.stock.get_animation(theirs.stock.assigned_animation).loop_mode
	# At a ping-pong's turn, the stock player calls keys that it has not reached.
	var agrees = loop == Animation.LOOP_PINGPONG or same(calls[0], calls[1], context + _describe("."))
	agrees = same(ours.player.is_playing(), theirs.stock.is_playing(), context) and agrees
	return _compare_values(RandomAnimation.read(theirs).keys(), context) and agrees


func _compare_values(paths, context):
	var expected = RandomAnimation.read(theirs)
	var actual = RandomAnimation.read(ours)
	# An angle may come out whole turns away.
	actual[".:angle"] = expected[".:angle"] + angle_difference(expected[".:angle"], actual[".:angle"])
	var agrees = true
	for path in paths:
		# A whole number that is half way may round either way.
		var tolerance = 1 if path in WHOLE_NUMBERS else 0.002
		if distance(actual[path], expected[path]) > tolerance:
			agrees = false
			fail("%s, %s: %s, and not %s" % [context, _describe(path), actual[path], expected[path]])
	checks += paths.size()
	return agrees


func _describe(path):
	var animation = theirs.stock.get_animation(theirs.stock.assigned_animation)
	var text = "%s (length %s, loop %d" % [path, animation.length * 64, animation.loop_mode]
	for track in animation.get_track_count():
		if str(animation.track_get_path(track)) in [path, "Skeleton:" + path]:
			text += "; interpolation %d" % animation.track_get_interpolation_type(track)
			text += ", wrap" if animation.track_get_interpolation_loop_wrap(track) else ""
			for key in animation.track_get_key_count(track):
				var tick = animation.track_get_key_time(track, key) * 64
				text += " %s^%.1f" % [tick, animation.track_get_key_transition(track, key)]
	return text + ")"
