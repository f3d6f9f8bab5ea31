extends Node3D
## A crowd whose size follows a slider, with its figures beside it.

const ONE := 65536
const SPACING := 1.1
const GOLDEN_ANGLE := PI * (3 - sqrt(5))
const CROSSFADE_TICKS := 20
const FIGURES := """%d members, %d frames a second
%d in view, %d more for their shadows
%d draw calls, %d triangles
%d posed by the CPU
%s uploaded, in %d µs"""

var _members := PackedInt64Array()
var _gait := &"walk"

@onready var _crowd: TactusCrowd3D = $Crowd


func _ready() -> void:
	# A game would press Bake Crowd in the editor instead.
	if _crowd.library == null:
		var walker := (load(_crowd.source_scene) as PackedScene).instantiate()
		_crowd.bake_from(walker)
		walker.free()
	resize($Panel/Rows/Count.value)


func _process(delta: float) -> void:
	if $Panel/Rows/Buttons/Orbit.button_pressed:
		$Boom.rotate_y(0.1 * delta)
	var figures := _crowd.get_statistics()
	$Panel/Rows/Figures.text = FIGURES % [
		_members.size(),
		Engine.get_frames_per_second(),
		figures["visible"],
		figures["shadow_only"],
		figures["draw_calls"],
		figures["triangles"],
		figures["exact"],
		String.humanize_size(figures["bytes_uploaded"]),
		figures["usec"],
	]


## They stand as a sunflower's seeds do, so that any number makes a disc.
func resize(count: float) -> void:
	_crowd.remove_members(_members.slice(int(count)))
	_members = _members.slice(0, int(count))
	var positions := PackedVector3Array()
	var colors := PackedColorArray()
	for index: int in range(_members.size(), int(count)):
		positions.append(Vector3.RIGHT.rotated(Vector3.UP, GOLDEN_ANGLE * index) * SPACING * sqrt(index))
		colors.append(Color.from_hsv(randf(), 0.55, 0.95))
	var added := _crowd.add_members(positions)
	_crowd.set_member_colors(added, colors)
	_play(added, 0)
	_members.append_array(added)


func set_running(is_running: bool) -> void:
	_gait = &"run" if is_running else &"walk"
	_play(_members, CROSSFADE_TICKS)


func cheer() -> void:
	_crowd.play_once_many(_members, &"cheer", 10, 15)


## Each has a rate and a phase of its own.
func _play(members: PackedInt64Array, blend: int) -> void:
	var rates := PackedInt64Array()
	var phases := PackedInt64Array()
	for member: int in members:
		rates.append(int(ONE * randf_range(0.8, 1.2)))
		phases.append(randi() % ONE)
	_crowd.play_many(members, _gait, blend, rates, phases)
