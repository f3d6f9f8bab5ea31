extends "res://support/suite.gd"
## Fit Shapes. The oracle is a grid of rays against the mesh's own triangles, skinned here for a pose.

const ShapeFitter = preload("res://addons/tactus/editor/shapes/shape_fitter.gd")
const GRID = 40


func test_the_shapes_cover_the_sample_character_as_it_runs():
	var folder = ProjectSettings.globalize_path("user://")
	same(OS.execute(OS.get_environment("TACTUS_PROGRAMS").path_join("tactus-sample"), [folder]), 0)
	var player = _fitted(folder.path_join("mannequin.glb"), "Run")
	var again = ShapeFitter.fit(player)
	same(again.map(func(shape): return shape.position), player.hit_shapes.map(func(shape): return shape.position))
	check(again.any(func(shape): return shape.bone == &"thigh.l" and shape.kind == TactusHitShape.KIND_CAPSULE))


func test_a_cube_gets_a_box_and_a_ball_a_sphere():
	var cube = BoxMesh.new()
	cube.size = Vector3(0.2, 0.6, 0.4)
	var box = _fit_one(cube)
	same(box.kind, TactusHitShape.KIND_BOX)
	near(box.size, cube.size, 0.01)
	var ball = _fit_one(SphereMesh.new())
	same(ball.kind, TactusHitShape.KIND_SPHERE)
	near(ball.radius, 0.5, 0.03)


func test_real_models_are_covered():
	if not OS.has_environment("TACTUS_TEST_DATA"):
		return skip("TACTUS_TEST_DATA is not set")
	for model in [["Fox.glb", "Run"], ["Knight.glb", "Running_A"]]:
		_fitted(OS.get_environment("TACTUS_TEST_DATA").path_join("gltf/" + model[0]), model[1])


func _fit_one(primitive):
	var puppet = baked_puppet({"nod": _nod()})
	var arrays = primitive.get_mesh_arrays()
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for vertex in arrays[Mesh.ARRAY_VERTEX]:
		arrays[Mesh.ARRAY_BONES].append_array([0, 0, 0, 0])
		arrays[Mesh.ARRAY_WEIGHTS].append_array([1, 0, 0, 0])
	same(ShapeFitter.fit(puppet.player).size(), 0)
	var body = MeshInstance3D.new()
	body.mesh = ArrayMesh.new()
	body.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	body.skeleton = ^".."
	puppet.get_node("Skeleton").add_child(body)
	var shapes = ShapeFitter.fit(puppet.player)
	same(shapes.size(), 1)
	return shapes[0]


func _nod():
	var animation = Make.animation(10)
	Make.track(animation, "Skeleton:chest", {0: Quaternion.IDENTITY}, Animation.TYPE_ROTATION_3D)
	return animation


func _fitted(file, animation):
	var scene = Make.gltf_scene(self, file)
	var player = Make.manual_player()
	scene.add_child(player)
	player.bake_from(scene.get_node("AnimationPlayer"))
	player.hit_shapes = ShapeFitter.fit(player)
	player.play(animation)
	player.advance(10)
	var skeleton = scene.find_children("", "Skeleton3D", true, false)[0]
	player.place_hit_shapes(Transform3D.IDENTITY)
	var counts = _count_hits(player, _posed_faces(skeleton))
	var covered = float(counts.both) / counts.mesh
	var spare = 1 - float(counts.both) / counts.shapes
	printerr("%s: %d shapes take %.0f%% of the mesh's hits, and %.0f%% of theirs miss it" % [
		file.get_file(), player.hit_shapes.size(), 100 * covered, 100 * spare])
	check(covered > 0.9 and spare < 0.2 and player.hit_shapes.size() <= 24, file)
	return player


func _posed_faces(skeleton):
	var faces = PackedVector3Array()
	for body in skeleton.find_children("", "MeshInstance3D", false, false).filter(func(found): return found.skin):
		var matrices = range(body.skin.get_bind_count()).map(func(bind):
			var bone = body.skin.get_bind_bone(bind)
			return skeleton.get_bone_global_pose(bone) * body.skin.get_bind_pose(bind))
		for surface in body.mesh.get_surface_count():
			var arrays = body.mesh.surface_get_arrays(surface)
			var vertices = arrays[Mesh.ARRAY_VERTEX]
			for vertex in arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(vertices.size()):
				var posed = Vector3.ZERO
				for slot in range(4 * vertex, 4 * vertex + 4):
					posed += matrices[arrays[Mesh.ARRAY_BONES][slot]] * vertices[vertex] * arrays[Mesh.ARRAY_WEIGHTS][slot]
				faces.append(posed)
	return faces


## From the front and from the side.
func _count_hits(player, faces):
	var mesh = TriangleMesh.new()
	mesh.create_from_faces(faces)
	var bounds = AABB(faces[0], Vector3.ZERO)
	for point in faces:
		bounds = bounds.expand(point)
	bounds = bounds.grow(bounds.get_longest_axis_size() / 10)
	var counts = {"mesh": 0, "shapes": 0, "both": 0}
	for direction in [Vector3.BACK, Vector3.RIGHT]:
		for cell in GRID * GRID:
			var across = (Vector3.BACK + Vector3.RIGHT - direction) * (cell % GRID) + Vector3.UP * floor(cell / float(GRID))
			var origin = bounds.position + bounds.size * across / GRID
			var hits_mesh = not mesh.intersect_ray(origin, direction).is_empty()
			var hits_shapes = not player.raycast(origin, direction).is_empty()
			counts.mesh += int(hits_mesh)
			counts.shapes += int(hits_shapes)
			counts.both += int(hits_mesh and hits_shapes)
	return counts
