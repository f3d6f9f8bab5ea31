extends "res://support/suite.gd"
## What a TactusCrowd3D draws. It needs a screen, and leaves its pictures in .godot/.

const Worm = preload("res://support/worm.gd")
const MODES = [TactusCrowd3D.BAKE_MODE_VERTEX, TactusCrowd3D.BAKE_MODE_BONE]
const SIZE = Vector2i(192, 160)
const ROWS = 6
const MEMBERS = 7

var stage = SubViewport.new()
var camera = Camera3D.new()
var sun = DirectionalLight3D.new()


func _ready():
	stage.size = SIZE
	stage.own_world_3d = true
	stage.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	stage.mesh_lod_threshold = 0
	add_child(stage)
	stage.add_child(camera)
	stage.add_child(sun)
	camera.position = Vector3(0, 0.9, 2)
	sun.rotation = Vector3(-0.6, 0.5, 0)


func test_the_shader_agrees_with_the_reference():
	stage.size = Vector2i(96 * MEMBERS, ROWS)
	for mode in MODES:
		var crowd = _reading_crowd(mode)
		var members = _add_every_kind(crowd)
		_draw()
		_replace_meshes_with_quads(crowd)
		# Some steps pass a fade's end, a clip's end, and the wrap of the shader's clock.
		for ticks in [0, 3, 9, 55, 2000000, 2194200, 70, 60 * 86400 * 30]:
			crowd.advance(ticks)
			crowd.tick_fraction = ticks * 7919 % ONE
			var picture = _draw()
			for member in members:
				_compare_with_reference(crowd, member, picture)
		crowd.free()


func test_the_shader_finds_extra_frames_as_the_reference_does():
	stage.size = Vector2i(96 * MEMBERS, ROWS)
	var scene = Worm.make()
	var sway = scene.get_node("AnimationPlayer").get_animation("sway")
	sway.track_set_interpolation_type(0, Animation.INTERPOLATION_NEAREST)
	sway.track_insert_key(1, 0.31, Quaternion(Vector3.BACK, 2))
	for mode in MODES:
		var crowd = _reading_crowd(mode)
		same(crowd.bake_from(scene), PackedStringArray())
		check(crowd.get_bake_report().error_mm <= 5)
		var member = crowd.add_member(Transform3D(), "sway")
		_draw()
		_replace_meshes_with_quads(crowd)
		for time in [18.1, 18.3, 18.55, 29.99, 30.0]:
			crowd.advance(int(time) - crowd.get_tick())
			crowd.tick_fraction = int(fmod(time, 1) * ONE)
			same(crowd._get_shader_frames(member)[0] > 4096 * 61, time < 30)
			_compare_with_reference(crowd, member, _draw())
		crowd.free()
	scene.free()


func test_the_shader_is_right_past_frame_65535():
	stage.size = Vector2i(96 * MEMBERS, ROWS)
	var scene = Worm.make()
	scene.get_node("Skeleton").hide()
	var player = scene.get_node("AnimationPlayer")
	player.get_animation("sway").length = 70
	var crowd = _reading_crowd(TactusCrowd3D.BAKE_MODE_BONE)
	crowd.bake_frame_rate = 1000
	crowd.bake_from(scene)
	scene.free()
	var member = crowd.add_member(Transform3D(), "sway")
	_draw()
	_replace_meshes_with_quads(crowd)
	crowd.advance(4111)
	check(crowd._get_shader_frames(member)[0] > 4096 * 68000)
	_compare_with_reference(crowd, member, _draw())


func test_a_member_looks_like_the_scene_that_it_was_baked_from():
	var place = Transform3D(Basis(Vector3.UP, -0.4).scaled(Vector3.ONE * 1.1), Vector3(-0.1, 0, 0))
	for mode in MODES:
		var moves_blend_shape = mode == TactusCrowd3D.BAKE_MODE_VERTEX
		var crowd = Worm.crowd(stage, mode, moves_blend_shape)
		await _compare_pictures(crowd, Worm.make(moves_blend_shape), "sway", place, "worm%d" % mode)


