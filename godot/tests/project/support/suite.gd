extends Node
## The base of a suite. Each test gets a new one, in the tree.

const Make = preload("res://support/make.gd")
const Puppet = preload("res://support/puppet.gd")
const ONE = 65536
const MAX_PRINTED = 8

var checks = 0
var failures = 0


func fail(message):
	failures += 1
	if failures <= MAX_PRINTED:
		var frames = get_stack().filter(func(frame): return "suites/" in frame.source)
		var line = frames[0].line if frames else 0
		printerr("FAIL line %d: %s" % [line, message])


func check(condition, message = ""):
	checks += 1
	if not condition:
		fail(message)
	return condition


func same(actual, expected, context = ""):
	var is_comparable = typeof(actual) == typeof(expected) or _is_text(actual) and _is_text(expected)
	checks += 1
	if not is_comparable or actual != expected:
		fail("%s: %s, and not %s" % [context, var_to_str(actual), var_to_str(expected)])
		return false
	return true


func near(actual, expected, tolerance = 0.0002, context = ""):
	checks += 1
	if not distance(actual, expected) <= tolerance:
		fail("%s: %s, and not %s" % [context, actual, expected])
		return false
	return true


## The driver fails on any error or warning but those announced like this.
func expect_error(text):
	checks += 1
	printerr("EXPECT ", text)


func skip(reason):
	checks += 1
	printerr("SKIP ", reason)


func physics_frames(count):
	for frame in count:
		await get_tree().physics_frame


## A puppet with a stock player that has these animations, and a TactusPlayer with their bake.
func baked_puppet(animations):
	var puppet = Make.puppet(self, animations)
	same(puppet.player.bake_from(puppet.stock), PackedStringArray())
	return puppet


## The largest difference of any component, or INF for other values that differ.
static func distance(a, b):
	if a == null or b == null:
		return 0.0 if a == null and b == null else INF
	if a is Quaternion and b is Quaternion:
		return minf((a - b).length(), (a + b).length())
	var first = _components(a)
	var second = _components(b)
	if first.is_empty() or first.size() != second.size():
		return 0.0 if typeof(a) == typeof(b) and a == b else INF
	var largest = 0.0
	for index in first.size():
		largest = maxf(largest, absf(first[index] - second[index]))
	return largest


static func _components(value):
	match typeof(value):
		TYPE_INT, TYPE_FLOAT:
			return [value]
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [value.x, value.y, value.z]
		TYPE_VECTOR4, TYPE_VECTOR4I, TYPE_COLOR:
			return [value[0], value[1], value[2], value[3]]
		TYPE_PLANE:
			return _components(value.normal) + [value.d]
		TYPE_RECT2, TYPE_RECT2I, TYPE_AABB:
			return _components(value.position) + _components(value.size)
		TYPE_TRANSFORM2D, TYPE_BASIS:
			return _components(value[0]) + _components(value[1]) + _components(value[2])
		TYPE_TRANSFORM3D:
			return _components(value.basis) + _components(value.origin)
	return []


static func _is_text(value):
	return value is String or value is StringName
