extends Node3D
## A small humanoid that runs, with both players. No two of its bones share their axes.

const Make = preload("res://support/make.gd")

## Each bone's parent, and its place in the model's space.
const BONES = {
	"hips": ["", Vector3(0, 0.95, 0)],
	"spine": ["hips", Vector3(0, 1.1, 0.01)],
	"chest": ["spine", Vector3(0, 1.3, 0)],
	"head": ["chest", Vector3(0, 1.6, 0.02)],
	"arm": ["chest", Vector3(-0.2, 1.45, 0)],
	"elbow": ["arm", Vector3(-0.48, 1.42, -0.05)],
	"hand": ["elbow", Vector3(-0.74, 1.44, 0.03)],
	"thigh": ["hips", Vector3(0.1, 0.9, 0)],
	"knee": ["thigh", Vector3(0.11, 0.5, 0.06)],
	"foot": ["knee", Vector3(0.1, 0.08, 0)],
	"tail0": ["hips", Vector3(0, 0.95, -0.15)],
	"tail1": ["tail0", Vector3(0.02, 0.9, -0.35)],
	"tail2": ["tail1", Vector3(0, 0.95, -0.55)],
	"tail3": ["tail2", Vector3(0.03, 1.05, -0.7)],
}

var skeleton = Skeleton3D.new()
var stock
var player
var target = _add_marker("Target", Vector3(-0.4, 1.3, 0.4))
var pole = _add_marker("Pole", Vector3(-0.6, 0.6, -1))


func _init(parent, own_player = Make.manual_player()):
	name = "Archer"
	player = own_player
	player.name = "Player"
	_build_skeleton()
	stock = Make.stock_player({"run": _run()})
	for part in [skeleton, stock, player]:
		add_child(part)
	parent.add_child(self, true)


## An axis in a bone's space that is square to the bone.
static func hinge_of(bone, child):
	return (_rest_in_model(bone).affine_inverse() * BONES[child][1]).cross(Vector3.UP).normalized()


static func _rest_in_model(bone):
	if bone == "":
		return Transform3D()
	return Transform3D(Basis.from_euler(Vector3(0.03, -0.04, 0.05) * BONES.keys().find(bone)), BONES[bone][1])


func add_modifier(modifier, title, settings):
	modifier.name = title
	skeleton.add_child(modifier)
	for setting in settings:
		modifier.set(setting, settings[setting])
	return modifier


func add_look(settings = {}):
	var usual = {"bone_name": "chest", "target_node": ^"../../Target"}
	return add_modifier(LookAtModifier3D.new(), "Look", usual.merged(settings, true))


func add_arm_ik(settings = {}):
	var usual = {
		"setting_count": 1,
		"settings/0/root_bone_name": "arm",
		"settings/0/middle_bone_name": "elbow",
		"settings/0/end_bone_name": "hand",
		"settings/0/target_node": ^"../../Target",
		"settings/0/pole_node": ^"../../Pole",
	}
	return add_modifier(TwoBoneIK3D.new(), "Reach", usual.merged(settings, true))


func add_tail_ik(solver, settings = {}):
	var usual = {
		"deterministic": true,
		"angular_delta_limit": 0.6,
		"setting_count": 1,
		"settings/0/root_bone_name": "tail0",
		"settings/0/end_bone_name": "tail3",
		"settings/0/target_node": ^"../../Pole",
	}
	return add_modifier(solver, "Tail", usual.merged(settings, true))


func add_attachment(bone):
	var attachment = BoneAttachment3D.new()
	attachment.name = "On " + bone
	skeleton.add_child(attachment)
	attachment.bone_name = bone
	return attachment


func add_spheres(bones, radius = 0.06, offset = Vector3.ZERO):
	var shapes = player.hit_shapes.duplicate()
	for bone in bones:
		var shape = TactusHitShape.new()
		shape.bone = bone
		shape.radius = radius
		shape.position = offset
		shapes.append(shape)
	player.hit_shapes = shapes


## Returns what could not be baked.
func bake_and_run():
	var problems = player.bake_from(stock)
	player.play("run")
	player.advance(0)
	return problems


## In the world, once the engine has run whatever modifiers it will.
func drawn_bones():
	var drawn = {}
	var note = func():
		for bone in BONES:
			drawn[bone] = skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone))
	skeleton.skeleton_updated.connect(note)
	skeleton.set_bone_pose_position(0, skeleton.get_bone_pose_position(0))
	skeleton.advance(0.0)
	skeleton.notification(Skeleton3D.NOTIFICATION_UPDATE_SKELETON)
	skeleton.skeleton_updated.disconnect(note)
	return drawn


func _add_marker(title, place):
	var marker = Node3D.new()
	marker.name = title
	marker.position = place
	add_child(marker)
	return marker


func _build_skeleton():
	skeleton.name = "Skeleton"
	for title in BONES:
		var bone = skeleton.add_bone(title)
		var parent = BONES[title][0]
		skeleton.set_bone_parent(bone, skeleton.find_bone(parent))
		skeleton.set_bone_rest(bone, _rest_in_model(parent).affine_inverse() * _rest_in_model(title))
	skeleton.reset_bone_poses()


func _run():
	var run = Make.animation(40, Animation.LOOP_LINEAR)
	var bounce = {0: Vector3(0, 0.95, 0), 20: Vector3(0.03, 1.02, 0)}
	Make.track(run, "Skeleton:hips", bounce, Animation.TYPE_POSITION_3D)
	for title in ["hips", "spine", "arm", "elbow", "thigh", "knee", "tail1"]:
		var rest = skeleton.get_bone_rest(skeleton.find_bone(title)).basis.get_rotation_quaternion()
		var swing = Quaternion(Vector3(1, 0.6, 0.2).normalized(), 0.25)
		var keys = {0: rest * swing, 20: rest * swing.inverse()}
		Make.track(run, "Skeleton:" + title, keys, Animation.TYPE_ROTATION_3D)
	return run
