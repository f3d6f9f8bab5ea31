extends RefCounted
## An AnimationTree and a TactusPlayer that was baked from its twin, driven alike at random.

const READ_ONLY = ["active", "internal_active", "current_state", "current_index"]

var tree
var player

## The number of ticks, on average, between changes to one parameter.
var patience = 25

var _random = RandomNumberGenerator.new()
var _properties = []


func _init(stock_tree, baked_player, first_seed):
	tree = stock_tree
	player = baked_player
	_random.seed = first_seed
	_properties = parameters_of(tree)


static func parameters_of(node):
	var found = node.get_property_list().filter(func(property): return property.name.begins_with("parameters/"))
	found.sort_custom(func(a, b): return a.name < b.name)
	return found


func steer():
	for property in _properties:
		if _random.randi_range(1, patience) != 1:
			continue
		var path = property.name
		match path.get_file():
			"playback":
				_steer_machine(path)
			"request":
				set_both(path, [1, 1, 1, 2, 3][_random.randi_range(0, 4)])
			"transition_request":
				var cases = property.hint_string.split(",")
				set_both(path, cases[_random.randi_range(0, cases.size() - 1)])
			"seek_request":
				set_both(path, _number(0, 0.6))
			"scale":
				set_both(path, _number(-0.5, 2))
			"blend_amount", "add_amount", "sub_amount":
				set_both(path, clampf(_number(-0.7, 1.3), -1 if "-1" in property.hint_string else 0, 1))
			"blend_position":
				set_both(path, _number(-1.2, 1.2) if property.type == TYPE_FLOAT else Vector2(_number(-1, 1), _number(-1, 1)))
			_:
				if "/conditions/" in path:
					set_both(path, _random.randf() < 0.3)


func set_both(path, value):
	tree.set(path, value)
	player.set(path, value)


func step():
	# The engine warns of things that its users do, such as transitions that go round in a tick.
	Engine.print_error_messages = false
	tree.advance(1.0 / Engine.physics_ticks_per_second)
	Engine.print_error_messages = true
	player.step()


## The first thing that a script could see to differ, or an empty string.
func first_difference():
	for property in _properties:
		var path = property.name
		var seen = [tree, player].map(func(node): return _state_of(node.get(path)) if path.get_file() == "playback" else node.get(path))
		if (path.get_file() == "playback" or path.get_file() in READ_ONLY or "request" in path.get_file()) and seen[0] != seen[1]:
			return "%s is %s, and not %s" % [path, seen[1], seen[0]]
	return ""


static func _state_of(playback):
	return str([playback.is_playing(), playback.get_current_node(), playback.get_fading_from_node(), playback.get_travel_path()])


## Steps of 1/64 are the same number in both, and so are ties.
func _number(low, high):
	return snappedf(_random.randf_range(low, high), 1.0 / 64)


func _steer_machine(path):
	var machine = _node_at(path.get_base_dir())
	if machine.state_machine_type == AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED:
		return
	var states = _states_of(machine)
	var state = states[_random.randi_range(0, states.size() - 1)]
	var restarts = _random.randf() < 0.8
	var request = ["travel", "travel", "travel", "travel", "travel", "start", "next", "next", "stop"][_random.randi_range(0, 8)]
	for playback in [tree.get(path), player.get(path)]:
		playback.callv(request, [state, restarts] if request in ["travel", "start"] else [])


func _states_of(machine):
	var states = []
	for state in machine.get_node_list():
		var node = machine.get_node(state)
		if node is AnimationNodeStateMachine and node.state_machine_type == AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED:
			states.append_array(_states_of(node).map(func(inner): return state + "/" + inner))
		if state not in ["Start", "End"]:
			states.append(String(state))
	states.sort()
	return states


func _node_at(path):
	var node = tree.tree_root
	for part in path.split("/").slice(1):
		node = node.get_node(part) if node.has_method("get_node") else node.get_blend_point_node(int(part))
	return node
