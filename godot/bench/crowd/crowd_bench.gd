extends Node3D
## Times a TactusCrowd3D beside instances of the scene that it was baked from. Each member is scaled
## to a metre, and stands on a square metre. docs/performance.md has the method.

const ONE := 65536
const SIDE := 100
const ROUNDS := 3
const WARM_UP_FRAMES := 3
const LEAST_FRAMES := 2
const LEAST_USEC := 400000

var _figures := {}
var _source: PackedScene
var _crowd := TactusCrowd3D.new()
var _skeletons := Node3D.new()
var _scale := 1.0
var _animations := PackedStringArray()

## What the main thread does before the engine renders: the tick, the scripts and our drawer.
var _frame_start := 0
var _main_usec := 0

@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	_source = load("res://character.glb")
	var scene := _source.instantiate()
	_crowd.bake_from(scene)
	scene.free()
	_crowd.cast_shadows = false
	_crowd.history_ticks = 0
	_scale = 1 / float(_crowd.get_bake_report()["size"])
	_animations = _crowd.library.get_animation_list()
	get_tree().physics_frame.connect(func() -> void: _frame_start = Time.get_ticks_usec())

	var adapter := RenderingServer.get_video_adapter_name()
	var is_software := "llvmpipe" in adapter or "SwiftShader" in adapter
	printerr("ADAPTER ", adapter)
	_figures["software_rendering"] = int(is_software)
	await _beside_skeletons()
	await _alone(is_software)
	print("FIGURES ", JSON.stringify(_figures, "", false))
	get_tree().quit()


func _on_pre_draw() -> void:
	_main_usec += Time.get_ticks_usec() - _frame_start


func _beside_skeletons() -> void:
	_fill(SIDE)
	for member: int in _crowd.get_members():
		_add_skeleton(member)
	_look_down(0.7 * SIDE)
	await _compare("all_visible", "skeletons")
	_crowd.detail_distance = 0
	await _compare("all_visible_full_detail", "skeletons")
	_crowd.detail_distance = 7
	_look_down(3.1)
	await _compare("few_visible", "skeletons")

	# The best that a game can do with stock nodes: those that are off screen do not animate.
	for character: Node in _skeletons.get_children():
		var enabler := VisibleOnScreenEnabler3D.new()
		enabler.aabb = AABB(Vector3(-0.5, 0, -0.5) / _scale, Vector3.ONE / _scale)
		enabler.enable_node_path = ^"../AnimationPlayer"
		character.add_child(enabler)
	await _compare("few_visible", "sleeping_skeletons")
	_skeletons.free()


func _alone(is_software: bool) -> void:
	_look_down(0.7 * SIDE)
	var members := _crowd.get_members()
	var places: Array[PackedVector3Array] = [PackedVector3Array(), PackedVector3Array()]
	for member: int in members:
		places[0].append(_crowd.get_member_transform(member).origin)
		places[1].append(places[0][-1] + Vector3.RIGHT * 0.1)
	var move := func() -> void: _crowd.move_members(members, places[_crowd.get_tick() % 2])
	_record("all_moving", await _time(move))
	_crowd.play_many(members, _animations[0], 100000, [], [], Animation.LOOP_LINEAR)
	_record("all_blending", await _time())

	for side: int in [316, 1000]:
		var title := "hundred_thousand" if side < 1000 else "million"
		_fill(side)
		_camera.transform = Transform3D(Basis(Vector3.RIGHT, -0.3), Vector3.UP * 4)
		_camera.far = 100
		_record(title + "_still", await _time())
		_record(title + "_turning", await _time(_camera.rotate_y.bind(TAU / 720)))
		if not is_software:
			_look_down(0.7 * side)
			_record(title + "_all_visible", await _time())


