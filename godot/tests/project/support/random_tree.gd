extends RefCounted
## Seeded animations and trees of every node kind, for a puppet.

const Make = preload("res://support/make.gd")
const LENGTHS = [0.2, 0.35, 0.5, 0.7, 0.8333, 1.0]
const FADES = [0.0, 0.0, 0.05, 0.1, 0.2, 0.25]
const ROOT_KINDS = ["animation", "blend_tree", "machine", "space_1d", "space_2d"]
const INNER_KINDS = ["Blend2", "Blend3", "Add2", "Add3", "Sub2", "TimeScale", "TimeSeek", "OneShot", "Transition"]
const FILTERS = ["Skeleton:hips", "Skeleton:chest", "Skeleton:head", "Skeleton:leg", ".:number", "Prop", "."]

var animations = {}

## The class of every node that has been made.
var kinds = {}

## Whether some nodes have a custom timeline. The engine then loses some of their method keys.
var has_timelines

var _random = RandomNumberGenerator.new()


func _init(first_seed):
	_random.seed = first_seed
	has_timelines = _chance(0.3)
	for index in 6:
		animations["moves/%d" % index if index == 5 else "clip%d" % index] = _animation(index)


func root(depth):
	var kind = "animation" if depth == 0 else _pick(ROOT_KINDS.slice(1 if depth > 1 else 0))
	var node = call("_" + kind + "_node", depth - 1)
	kinds[node.get_class()] = true
	return node


func _pick(items):
	return items[_random.randi_range(0, items.size() - 1)]


func _chance(share):
	return _random.randf() < share


func _vector(size):
	return Vector3(_random.randf_range(-size, size), _random.randf_range(-size, size), _random.randf_range(-size, size))


func _animation(index):
	var made = Animation.new()
	made.length = _pick(LENGTHS)
	made.loop_mode = _pick([Animation.LOOP_NONE, Animation.LOOP_LINEAR, Animation.LOOP_LINEAR, Animation.LOOP_PINGPONG])
	var turn = func(): return Quaternion.from_euler(_vector(0.6))
	for bone in Make.BONES:
		_add_track(made, "Skeleton:" + bone, Animation.TYPE_ROTATION_3D, turn)
	_add_track(made, "Skeleton:hips", Animation.TYPE_POSITION_3D, func(): return Vector3.UP / 2 + _vector(0.1))
	_add_track(made, "Skeleton:leg", Animation.TYPE_SCALE_3D, func(): return Vector3.ONE + _vector(0.1))
	_add_track(made, "Prop", Animation.TYPE_POSITION_3D, _vector.bind(0.2))
	_add_track(made, "Prop", Animation.TYPE_ROTATION_3D, func(): return Quaternion(Vector3.UP, _random.randf()))
	_add_track(made, ".:number", Animation.TYPE_VALUE, _random.randf)
	return Make.calls(made, {5.37: ["note", index]})


func _add_track(animation, path, type, value):
	var track = animation.add_track(type)
	animation.track_set_path(track, path)
	var first = value.call()
	animation.track_insert_key(track, 0, first)
	animation.track_insert_key(track, 0.1, value.call())
	animation.track_insert_key(track, animation.length, first if animation.loop_mode == Animation.LOOP_LINEAR else value.call())


func _curve():
	if _chance(0.7):
		return null
	var curve = Curve.new()
	curve.add_point(Vector2.ZERO, 0, _random.randf_range(0, 2))
	curve.add_point(Vector2.ONE, _random.randf_range(0, 2), 0)
	return curve


func _animation_node(_depth):
	var node = AnimationNodeAnimation.new()
	node.animation = _pick(animations.keys())
	node.play_mode = int(_chance(0.15))
	node.advance_on_start = _chance(0.15)

	# No tick lands on its seams, where the last bit of the engine's sum would decide.
	if has_timelines and node.play_mode == 0 and _chance(0.3):
		node.use_custom_timeline = true
		node.timeline_length = _pick(LENGTHS) + 0.0031
		node.stretch_time_scale = _chance(0.5)
		node.start_offset = _pick([0.0, 0.1107]) if node.stretch_time_scale else 0.1107
		node.loop_mode = _random.randi_range(0, 2)
	return node


func _blend_tree_node(depth):
	var tree = AnimationNodeBlendTree.new()
	tree.connect_node("output", 0, _add_branch(tree, depth, 2))
	return tree


