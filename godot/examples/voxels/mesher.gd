extends RefCounted
## Gathers cube faces into one surface for each material. A face carries only its base layer, so
## nothing is meshed again as the tiles move.

## In Luanti's order. Its +Z is our -Z, so a node's front, the last, faces the camera.
const NORMALS: Array[Vector3] = [
	Vector3.UP, Vector3.DOWN, Vector3.RIGHT, Vector3.LEFT, Vector3.FORWARD, Vector3.BACK
]
const FRONT := 5
const CORNERS: Array[Vector2] = [
	Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 0), Vector2(1, 1), Vector2(0, 1)
]

var _surfaces := {}


func add_face(center: Vector3, side: int, material: Material, base_layer: int) -> void:
	if not _surfaces.has(material):
		var fresh := SurfaceTool.new()
		fresh.begin(Mesh.PRIMITIVE_TRIANGLES)
		fresh.set_material(material)
		_surfaces[material] = fresh
	var surface: SurfaceTool = _surfaces[material]
	var normal := NORMALS[side]
	var up := Vector3.UP if normal.y == 0 else Vector3.FORWARD
	var right := up.cross(normal)
	surface.set_normal(normal)
	surface.set_uv2(Vector2(base_layer, 0))
	for uv: Vector2 in CORNERS:
		surface.set_uv(uv)
		surface.add_vertex(center + normal * 0.5 + right * (uv.x - 0.5) + up * (0.5 - uv.y))


func commit() -> MeshInstance3D:
	var mesh := ArrayMesh.new()
	for surface: SurfaceTool in _surfaces.values():
		surface.generate_tangents()
		surface.commit(mesh)
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	return instance