func test_a_mirrored_member_looks_like_the_mirrored_scene():
	var place = Transform3D(Basis(Vector3.UP, 0.6).scaled(Vector3(-1, 1, 1)), Vector3.ZERO)
	await _compare_pictures(Worm.crowd(stage), Worm.make(), "sway", place, "mirrored")


func test_a_second_viewport_sees_members_that_the_camera_does_not():
	var crowd = Worm.crowd(stage)
	crowd.add_member(Transform3D(Basis(), Vector3.BACK * 90), "sway")
	_draw()
	same(crowd.get_statistics().visible, 0)
	var mirror = SubViewport.new()
	mirror.size = Vector2i(8, 8)
	mirror.add_child(Camera3D.new())
	stage.add_child(mirror)
	_draw()
	same(crowd.get_statistics().visible, 1)


func test_real_models_look_like_their_scenes():
	if not OS.has_environment("TACTUS_TEST_DATA"):
		skip("TACTUS_TEST_DATA is not set")
		return
	var models = {"Knight": ["Running_A", 0.7, "bone"], "Fox": ["Run", 0.016, "vertex"]}
	for model in models:
		var file = OS.get_environment("TACTUS_TEST_DATA").path_join("gltf/%s.glb" % model)
		var place = Transform3D(Basis(Vector3.UP, 0.9).scaled(Vector3.ONE * models[model][1]))
		# Fox has no normals. The engine then gives it one for all, and a crowd one for each face.
		stage.debug_draw = Viewport.DEBUG_DRAW_UNSHADED if model == "Fox" else Viewport.DEBUG_DRAW_DISABLED
		var pack = ProjectSettings.globalize_path("res://.godot/%s.tactus" % model)
		var program = OS.get_environment("TACTUS_PROGRAMS").path_join("tactus")
		same(OS.execute(program, ["bake", file, "-o", pack, "--crowd", models[model][2]]), 0)
		var crowd = TactusCrowd3D.new()
		crowd.auto_advance = false
		stage.add_child(crowd)
		crowd.library = load(pack)
		await _compare_pictures(crowd, _import(file, models[model][0]), models[model][0], place, model)

		crowd = Worm.crowd(stage)
		crowd.bake_tolerance = 10
		var scene = _import(file, models[model][0])
		same(crowd.bake_from(scene), PackedStringArray())
		await _compare_pictures(crowd, scene, models[model][0], place, model + "_from_scene")


func test_culling_changes_no_pixel_and_keeps_shadows():
	var ground = MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.scale = Vector3.ONE * 30
	stage.add_child(ground)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 20
	sun.rotation = Vector3(-0.4, 1.2, 0)
	var crowd = Worm.crowd(stage)
	crowd.transform = Transform3D(Basis(Vector3.UP, 0.5).scaled(Vector3(0.8, 0.7, 0.9)), Vector3(1, 0, 2))
	crowd.detail_distance = 2
	crowd.shadow_reach = 4
	for index in 100:
		var member = crowd.add_member(Transform3D(Basis(), 3 * Vector3(index % 10 - 5, 0, index / 10 - 5)))
		crowd.play(member, ["sway", "left", "right"][index % 3], 0, ONE, index * 600)
		crowd.set_member_color(member, Color.from_hsv(index / 10.0, 0.5, 1))
	# Mobile has no shadows in its first frame.
	_draw()
	for turn in [0.0, 2.2]:
		camera.transform = Transform3D(Basis.from_euler(Vector3(-0.5, turn, 0)), Vector3(0, 3, 0))
		crowd.culling = false
		var whole = _draw()
		same(crowd.get_statistics().visible, 100)
		crowd.culling = true
		same(_differing(_draw("culled"), whole), 0)
		var figures = crowd.get_statistics()
		check(figures.shadow_only > 0 and figures.visible + figures.shadow_only < 80, str(figures))
		check(figures.draw_calls in [6, 9, 12, 15], str(figures))
		var drawn = stage.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		# Compatibility counts the shadow pass here too. The ground is one more in each pass.
		var batches = crowd.find_children("", "MultiMeshInstance3D", true, false)
		var for_shadows = 3 * batches.filter(func(batch): return batch.visible).size()
		check(drawn <= figures.draw_calls + for_shadows + 2, "%d and %s" % [drawn, figures])
	var with_casters = _draw()
	crowd.shadow_reach = 0
	check(_differing(_draw(), with_casters) > 20)


