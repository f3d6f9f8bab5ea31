extends Node
## Gives the guest, the creature and the crowd their commands. Only these cross the link.

signal rolled_back(ticks: int, is_exact: bool)

const Characters := preload("../common/characters.gd")
const Timeline := preload("timeline.gd")

const FADE := 12
const GESTURE_TICKS := 150
const FLIGHT_TICKS := 240
const STUNT_TICKS := 60
const STUNTS_AT_ONCE := 10
const CELEBRANTS := 120
const WAVES_IN_CROWD := 9

var _characters: Characters
var _timeline: Timeline
var _gesture: String
var _crowd_clip := ""
var _is_rollback_due := false
var _stunt_end := -1


func _init(characters: Characters) -> void:
	_characters = characters
	_timeline = Timeline.new(characters.guest)
	if characters.guest_model.upper_body.is_empty():
		_layer("upper").weight = Characters.ONE >> 1
	else:
		_layer("upper").configure("upper")
	_layer("stunt").configure("", TactusController.MIXING_REPLACE, 1)
	set_guest_clip(characters.clips.gait)
	set_gesture(characters.clips.gesture)
	_play_in_crowd(characters.clips.cheer, 0)


func _physics_process(_delta: float) -> void:
	var tick := _characters.crowd.get_tick()
	if tick % GESTURE_TICKS == 0:
		_play_gesture(_gesture if tick % (3 * GESTURE_TICKS) != 0 else "")
	_timeline.step()
	if _is_rollback_due:
		_is_rollback_due = false
		rolled_back.emit(Timeline.DEPTH, _timeline.roll_back(_late_stunt(tick)))
	if tick == _stunt_end:
		_timeline.give(func() -> void: _layer("stunt").stop(FADE))
	_direct_creature(tick)
	_direct_crowd(tick)


func set_guest_clip(clip: String) -> void:
	_timeline.give(_characters.guest.play.bind(clip, FADE))


func set_crowd_clip(clip: String) -> void:
	_crowd_clip = clip


## For the guest's upper body. An empty name is none.
func set_gesture(clip: String) -> void:
	_gesture = clip
	_play_gesture(clip)


## The front row does its stunt.
func celebrate() -> void:
	_characters.crowd.play_once_many(_characters.crowd.get_members().slice(0, CELEBRANTS), _characters.clips.stunt)


func roll_back() -> void:
	_is_rollback_due = true


func _play_gesture(clip: String) -> void:
	var upper := _layer("upper")
	if clip.is_empty():
		_timeline.give(func() -> void: upper.stop(FADE))
	else:
		_timeline.give(func() -> void: upper.play(clip, FADE))


## A clip that is short, or has no length as Molang's often do, would end before the client saw it.
func _late_stunt(tick: int) -> Callable:
	var clip := _characters.clips.stunt
	if _characters.guest.get_animation_length(clip) >= Timeline.DEPTH + FADE:
		return func() -> void: _layer("stunt").play_once(clip, FADE >> 1, FADE)
	_stunt_end = tick + STUNT_TICKS
	return func() -> void: _layer("stunt").play(clip, FADE >> 1)


func _layer(title: String) -> TactusController:
	return _characters.guest.get_controller(title)


## Its animation controller and its Molang do the rest.
func _direct_creature(tick: int) -> void:
	_characters.creature.set_variable(&"query.ground_speed", 1)
	_characters.creature.set_variable(&"variable.is_flying", tick % (3 * FLIGHT_TICKS) >= FLIGHT_TICKS)


func _direct_crowd(tick: int) -> void:
	if not _crowd_clip.is_empty():
		_play_in_crowd(_crowd_clip, FADE)
		_crowd_clip = ""
	elif tick % STUNT_TICKS == 1:
		var members := _characters.crowd.get_members()
		for count: int in STUNTS_AT_ONCE:
			var nearer_the_front := int(pow(randf(), 3) * (members.size() - 1))
			_characters.crowd.play_once(members[nearer_the_front], _characters.clips.stunt)


## The phases make waves, which then cost nothing to keep going.
func _play_in_crowd(clip: String, fade: int) -> void:
	var phases := PackedInt64Array()
	for spot: Vector2 in _characters.seats.spots:
		phases.append(int(Characters.ONE * fposmod(spot.y - WAVES_IN_CROWD * spot.x + 0.08 * randf(), 1)))
	var members := _characters.crowd.get_members()
	_characters.crowd.play_many(members, clip, fade, PackedInt64Array(), phases, Animation.LOOP_LINEAR)
