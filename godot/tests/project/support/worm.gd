extends RefCounted
## A scene with all that a crowd bakes: a skinned, textured, normal-mapped tube on three bones, with
## a blend shape; a box on the last bone; and a ball that a node's own tracks move.

const RINGS = 13
const SIDES = 12


static func make(moves_blend_shape = false):
	var root = Node3D.new()
	root.name = "Worm"
	var skeleton = _add(root, Skeleton3D.new(), "Skeleton")
	skeleton.transform = Transform3D(Basis(Vector3.UP, 0.3).scaled(Vector3.ONE * 0.5), Vector3(0, 0.1, 0))
	for bone in 3:
		skeleton.add_bone("bone%d" % bone)
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis(), Vector3(0, mini(bone, 1), 0)))
	skeleton.reset_bone_poses()
	var body = _add(skeleton, MeshInstance3D.new(), "Body")
	# Compatibility's own skinning lights a normal map as the other renderers do only with one
	# handedness, and while a blend shape has most of the weight.
	var is_compatibility = RenderingServer.get_rendering_device() == null
	body.mesh = _tube(-1 if moves_blend_shape or is_compatibility else 1)
	body.set_blend_shape_value(0, 0.75)
	body.skeleton = ^".."

	var head = _add(skeleton, BoneAttachment3D.new(), "Head")
	head.bone_name = "bone2"
	var hat = _add(head, MeshInstance3D.new(), "Hat")
	hat.mesh = BoxMesh.new()
	hat.position.y = 1.3
	hat.scale = Vector3(0.9, 0.4, 0.6)
	hat.material_override = _glowing()
	var ball = _add(root, MeshInstance3D.new(), "Ball")
	ball.mesh = PrismMesh.new()
	ball.scale = Vector3.ONE * 0.4
	ball.position = Vector3(0.7, 0.3, 0)
	ball.material_override = _striped()
	_add(root, MeshInstance3D.new(), "Hidden").mesh = SphereMesh.new()
	root.get_node("Hidden").visible = false

	var player = _add(root, AnimationPlayer.new(), "AnimationPlayer")
	player.add_animation_library("", _animations(moves_blend_shape))
	return root


static func _add(parent, node, node_name):
	node.name = node_name
	parent.add_child(node)
	node.owner = parent.owner if parent.owner else parent
	return node


static func _tube(handedness):
	var tool = SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for ring in RINGS:
		var height = 3.0 * ring / (RINGS - 1)
		var along = clampf(height - 0.5, 0, 1.999)
		for side in SIDES + 1:
			var out = Vector3.BACK.rotated(Vector3.UP, TAU * side / SIDES)
			tool.set_normal(out)
			tool.set_uv(Vector2(float(side) / SIDES, height / 3 * handedness))
			tool.set_color(Color(1, 0.5 + height / 6, 1))
			tool.set_bones([int(along), int(along) + 1, 0, 0])
			tool.set_weights([1 - fmod(along, 1), fmod(along, 1), 0, 0])
			tool.add_vertex(out * 0.4 + Vector3.UP * height)
			if ring > 0 and side > 0:
				for back in [0, SIDES + 2, 1, 0, SIDES + 1, SIDES + 2]:
					tool.add_index(ring * (SIDES + 1) + side - back)
	tool.generate_tangents()
	var arrays = tool.commit_to_arrays()
	var shape = []
	shape.resize(Mesh.ARRAY_MAX)
	shape[Mesh.ARRAY_NORMAL] = arrays[Mesh.ARRAY_NORMAL]
	shape[Mesh.ARRAY_TANGENT] = arrays[Mesh.ARRAY_TANGENT]
	shape[Mesh.ARRAY_VERTEX] = arrays[Mesh.ARRAY_VERTEX] * Transform3D().scaled(Vector3(2, 1, 2))
	var mesh = ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape("fat")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [shape])
	mesh.surface_set_material(0, _bumpy())
	return mesh


static func _chequers(first, second):
	var image = Image.create(4, 4, false, Image.FORMAT_RGB8)
	for y in 4:
		for x in 4:
			image.set_pixel(x, y, first if (x + y) % 2 == 0 else second)
	return ImageTexture.create_from_image(image)


static func _bumpy():
	var material = StandardMaterial3D.new()
	material.albedo_texture = _chequers(Color.ORANGE, Color.WHEAT)
	material.vertex_color_use_as_albedo = true
	material.normal_enabled = true
	material.normal_texture = _chequers(Color(0.75, 0.7, 1), Color(0.3, 0.25, 1))
	material.roughness = 0.7
	material.uv1_scale = Vector3(2, 1, 1)
	return material


static func _glowing():
	var material = StandardMaterial3D.new()
	material.albedo_color = Color.STEEL_BLUE
	material.metallic = 0.3
	material.emission_enabled = true
	material.emission = Color(0.1, 0.3, 0.1)
	return material


## Its shader knows nothing of crowds.
static func _striped():
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = """shader_type spatial;
uniform vec3 paint : source_color;
// void vertex() { is only a comment here.
void vertex() { UV *= 3.0; }
void fragment() { ALBEDO = paint * (0.5 + 0.5 * step(0.5, fract(UV.y))); }
"""
	material.set_shader_parameter("paint", Color.CRIMSON)
	return material


static func _track(animation, type, path, keys):
	var track = animation.add_track(type)
	animation.track_set_path(track, path)
	for time in keys:
		animation.track_insert_key(track, time, keys[time])


static func _bend(animation, bone, angles):
	var keys = {}
	for time in angles:
		keys[time] = Quaternion(Vector3.BACK, angles[time])
	_track(animation, Animation.TYPE_ROTATION_3D, "Skeleton:bone%d" % bone, keys)


## Each lasts a second. Only "sway" loops.
static func _animations(moves_blend_shape):
	var sway = Animation.new()
	sway.loop_mode = Animation.LOOP_LINEAR
	_bend(sway, 1, {0.0: -0.6, 0.5: 0.7, 1.0: -0.6})
	_bend(sway, 2, {0.0: 0.4, 0.3: -0.8, 1.0: 0.4})
	_track(sway, Animation.TYPE_POSITION_3D, "Ball", {0.0: Vector3(0.7, 0.3, 0), 0.5: Vector3(0.9, 1, 0)})
	_track(sway, Animation.TYPE_VALUE, "Ball:rotation", {0.0: Vector3.ZERO, 0.5: Vector3(0, 1, 2)})
	_track(sway, Animation.TYPE_METHOD, ".", {0.25: {"method": &"set_meta", "args": [&"step", 7]}})
	if moves_blend_shape:
		_track(sway, Animation.TYPE_BLEND_SHAPE, "Skeleton/Body:fat", {0.0: 0.0, 0.5: 1.0})
	var library = AnimationLibrary.new()
	library.add_animation("sway", sway)
	for lean in [["left", 1.3], ["right", -1.3]]:
		var animation = Animation.new()
		_bend(animation, 0, {0.0: lean[1] * 0.9, 1.0: lean[1]})
		library.add_animation(lean[0], animation)
	return library


## A crowd of it that advances only by hand.
static func crowd(parent, mode = TactusCrowd3D.BAKE_MODE_BONE, moves_blend_shape = false):
	var made = TactusCrowd3D.new()
	made.name = "Crowd"
	made.auto_advance = false
	made.bake_mode = mode
	made.bake_tolerance = 5
	var scene = make(moves_blend_shape)
	made.bake_from(scene)
	scene.free()
	parent.add_child(made)
	return made
