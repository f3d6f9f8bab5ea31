@tool
extends MultiMeshInstance3D
## Draws the members at one level of detail. The shader places them, so the instances never change.

const LayeredTexture := preload("layered_texture.gd")

const MESH_FLAGS := (
	Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	| Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
)

## An upright transform, and white. Compatibility multiplies vertex colors by zero without it.
const PLAIN_INSTANCE: PackedFloat32Array = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1]
const LEAST_INSTANCES := 64

## Node.PHYSICS_INTERPOLATION_MODE_OFF, which Godot 4.2 lacks.
const INTERPOLATION_OFF := 2

var members := LayeredTexture.new()

## With their next passes. Each batch has copies of its own, since each has other members.
var materials: Array[ShaderMaterial] = []
var triangles := 0


func set_up(surfaces: Array, level: int, originals: Array[ShaderMaterial]) -> void:
	var mesh := ArrayMesh.new()
	for index: int in surfaces.size():
		var arrays: Array = surfaces[index]["arrays"].duplicate()
		var indices: PackedInt32Array = surfaces[index]["levels"][level]
		arrays[Mesh.ARRAY_INDEX] = indices
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, MESH_FLAGS)
		mesh.surface_set_material(index, _copy(originals[index]))
		@warning_ignore("integer_division")
		triangles += indices.size() / 3
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = mesh
	# From Godot 4.3, this saves the engine from measuring every instance.
	multimesh.set(&"custom_aabb", AABB(Vector3.ZERO, Vector3.ONE))
	# An interpolated MultiMesh shows new instances late, and uploads them all on every frame.
	set(&"physics_interpolation_mode", INTERPOLATION_OFF)
	visible = false


## Returns the bytes that were sent.
func show_members(count: int) -> int:
	var sent := 0
	if count > multimesh.instance_count:
		var buffer := PLAIN_INSTANCE.duplicate()
		while buffer.size() < maxi(count, LEAST_INSTANCES) * PLAIN_INSTANCE.size():
			buffer += buffer
		multimesh.instance_count = nearest_po2(maxi(count, LEAST_INSTANCES))
		multimesh.buffer = buffer
		sent = 4 * buffer.size()
	if multimesh.visible_instance_count != count and count > 0:
		multimesh.visible_instance_count = count
	if visible != (count > 0):
		visible = count > 0
	return sent


func _copy(material: ShaderMaterial) -> ShaderMaterial:
	var copy := material.duplicate() as ShaderMaterial
	materials.append(copy)
	if material.next_pass != null:
		copy.next_pass = _copy(material.next_pass as ShaderMaterial)
	return copy
