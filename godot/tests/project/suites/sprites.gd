extends "res://support/suite.gd"
## Usual 2D set-ups, where it matters when and in what order properties are set. The stock player is
## the oracle.

var theirs
var ours


func _ready():
	Engine.physics_ticks_per_second = 64


func test_each_animation_sets_its_tracks_in_its_own_order():
	var idle = Make.steps(Make.animation(9), "Sprite:frame", {0: 0, 4: 1})
	Make.steps(idle, "Sprite:hframes", {0: 2})
	var attack = Make.steps(Make.animation(9), "Sprite:hframes", {0: 8})
	Make.steps(attack, "Sprite:frame", {0: 5, 4: 6})
	_build({"a": idle, "b": attack}, func(puppet): puppet.get_node("Sprite").hframes = 2)
	for animation in ["a", "b"]:
		_compare(animation, 6, func(puppet): return puppet.get_node("Sprite").frame)


func test_a_key_that_repeats_a_value_is_set_again():
	var frames = SpriteFrames.new()
	for title in ["x", "y"]:
		frames.add_animation(title)
		for frame in 4:
			frames.add_frame(title, PlaceholderTexture2D.new())
	var animation = Make.steps(Make.animation(12), "Flip:animation", {0: &"x", 5: &"y"})
	Make.steps(animation, "Flip:frame", {0: 2, 5: 2, 9: 3})
	_build({"a": animation}, _add_flipbook.bind(frames))
	_compare("a", 11, func(puppet): return puppet.get_node("Flip").frame)


func test_a_trigger_in_a_loop_is_set_at_its_key_and_at_no_other_time():
	var loop = Make.steps(Make.animation(10, Animation.LOOP_LINEAR), ".:flag", {5: true})
	_build({"a": loop, "other": Make.ramp(3, Animation.LOOP_LINEAR)})
	same(_compare("a", 26, _take_flag).count(true), 3)
	ours.player.get_controller("layer").play("other")
	_compare("a", 20, _take_flag)


func test_a_queued_animation_sets_its_first_keys():
	_build({"a": Make.steps(Make.animation(3), ".:flag", {0: true})})
	ours.player.play("a")
	ours.player.queue("a")
	var flags = []
	for tick in 7:
		ours.player.step()
		flags.append(_take_flag(ours))
	same(flags, [true, false, false, true, false, false, false])


func test_a_texture_replaces_one_that_the_sprite_already_has():
	var textures = [PlaceholderTexture2D.new(), PlaceholderTexture2D.new(), PlaceholderTexture2D.new()]
	var animation = Make.steps(Make.animation(6), "Sprite:texture", {0: textures[1], 3: textures[2]})
	_build({"a": animation}, func(puppet): puppet.get_node("Sprite").texture = textures[0])
	_compare("a", 5, func(puppet): return textures.find(puppet.get_node("Sprite").texture))


func test_a_shader_parameter_that_has_never_been_set():
	var animation = Make.animation(4)
	Make.track(animation, "Sprite:material:shader_parameter/flash", {0: 0.0, 4: 1.0})
	var shader = Shader.new()
	shader.code = "shader_type canvas_item; uniform float flash; void fragment() { COLOR.r = flash; }"
	_build({"a": animation}, _add_material.bind(shader))
	ours.player.play("a")
	ours.player.advance(1)
	same(ours.get_node("Sprite").material.get_shader_parameter("flash"), 0.25)


func test_a_target_that_is_replaced_between_plays():
	var animation = Make.animation(4)
	Make.track(animation, ".:resource:width", {0: 4, 4: 8})
	_build({"a": animation}, func(puppet): puppet.resource = GradientTexture1D.new())
	var width_of = func(puppet): return puppet.resource.width
	_compare("a", 5, width_of)
	for puppet in [theirs, ours]:
		puppet.anything = puppet.resource
		puppet.resource = GradientTexture1D.new()
	_compare("a", 5, width_of)


func test_a_load_puts_back_a_property_and_its_component_in_their_order():
	var animations = {"whole": Make.animation(4), "part": Make.animation(4), "other": Make.ramp(60)}
	Make.track(animations.whole, "Sprite:position", {0: Vector2.ZERO, 4: Vector2(10, 10)})
	Make.track(animations.part, "Sprite:position:y", {0: 100.0, 4: 200.0})
	_build(animations)
	for animation in ["part", "whole", "other"]:
		ours.player.play(animation)
		ours.player.advance(5)
	var state = ours.player.save_state()
	ours.player.play("part")
	ours.player.advance(2)
	ours.player.load_state(state)
	same(ours.get_node("Sprite").position, Vector2(10, 10))


func test_changing_a_setting_leaves_the_games_values_alone():
	_build({"a": Make.ramp(4), "b": Make.steps(Make.animation(60), ".:count", {0: 1})})
	for animation in ["a", "b"]:
		ours.player.play(animation)
		ours.player.advance(5)
	ours.number = 50.0
	ours.player.history_ticks = 100
	ours.player.advance(1)
	same(ours.number, 50.0)


func _build(animations, prepare = func(_puppet): pass):
	theirs = Make.puppet(self, animations)
	ours = Make.puppet(self, animations)
	prepare.call(theirs)
	prepare.call(ours)
	same(ours.player.bake_from(ours.stock), PackedStringArray())


## Returns what was read on each tick.
func _compare(animation, ticks, read):
	theirs.stock.play(animation)
	ours.player.play(animation)
	var values = [[], []]
	for tick in ticks:
		theirs.stock.advance(Make.seconds(1))
		ours.player.advance(1)
		values[0].append(read.call(ours))
		values[1].append(read.call(theirs))
	same(values[0], values[1], animation)
	return values[0]


func _take_flag(puppet):
	var flag = puppet.flag
	puppet.flag = false
	return flag


func _add_flipbook(puppet, frames):
	var sprite = AnimatedSprite2D.new()
	sprite.name = "Flip"
	sprite.sprite_frames = frames
	puppet.add_child(sprite)


func _add_material(puppet, shader):
	puppet.get_node("Sprite").material = ShaderMaterial.new()
	puppet.get_node("Sprite").material.shader = shader