func test_a_still_view_uploads_nothing_but_the_clock():
	var crowd = Worm.crowd(stage)
	var places = PackedVector3Array()
	for index in 2000:
		places.append(Vector3(0, 0, 10 * index))
	var members = crowd.add_members(places, "sway")
	var before = _draw()
	crowd.advance(20)
	check(_differing(_draw(), before) > 500)
	same(crowd.get_statistics().bytes_uploaded, 0)
	before = _draw()
	crowd.set_member_color(members[0], Color.GREEN)
	check(_differing(_draw(), before) > 500)
	same(crowd.get_statistics().bytes_uploaded, 16384)


func test_physics_interpolation_does_not_hide_new_members():
	var empty = _draw()
	get_tree().physics_interpolation = true
	var crowd = Worm.crowd(stage)
	crowd.add_member(Transform3D(), "sway")
	check(_differing(_draw(), empty) > 1000)
	get_tree().physics_interpolation = false


func _draw(title = ""):
	stage.propagate_call("force_update_transform")
	RenderingServer.force_draw(false)
	var picture = stage.get_texture().get_image()
	if title:
		picture.save_png("res://.godot/%s.png" % title)
	return picture


func _differing(first, second):
	var count = 0
	for y in SIZE.y:
		for x in SIZE.x:
			count += int(distance(first.get_pixel(x, y), second.get_pixel(x, y)) > 0.06)
	return count


func _import(file, only_animation):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_file(file, state)
	var scene = document.generate_scene(state, 120)
	for material in state.materials:
		var image = material.albedo_texture.get_image()
		image.generate_mipmaps()
		material.albedo_texture = ImageTexture.create_from_image(image)
	var library = scene.get_node("AnimationPlayer").get_animation_library("")
	for animation in library.get_animation_list():
		if animation != only_animation:
			library.remove_animation(animation)
	return scene


## It frees the crowd and the scene.
func _compare_pictures(crowd, scene, animation, place, title):
	var empty = _draw()
	crowd.add_member(place, animation)
	crowd.advance(22)
	var drawn = _draw()
	crowd.free()
	scene.transform = place
	stage.add_child(scene)
	var player = scene.get_node("AnimationPlayer")
	player.play(animation)
	player.seek(22 / 60.0, true)
	player.pause()
	for frame in 2:
		await get_tree().process_frame
	var wanted = _draw()
	scene.free()

	var both = Image.create(2 * SIZE.x, SIZE.y, false, drawn.get_format())
	both.blit_rect(drawn, Rect2i(Vector2i.ZERO, SIZE), Vector2i.ZERO)
	both.blit_rect(wanted, Rect2i(Vector2i.ZERO, SIZE), Vector2i(SIZE.x, 0))
	both.save_png("res://.godot/%s.png" % title)
	var covered = _differing(wanted, empty)
	var wrong = _differing(drawn, wanted)
	check(covered > 1000 and wrong < covered * 0.05, "%s: %d of %d pixels differ" % [title, wrong, covered])


func _reading_crowd(mode):
	var crowd = Worm.crowd(stage, mode)
	var material = ShaderMaterial.new()
	material.shader = load("res://support/read_back.gdshader")
	crowd.materials = [material, material, material]
	crowd.set_shader_parameter("pixels", Vector2(stage.size))
	crowd.culling = false
	crowd.detail_distance = 0
	crowd.max_exact_members = 1
	return crowd