func _fill(side: int) -> void:
	_crowd.clear()
	seed(1)
	for index: int in side * side:
		@warning_ignore("integer_division")
		var origin := Vector3(index % side - 0.5 * side, 0, index / side - 0.5 * side)
		var member := _crowd.add_member(Transform3D(Basis(Vector3.UP, randf() * TAU) * _scale, origin))
		_crowd.play(member, _animations[index % _animations.size()], 0, ONE, randi() % ONE, Animation.LOOP_LINEAR)


func _add_skeleton(member: int) -> void:
	var character := _source.instantiate() as Node3D
	character.transform = _crowd.get_member_transform(member)
	_skeletons.add_child(character)
	var player := character.get_node("AnimationPlayer") as AnimationPlayer
	var animation := _crowd.get_current_animation(member)
	player.get_animation(animation).loop_mode = Animation.LOOP_LINEAR
	var seconds := _crowd.get_current_animation_position_fixed(member) / 60.0 / ONE
	player.ready.connect(player.play.bind(animation))
	player.ready.connect(player.seek.bind(seconds))


func _look_down(height: float) -> void:
	_camera.transform = Transform3D(Basis(Vector3.RIGHT, -PI / 2), Vector3.UP * height)
	_camera.far = 2 * height


## The other is out of the tree, where it costs nothing.
func _show_only(shown: Node3D) -> void:
	for side: Node3D in [_crowd, _skeletons]:
		if side.is_inside_tree():
			remove_child(side)
	add_child(shown)

	# The drawer connects as it enters the tree, and its time must be counted.
	if RenderingServer.frame_pre_draw.is_connected(_on_pre_draw):
		RenderingServer.frame_pre_draw.disconnect(_on_pre_draw)
	RenderingServer.frame_pre_draw.connect(_on_pre_draw)


## The two take turns, and the figure is the median of the rounds' own ratios.
func _compare(work: String, peer: String) -> void:
	var rounds: Array[Dictionary] = []
	for turn: int in ROUNDS:
		_show_only(_skeletons)
		var stock := await _time()
		_show_only(_crowd)
		var ours := await _time()
		rounds.append({"ratio": stock["frame_ms"] / ours["frame_ms"], "stock": stock, "ours": ours})
	rounds.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a["ratio"] < b["ratio"])
	var median := rounds[ROUNDS >> 1]
	_figures["%s_vs_%s" % [work, peer]] = snappedf(median["ratio"], 0.01)
	_record("%s_%s" % [work, peer], median["stock"])
	if peer == "skeletons":
		_record(work, median["ours"])


func _record(work: String, measured: Dictionary) -> void:
	for figure: String in measured:
		_figures["%s_%s" % [work, figure]] = snappedf(measured[figure], 0.001)


## Reading the picture back waits for the GPU, so the time includes all of its work.
func _time(each_frame := Callable()) -> Dictionary:
	for frame: int in WARM_UP_FRAMES:
		await _run_frame(each_frame)
	get_viewport().get_texture().get_image()
	var start := Time.get_ticks_usec()
	var frames := 0
	var uploaded := 0
	_main_usec = 0
	while frames < LEAST_FRAMES or Time.get_ticks_usec() - start < LEAST_USEC:
		await _run_frame(each_frame)
		uploaded += _crowd.get_statistics().get("bytes_uploaded", 0)
		frames += 1
	get_viewport().get_texture().get_image()
	var measured := {
		"frame_ms": (Time.get_ticks_usec() - start) / 1000.0 / frames,
		"main_thread_ms": _main_usec / 1000.0 / frames,
		"draw_calls": _render_info(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
		"triangles": _render_info(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
	}
	if _crowd.is_inside_tree():
		measured["in_view"] = _crowd.get_statistics()["visible"]
		measured["bytes_uploaded"] = float(uploaded) / frames
	return measured


func _run_frame(work: Callable) -> void:
	await get_tree().process_frame
	if work.is_valid():
		work.call()
	await RenderingServer.frame_post_draw


func _render_info(what: Viewport.RenderInfo) -> int:
	return get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, what)
