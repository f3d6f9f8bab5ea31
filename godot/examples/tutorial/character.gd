extends Node3D

const WALK_SPEED := 1.5

var pace := 0.0

@onready var player: TactusPlayer = $TactusPlayer


func _enter_tree() -> void:
	# The node is named after the peer that owns it.
	set_multiplayer_authority(name.to_int())
	position.x = -1 if name == &"1" else 1


func _physics_process(delta: float) -> void:
	if not is_multiplayer_authority():
		return
	var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	pace = move_toward(pace, stick.length(), 4 * delta)
	player.set("parameters/blend_position", pace)

	if stick:
		rotation.y = lerp_angle(rotation.y, atan2(stick.x, stick.y), 10 * delta)
	position += basis.z * pace * WALK_SPEED * delta
	if not multiplayer.is_server():
		place.rpc_id(1, transform)


@rpc("unreliable_ordered")
func place(where: Transform3D) -> void:
	transform = where


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and is_multiplayer_authority():
		var camera := get_viewport().get_camera_3d()
		var towards := camera.project_ray_normal(click.position)
		judge_shot.rpc_id(1, camera.global_position, towards, player.get_view())


@rpc("call_local", "reliable")
func judge_shot(from: Vector3, towards: Vector3, view: PackedInt64Array) -> void:
	var hit := player.cast_ray(from, towards, 100.0, view)
	get_parent().rpc("announce", "Hit on the %s" % hit["bone"] if hit else "Missed")