## Returns the name of its top node.
func _add_branch(tree, depth, levels):
	var node = _inner_node() if levels == 2 or (levels == 1 and _chance(0.4)) else root(depth if _chance(0.4) else 0)
	var title = "n%d" % tree.get_node_list().size()
	tree.add_node(title, node)
	for port in node.get_input_count():
		tree.connect_node(title, port, _add_branch(tree, depth, levels - 1))
	return title


func _inner_node():
	var node = ClassDB.instantiate("AnimationNode" + _pick(INNER_KINDS))
	kinds[node.get_class()] = true
	node.set("sync", _chance(0.3))
	node.set("explicit_elapse", _chance(0.5))
	node.filter_enabled = _chance(0.4)
	for path in FILTERS:
		node.set_filter_path(path, _chance(0.5))
	if node is AnimationNodeOneShot:
		node.mix_mode = int(_chance(0.2))
		node.fadein_time = _pick(FADES)
		node.fadeout_time = _pick(FADES)
		node.fadein_curve = _curve()
		node.fadeout_curve = _curve()
		node.break_loop_at_end = _chance(0.4)
		node.autorestart = _chance(0.2)
		node.autorestart_delay = _pick(FADES)
	elif node is AnimationNodeTransition:
		node.input_count = _random.randi_range(2, 3)
		node.xfade_time = _pick(FADES)
		node.xfade_curve = _curve()
		node.allow_transition_to_self = _chance(0.3)
		for port in node.input_count:
			node.set_input_name(port, "case%d" % port)
			node.set_input_as_auto_advance(port, _chance(0.3))
			node.set_input_reset(port, _chance(0.7))
			node.set_input_break_loop_at_end(port, _chance(0.3))
	return node


func _space_1d_node(depth):
	return _fill_space(AnimationNodeBlendSpace1D.new(), [-1.0, -0.3, 0.0, 0.5, 1.0], depth)


func _space_2d_node(depth):
	var places = [Vector2.ZERO, Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2(0.7, 0.8)]
	return _fill_space(AnimationNodeBlendSpace2D.new(), places, depth)


func _fill_space(space, places, depth):
	space.sync = _chance(0.3)
	space.blend_mode = _pick([0, 0, 0, 1, 2])
	for index in _random.randi_range(3, 5):
		space.add_blend_point(root(depth if _chance(0.2) else 0), places.pop_at(_random.randi_range(0, places.size() - 1)))
	return space


func _machine_node(depth, is_group = false):
	var machine = AnimationNodeStateMachine.new()
	machine.state_machine_type = 2 if is_group else int(_chance(0.4))
	machine.allow_transition_to_self = _chance(0.3)
	machine.reset_ends = _chance(0.3)
	var states = ["a", "b", "c", "d"].slice(0, _random.randi_range(2, 4))
	var group = states[-1] if depth > 0 and not is_group and _chance(0.5) else ""
	for state in states:
		var node = _machine_node(0, true) if state == group else root(depth if _chance(0.3) else 0)
		machine.add_node(state, node, Vector2(_random.randi_range(0, 900), _random.randi_range(0, 500)))
	_link(machine, "Start", "a", true)

	# The engine wants one way into a group and one way out.
	if group:
		kinds["grouped"] = true
		states.erase(group)
		_link(machine, _pick(states), group)
		_link(machine, group, _pick(states))
	for from in states:
		for to in states:
			if from != to and _chance(0.6):
				_link(machine, from, to)
	if is_group or _chance(0.3):
		_link(machine, states[-1], "End")
	return machine


func _link(machine, from, to, is_automatic = false):
	var link = AnimationNodeStateMachineTransition.new()
	link.advance_mode = 2 if is_automatic else _pick([0, 1, 1, 1, 2, 2, 2])
	link.switch_mode = _pick([0, 0, 0, 1, 2])
	link.xfade_time = _pick(FADES)
	link.xfade_curve = _curve()
	link.reset = _chance(0.8)
	link.priority = _random.randi_range(1, 3)
	link.break_loop_at_end = _chance(0.4)
	if not is_automatic and (link.switch_mode != 2 or _chance(0.3)):
		if _chance(0.7):
			link.advance_condition = _pick(["x", "y", "z"])
		else:
			link.advance_expression = "count %% 5 == %d" % _random.randi_range(0, 4)
	machine.add_transition(from, to, link)