func _add_every_kind(crowd):
	var members = []
	for index in MEMBERS:
		var place = Transform3D(Basis(Vector3.UP, index).scaled(Vector3(1, 2, 1.5)), Vector3(index, 0, -index))
		members.append(crowd.add_member(place, "sway" if index > 0 else ""))
	crowd.play(members[1], "left", 30)
	crowd.play(members[2], "sway", 0, -81234, 999)
	crowd.play(members[3], "right", 0, 45678, 0, Animation.LOOP_PINGPONG)
	crowd.play(members[4], "right", 40)
	crowd.play_once(members[4], "left", 7, 20)
	crowd.play(members[5], "left", 0, -3 * ONE)
	return members


## Each quad has the attributes of one vertex of the first surface.
func _replace_meshes_with_quads(crowd):
	var batch = crowd.get_child(0, true).batches[0]
	var source = batch.multimesh.mesh.surface_get_arrays(0)
	var tool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for channel in 2:
		tool.set_custom_format(channel, SurfaceTool.CUSTOM_RGBA_FLOAT)
	for row in ROWS:
		var vertex = _vertex_of_row(row, source[Mesh.ARRAY_VERTEX].size())
		var four = func(array): return Array(source[array].slice(4 * vertex, 4 * vertex + 4))
		for corner in [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 0), Vector2(1, 1), Vector2(0, 1)]:
			for channel in 2:
				var custom = four.call(Mesh.ARRAY_CUSTOM0 + channel)
				tool.set_custom(channel, Color(custom[0], custom[1], custom[2], custom[3]))
			var tangent = four.call(Mesh.ARRAY_TANGENT)
			tool.set_tangent(Plane(tangent[0], tangent[1], tangent[2], tangent[3]))
			tool.set_normal(source[Mesh.ARRAY_NORMAL][vertex])
			tool.set_uv(corner)
			tool.set_uv2(Vector2(row, 0))
			tool.add_vertex(source[Mesh.ARRAY_VERTEX][vertex])
	tool.set_material(batch.materials[0])
	batch.multimesh.mesh = tool.commit()
	crowd.set_meta("vertices", source[Mesh.ARRAY_VERTEX].size())


func _vertex_of_row(row, count):
	return row * (count - 1) / (ROWS - 1)


func _read_words(picture, first_column, row):
	var words = PackedInt64Array([0, 0, 0])
	for bit in 32:
		var pixel = picture.get_pixel(first_column + bit, row)
		for channel in 3:
			words[channel] |= int(pixel[channel] > 0.5) << bit
	return words


func _compare_with_reference(crowd, member, picture):
	var context = "mode %d, member %d, tick %d" % [crowd.bake_mode, member & 255, crowd.get_tick()]
	var left = 96 * (member & 255)
	var place = crowd.get_member_transform(member)
	var frames = crowd._get_shader_frames(member)
	for row in ROWS:
		same(_read_words(picture, left + 64, row).slice(0, frames.size()), frames, context)
		var reference = crowd._get_shader_vertex(member, 0, _vertex_of_row(row, crowd.get_meta("vertices")))
		var floats = _read_words(picture, left, row).to_byte_array()
		var position = Vector3(floats.decode_float(0), floats.decode_float(8), floats.decode_float(16))
		near(position, place * reference[0], 0.00005, context)
		var pairs = _read_words(picture, left + 32, row)
		var direction = func(shift):
			var steps = Vector3(pairs[0] >> shift & 65535, pairs[1] >> shift & 65535, pairs[2] >> shift & 65535)
			return (steps - Vector3.ONE * 32768) / 32000
		near(direction.call(0), (place.basis.inverse().transposed() * reference[1]).normalized(), 0.002, context)
		near(direction.call(16), (place.basis * reference[2]).normalized(), 0.002, context)
