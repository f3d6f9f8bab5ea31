extends Node
## Draws every player's hit shapes, and what queries have lately done. A game has one while the project
## setting tactus/debug/draw_hit_shapes is on.

const LineMesh := preload("line_mesh.gd")
const ShapeLines := preload("shape_lines.gd")

const PRESENT := Color(0.2, 0.9, 1.0)
const REWOUND := Color(1.0, 0.6, 0.1)
const PATH := Color(1.0, 1.0, 0.4)
const HIT := Color(1.0, 0.15, 0.2)

const SECONDS_SHOWN := 1.5
const SECONDS_FADING := 0.5
const MAX_QUERIES := 64
const LONGEST_RAY := 1000.0
const HIT_MARK_SIZE := 0.05


## Lines that stay for a moment.
class Trace:
	var world: World3D
	var lines_by_color: Dictionary
	var seconds_left := SECONDS_SHOWN

	func _init(of_world: World3D, lines: Dictionary) -> void:
		world = of_world
		lines_by_color = lines


## A LineMesh for each World3D that has something to show.
var meshes := {}

var _tools: TactusDebugTools
var _shape_lines := ShapeLines.new()
var _queries: Array[Trace] = []

## A Trace for each player that asked, by its id. Only its latest is kept, or rapid fire would be a blur.
var _rewound := {}


func _init(tools: TactusDebugTools) -> void:
	_tools = tools
	name = "TactusShapeDrawer"
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 1 << 30


func _process(delta: float) -> void:
	# Pausing the game keeps a shot on the screen.
	if not get_tree().paused:
		_age_traces(delta)
	# Players draw between ticks in deferred calls, which come before this one.
	_redraw.call_deferred()


func add_rewound(world: World3D, asker: int, shapes: Array) -> void:
	_rewound[asker] = Trace.new(world, {REWOUND: _shape_lines.of_all(shapes)})


## [param path] is empty for a swing.
func add_query(world: World3D, path: Dictionary, hits: Array) -> void:
	var hit_lines := PackedVector3Array()
	for hit: Dictionary in hits:
		hit_lines += _shape_lines.of(hit.shape) + _mark(hit.position, hit.normal)
	_queries.append(Trace.new(world, {PATH: _path_lines(path, hits), HIT: hit_lines}))
	if _queries.size() > MAX_QUERIES:
		_queries.pop_front()


func _path_lines(path: Dictionary, hits: Array) -> PackedVector3Array:
	if path.is_empty():
		return PackedVector3Array()
	var length: float = minf(path.length, LONGEST_RAY) if hits.is_empty() else hits[0].distance
	var direction: Vector3 = path.direction
	var travel := direction.normalized() * length
	var lines := PackedVector3Array([path.origin, path.origin + travel])
	if path.has("shape"):
		var at_start := _shape_lines.of(path.shape)
		lines += at_start + Transform3D(Basis(), travel) * at_start
	return lines


## A cross, and a longer line along the normal.
static func _mark(point: Vector3, normal: Vector3) -> PackedVector3Array:
	var lines := PackedVector3Array([point, point + normal * HIT_MARK_SIZE * 4])
	for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		lines.append_array([point - axis * HIT_MARK_SIZE, point + axis * HIT_MARK_SIZE])
	return lines


func _age_traces(seconds: float) -> void:
	for trace: Trace in _rewound.values() + _queries:
		trace.seconds_left -= seconds
	while not _queries.is_empty() and _queries[0].seconds_left <= 0:
		_queries.pop_front()
	for asker: int in _rewound.keys():
		if _rewound[asker].seconds_left <= 0:
			_rewound.erase(asker)


func _redraw() -> void:
	for group: Dictionary in _tools._get_hit_shapes():
		_mesh_in(group.world).add(_shape_lines.of_all(group.shapes), PRESENT)
	for trace: Trace in _rewound.values() + _queries:
		var opacity := minf(trace.seconds_left / SECONDS_FADING, 1.0)
		for color: Color in trace.lines_by_color:
			_mesh_in(trace.world).add(trace.lines_by_color[color], Color(color, opacity))
	for world: World3D in meshes.keys():
		if meshes[world].is_empty():
			meshes.erase(world)
		else:
			meshes[world].flush()


func _mesh_in(world: World3D) -> LineMesh:
	if not meshes.has(world):
		meshes[world] = LineMesh.new(world)
	return meshes[world]
