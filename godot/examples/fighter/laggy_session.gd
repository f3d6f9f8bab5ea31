class_name LaggySession
extends RefCounted
## Stands in for a rollback addon, on a link where the right fighter's buttons come late.
##
## Until they come it guesses that they have not changed. Every tick it loads the last state that
## it is sure of, and replays from there.

## In ticks.
var lag := 0
var wrong_guesses := 0

## What each node saved after the last tick whose buttons have all come.
var confirmed: Array[Dictionary] = []

var _duel: Duel
var _nodes: Array[Node]

## The left and right buttons of each tick since then.
var _unconfirmed: Array[Vector2i] = []
var _guess := 0


func _init(duel: Duel) -> void:
	_duel = duel
	_nodes.assign(duel.get_tree().get_nodes_in_group(&"network_sync").filter(duel.is_ancestor_of))
	_nodes.append(duel)
	_save()


func tick(left_buttons: int, right_buttons: int) -> void:
	_unconfirmed.append(Vector2i(left_buttons, right_buttons))
	_load()
	while _unconfirmed.size() > lag:
		var buttons: Vector2i = _unconfirmed.pop_front()
		wrong_guesses += int(lag > 0 and buttons.y != _guess)
		_guess = buttons.y
		_simulate(buttons)
	_save()
	for buttons: Vector2i in _unconfirmed:
		_simulate(Vector2i(buttons.x, _guess))


func _simulate(buttons: Vector2i) -> void:
	for hook: StringName in [&"_network_preprocess", &"_network_process", &"_network_postprocess"]:
		for node: Node in _nodes:
			if node.has_method(hook):
				node.call(hook, {"buttons": buttons.x if node == _duel.left else buttons.y})


func _save() -> void:
	confirmed.clear()
	for node: Node in _nodes:
		confirmed.append(node.call(&"_save_state") if node.has_method(&"_save_state") else {})


func _load() -> void:
	for index: int in _nodes.size():
		if _nodes[index].has_method(&"_load_state"):
			_nodes[index].call(&"_load_state", confirmed[index])
