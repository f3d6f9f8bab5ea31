extends "res://support/suite.gd"
## Packs from the command line, on the engine's own import of the same file.

const RandomGltf = preload("res://support/random_gltf.gd")

var seeds = int(OS.get_environment("TACTUS_SEEDS")) if OS.has_environment("TACTUS_SEEDS") else 25


func test_repeated_and_missing_names_bind_as_the_engine_names_them():
	for number in seeds:
		var scenes = _import_twice(_random_file(number))
		_compare_at(30, "go", scenes, "seed %d" % number)

		# Binding again finds nodes that have left their rests.
		scenes[1].get_node("Player").clear_caches()
		_compare_at(15, "go", scenes, "seed %d, again" % number)
		for scene in scenes:
			scene.free()


func test_hit_shapes_take_the_engines_bone_names_and_the_skeletons_place():
	for number in 5:
		var scene = _import_twice(_random_file(number))[1]
		var player = scene.get_node("Player")
		var skeletons = scene.find_children("", "Skeleton3D", true, false)
		var skeleton = skeletons[0]
		var shape = TactusHitShape.new()
		player.hit_shapes = [shape]
		player.play("go")
		player.advance(20)
		for bone in skeleton.get_bone_count():
			shape.bone = skeleton.get_bone_name(bone)
			if skeletons[1].find_bone(shape.bone) >= 0:
				continue
			check(player.place_hit_shapes(skeleton.global_transform))
			var drawn = skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin
			near(player.get_placed_hit_shapes()[0].position, drawn, 0.002, "seed %d, %s" % [number, shape.bone])


func test_a_node_that_has_gone_is_named_and_its_namesakes_keep_their_tracks():
	var nodes = [{"name": "car", "children": [1, 2, 3]}]
	var channels = []
	for wheel in 3:
		nodes.append({"name": "wheel", "translation": [wheel, 0, 0]})
		channels.append({"sampler": 0, "target": {"node": wheel + 1, "path": "scale"}})
	var bytes = PackedFloat32Array([0, 1, 1, 1, 1, 3, 3, 3]).to_byte_array()
	var file = ProjectSettings.globalize_path("user://car.gltf")
	FileAccess.open(file, FileAccess.WRITE).store_string(JSON.stringify({
		"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": nodes,
		"buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64," + Marshalls.raw_to_base64(bytes)}],
		"bufferViews": [{"buffer": 0, "byteLength": 32}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
			{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
		],
		"animations": [{"name": "go", "samplers": [{"input": 0, "output": 1}], "channels": channels}],
	}))
	var scene = _import_twice(file)[1]
	scene.get_node("car/wheel2").free()
	expect_error('track "wheel_2": no bone or 3D node')
	scene.get_node("Player").play("go")
	scene.get_node("Player").advance(30)
	near(scene.get_node("car/wheel3").scale, Vector3.ONE * 2, 0.001)


func test_real_models_bind():
	if not OS.has_environment("TACTUS_TEST_DATA"):
		return skip("TACTUS_TEST_DATA is not set")
	for file in ["Fox.glb", "Knight.glb", "AnimatedMorphCube.gltf"]:
		var scenes = _import_twice(OS.get_environment("TACTUS_TEST_DATA").path_join("gltf/" + file))
		_compare_at(20, scenes[1].get_node("Player").get_animation_list()[0], scenes, file, 0.01)


func _random_file(number):
	var file = ProjectSettings.globalize_path("user://random.gltf")
	RandomGltf.new(number).write(file)
	return file


## The second has a TactusPlayer.
func _import_twice(file):
	var pack = ProjectSettings.globalize_path("user://imported.tactus")
	var output = []
	var program = OS.get_environment("TACTUS_PROGRAMS").path_join("tactus")
	same(OS.execute(program, ["bake", file, "-o", pack], output, true), 0, str(output))
	var scenes = [Make.gltf_scene(self, file), Make.gltf_scene(self, file)]
	var player = Make.manual_player()
	scenes[1].add_child(player)
	player.add_animation_library("", ResourceLoader.load(pack, "", ResourceLoader.CACHE_MODE_IGNORE))
	return scenes


func _compare_at(ticks, animation, scenes, context, tolerance = 0.005):
	var stock = scenes[0].get_node("AnimationPlayer")
	stock.play(animation if stock.has_animation(animation) else stock.get_animation_list()[0])
	stock.advance(0)
	stock.advance(Make.seconds(ticks))
	scenes[1].get_node("Player").play(animation)
	scenes[1].get_node("Player").advance(ticks)
	var theirs = _values_in(scenes[0])
	var ours = _values_in(scenes[1])
	for path in theirs:
		var size = maxf(1, theirs[path].origin.length()) if theirs[path] is Transform3D else 1.0
		near(ours[path], theirs[path], tolerance * size, "%s, %s" % [context, path])


func _values_in(scene):
	var values = {}
	var nodes = scene.find_children("", "Node3D", true, false)
	for index in nodes.size():
		var node = nodes[index]
		var path = "node %d" % index
		if node is not BoneAttachment3D:
			values[path] = node.transform
		for bone in node.get_bone_count() if node is Skeleton3D else 0:
			values["%s, bone %s" % [path, node.get_bone_name(bone)]] = node.get_bone_pose(bone)
		for shape in node.get_blend_shape_count() if node is MeshInstance3D else 0:
			values["%s, shape %d" % [path, shape]] = node.get_blend_shape_value(shape)
	return values
