extends SubViewport
## Draws a row of quads, and reads back their pixels. White ambient light shows their own colors.

const CELL := 8
const CELLS := 16
const DISTANCE := 10.0

var environment := Environment.new()
var quads: Array[MeshInstance3D] = []

var _picture: Image


func _init() -> void:
	size = Vector2i(CELL * CELLS, CELL)
	own_world_3d = true
	positional_shadow_atlas_size = 0
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color.BLACK
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color.WHITE
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var camera := Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.position = Vector3(CELLS * 0.5, 0.5, DISTANCE)
	camera.environment = environment
	add_child(camera)


## Returns its cell. `repeats` tiles the texture, so that a mipmap is drawn.
func add_quad(material: Material, base_layer := 0, phase := 0.0, repeats := 1.0) -> int:
	var builder := SurfaceTool.new()
	builder.begin(Mesh.PRIMITIVE_TRIANGLES)
	builder.set_normal(Vector3.BACK)
	builder.set_uv2(Vector2(base_layer, phase))
	for corner: Vector2 in [
		Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 0), Vector2(1, 1), Vector2(0, 1)
	]:
		builder.set_uv(corner * repeats)
		builder.add_vertex(Vector3(quads.size() + corner.x, 1 - corner.y, 0))
	builder.generate_tangents()
	var quad := MeshInstance3D.new()
	quad.mesh = builder.commit()
	quad.material_override = material
	add_child(quad)
	quads.append(quad)
	return quads.size() - 1


func add_tile(tiles: TactusTileSet, tile: String, phase := 0.0, repeats := 1.0) -> int:
	return add_quad(tiles.get_material(tile), tiles.get_base_layer(tile), phase, repeats)


func capture() -> void:
	RenderingServer.force_draw(false)
	_picture = get_texture().get_image()


## In the bottom right quarter.
func color_in(cell: int) -> Color:
	return _picture.get_pixel(cell * CELL + 5, 5)


## In the top left quarter.
func hole_in(cell: int) -> Color:
	return _picture.get_pixel(cell * CELL + 2, 2)
