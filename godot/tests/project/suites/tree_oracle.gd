extends "res://support/suite.gd"
## Seeded random AnimationTrees under random parameters, beside the engine's own.

const RandomTree = preload("res://support/random_tree.gd")
const TreePair = preload("res://support/tree_pair.gd")
const TICKS = 150


func test_random_trees_match_the_engine_on_every_tick():
	var kinds = {}
	var seeds = Array(OS.get_environment("TACTUS_TREE_SEEDS").split(" ", false)).map(func(text): return int(text))
	for first_seed in range(seeds[0], seeds[1]) if seeds else range(40):
		var made = RandomTree.new(first_seed)
		var root = made.root(2 + first_seed % 2)
		kinds.merge(made.kinds)
		var puppets = [_puppet(made, root, first_seed), _puppet(made, root, first_seed)]
		same(puppets[1].player.bake_from(puppets[1].get_node("Tree")), PackedStringArray())
		var pair = TreePair.new(puppets[0].get_node("Tree"), puppets[1].player, first_seed)
		same(_types_of(pair.player), _types_of(pair.tree), "seed %d" % first_seed)
		for tick in TICKS:
			pair.steer()
			for puppet in puppets:
				puppet.count = tick / 7
			pair.step()
			var difference = _first_difference(pair, puppets)
			if not check(difference == "", "seed %d, tick %d: %s" % [first_seed, tick, difference]):
				break
		for puppet in puppets:
			puppet.free()
	check(seeds or kinds.size() == RandomTree.ROOT_KINDS.size() + RandomTree.INNER_KINDS.size() + 1, str(kinds))


func _puppet(made, root, first_seed):
	var puppet = Make.puppet(self, made.animations)
	var tree = Make.tree(puppet, root)
	tree.root_motion_track = "Prop" if first_seed % 3 != 0 else ""
	tree.root_motion_local = first_seed % 3 == 2
	puppet.flag = made.has_timelines
	return puppet


func _types_of(node):
	return TreePair.parameters_of(node).map(func(property): return [property.name, property.type])


func _first_difference(pair, puppets):
	var state = pair.first_difference()
	if state:
		return state
	var gaps = {
		"bones": Make.skeleton_gap(puppets[0], puppets[1]) / 0.005,
		"number": distance(puppets[0].number, puppets[1].number) / 0.002,
		"node": distance(puppets[0].get_node("Prop").transform, puppets[1].get_node("Prop").transform) / 0.003,
	}
	for getter in ["position", "rotation", "position_accumulator", "rotation_accumulator"]:
		var method = "get_root_motion_" + getter
		gaps[method] = distance(pair.tree.call(method), pair.player.call(method)) / 0.001
	for what in gaps:
		if gaps[what] > 1:
			return "%s is %.1f times too far off" % [what, gaps[what]]
	var calls = puppets.map(func(puppet): return puppet.take_calls())
	for made in calls:
		made.sort()
	return "" if calls[0] == calls[1] or puppets[0].flag else "it called %s, and not %s" % [calls[1], calls[0]]
