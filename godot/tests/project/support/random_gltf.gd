extends RefCounted
## Writes a glTF file whose nodes, bones and meshes share a few names. Its one clip moves each
## differently, so that any two that are mixed up show.

const NAMES = ["", "", "arm", "arm", "arm", "arm2", "arm_2", "Head", "Head", "a.b", "rig:hip", "Skeleton3D"]

var _random := RandomNumberGenerator.new()
var _bytes := PackedByteArray()
var _file := {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": [], "meshes": [], "skins": []}
var _channels := []
var _samplers := []

## In the order that they are made. The file lists them in another.
var _nodes := []
var _places := []


func _init(number):
	_random.seed = number
	_places = range(24)
	for index in _places.size():
		var other = _random.randi_range(0, index)
		var place = _places[index]
		_places[index] = _places[other]
		_places[other] = place


func write(path):
	var roots = [_add_node(-1), _add_node(-1)]
	var holders = roots.duplicate()
	for index in 6:
		holders.append(_add_node(_pick(holders)))
	for holder in holders.slice(5):
		_add_mesh(holder, -1)

	var bones = []
	for skin in 2:
		var own = [_add_node(roots[skin])]
		for index in 4:
			own.append(_add_node(_pick(own)))
		_file.skins.append({"joints": own.map(func(node): return _places[node])})
		_add_mesh(_add_node(roots[skin], false), skin)
		bones += own
	while _nodes.size() < _places.size():
		_add_mesh(_add_node(_pick(bones)), -1)

	_file.nodes = range(_nodes.size()).map(func(place): return _nodes[_places.find(place)])
	_file.scenes = [{"nodes": roots.map(func(node): return _places[node])}]
	_file.scene = 0
	_file.animations = [{"name": "go", "channels": _channels, "samplers": _samplers}]
	var uri = "data:application/octet-stream;base64," + Marshalls.raw_to_base64(_bytes)
	_file.buffers = [{"byteLength": _bytes.size(), "uri": uri}]
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(_file))


func _pick(items):
	return items[_random.randi_range(0, items.size() - 1)]


func _add_node(parent, moves = true):
	var index = _nodes.size()
	var rest = [_random.randf(), _random.randf(), _random.randf()]
	var node = {"name": _pick(NAMES)}
	_nodes.append(node)
	if parent >= 0:
		_nodes[parent].children = _nodes[parent].get("children", []) + [_places[index]]
	if moves:
		node.translation = rest
		node.scale = [1, 1, 1] if parent >= 0 else [0.25, 0.25, 0.25]
		_animate(index, "translation", _add_floats(rest + [_random.randf(), index, 0], "VEC3", 2))
	return index


func _add_mesh(node, skin):
	var points = _add_floats([0, 0, 0, 1, 0, 0, 0, 1, 0], "VEC3", 3)
	_file.accessors[points].merge({"min": [0, 0, 0], "max": [1, 1, 0]})
	var primitive = {"attributes": {"POSITION": points}}
	if skin >= 0:
		_nodes[node].skin = skin
		primitive.attributes.JOINTS_0 = _add_floats([0, 0, 0], "VEC4", 3)
		_file.accessors[-1].componentType = 5121
		primitive.attributes.WEIGHTS_0 = _add_floats([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], "VEC4", 3)
	if _random.randf() < 0.5:
		primitive.targets = [{"POSITION": points}, {"POSITION": points}]
		_animate(node, "weights", _add_floats([0, 0, _random.randf(), _random.randf()], "SCALAR", 4))
	_nodes[node].mesh = _file.meshes.size()
	_file.meshes.append({"primitives": [primitive]})


func _animate(node, path, values):
	var times = _add_floats([0, 1], "SCALAR", 2)
	_file.accessors[times].merge({"min": [0], "max": [1]})
	_channels.append({"sampler": _samplers.size(), "target": {"node": _places[node], "path": path}})
	_samplers.append({"input": times, "output": values})


func _add_floats(numbers, type, count):
	var view = {"buffer": 0, "byteOffset": _bytes.size(), "byteLength": 4 * numbers.size()}
	_bytes.append_array(PackedFloat32Array(numbers).to_byte_array())
	_file.accessors.append({"bufferView": _file.bufferViews.size(), "componentType": 5126, "count": count, "type": type})
	_file.bufferViews.append(view)
	return _file.accessors.size() - 1
