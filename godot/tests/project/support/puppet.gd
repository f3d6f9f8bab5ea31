extends Node
## What the tests animate. Make.puppet() gives it its children.

var stock: AnimationPlayer
var player: TactusPlayer

## Method keys and signals, in order.
var calls = []

## Changed only by arm() and its reset function, and never saved.
var armed = {}

## Run by react().
var reaction: Callable

var flag := false
var count := 0
var number := 0.0
var angle := 0.0
var vector2 := Vector2.ZERO
var vector2i := Vector2i.ZERO
var vector3 := Vector3.ZERO
var vector3i := Vector3i.ZERO
var vector4 := Vector4.ZERO
var color := Color.BLACK
var quaternion := Quaternion.IDENTITY
var rect := Rect2()
var recti := Rect2i()
var plane := Plane()
var box := AABB()
var basis := Basis.IDENTITY
var transform2d := Transform2D.IDENTITY
var transform3d := Transform3D.IDENTITY
var text := ""
var label := &""
var resource: Resource
var anything


func note(what = null, more = null):
	calls.append(what if more == null else [what, more])


func react():
	reaction.call()


func arm(weapon):
	calls.append("arm %s" % weapon)
	_add_armed(weapon, 1)


func arm_reset(weapon):
	calls.append("disarm %s" % weapon)
	_add_armed(weapon, -1)


func undo_note(what):
	calls.append("unnote %s" % what)


func take_calls():
	var taken = calls
	calls = []
	return taken


func record_signals(emitter):
	for event in ["animation_started", "animation_finished", "current_animation_changed"]:
		emitter.connect(event, func(animation): calls.append("%s %s" % [event, animation]))
	emitter.animation_changed.connect(func(old, new): calls.append("changed %s %s" % [old, new]))


func _add_armed(weapon, change):
	armed[weapon] = armed.get(weapon, 0) + change
	if armed[weapon] == 0:
		armed.erase(weapon)
