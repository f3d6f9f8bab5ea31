extends Marker3D
## A target for a leg's IK or a foot's LookAtModifier3D. It goes where the animation has a point of the
## foot on level ground, and then up or down by the height of the real ground there.

## How far above or below the body the ground may be.
const REACH := 0.4

@export var body: CharacterBody3D
@export var skeleton: Skeleton3D

## The clips move this bone with the foot. The foot's own bone will not do, as the IK has moved it.
@export var bone: String
@export var offset: Vector3


func _physics_process(_delta: float) -> void:
	# The owner sends the targets to every other peer.
	if not is_multiplayer_authority():
		return
	var point := skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone)) * offset
	var level := Vector3(point.x, body.global_position.y, point.z)
	var ray := PhysicsRayQueryParameters3D.create(
		level + Vector3.UP * REACH, level + Vector3.DOWN * REACH, body.collision_mask
	)
	var ground: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).get("position", level)
	global_position = point + (ground - level)
