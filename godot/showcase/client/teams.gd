extends Node3D
## Paints each fighter in its color, and throws sparks where this client sees its own fighter hit.

const COLORS: PackedColorArray = [Color("2f9bff"), Color("ff7a33")]
const TRIM_SURFACE := 2
const LAMP_SURFACE := 3

var _sparks := CPUParticles3D.new()


func _init(fighters: Array[Fighter]) -> void:
	for side: int in fighters.size():
		_own_material(fighters[side].get_node(^"Model/Skeleton3D/Body"), TRIM_SURFACE).albedo_color = COLORS[side]
		var blade := _own_material(fighters[side].get_node(^"Sword/Model/Skeleton3D/Body"), LAMP_SURFACE)
		blade.emission = COLORS[side].lightened(0.5)
		fighters[side].struck.connect(_throw_sparks)
	var look := StandardMaterial3D.new()
	look.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	look.albedo_color = Color("ffe680")
	var spark := BoxMesh.new()
	spark.size = Vector3(0.012, 0.14, 0.012)
	spark.material = look
	_sparks.mesh = spark
	_sparks.emitting = false
	_sparks.one_shot = true
	_sparks.explosiveness = 1
	_sparks.amount = 40
	_sparks.lifetime = 0.3
	_sparks.spread = 180
	_sparks.initial_velocity_min = 3
	_sparks.initial_velocity_max = 8
	_sparks.particle_flag_align_y = true
	_sparks.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_sparks.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(_sparks)


func _throw_sparks(_target: Fighter, point: Vector3) -> void:
	_sparks.position = point
	_sparks.restart()


static func _own_material(mesh: MeshInstance3D, surface: int) -> BaseMaterial3D:
	var material: BaseMaterial3D = mesh.get_active_material(surface).duplicate()
	mesh.set_surface_override_material(surface, material)
	return material
