class_name Duel
extends Node2D
## The rules between two fighters.

const LEFT_WALL := 60 * Fighter.ONE
const RIGHT_WALL := 740 * Fighter.ONE
const CLOSEST := 56 * Fighter.ONE

@onready var left: Fighter = $Left
@onready var right: Fighter = $Right


func _network_process(_input: Dictionary) -> void:
	# Both are tested before either is hurt, so that blows can be traded.
	var to_right := _land(left, right)
	var to_left := _land(right, left)
	left.act()
	right.act()
	if to_right > 0:
		right.take_hit(to_right)
	if to_left > 0:
		left.take_hit(to_left)
	_keep_apart()
	if mini(left.health, right.health) <= 0:
		left.health = Fighter.FULL_HEALTH
		right.health = Fighter.FULL_HEALTH


## Returns the damage done.
func _land(attacker: Fighter, defender: Fighter) -> int:
	if not attacker.hits(defender):
		return 0
	var damage := attacker.damage
	attacker.damage = 0
	return damage


func _keep_apart() -> void:
	var push := maxi(CLOSEST - (right.x - left.x), 0) >> 1
	left.x = clampi(left.x - push, LEFT_WALL, RIGHT_WALL - CLOSEST)
	right.x = clampi(right.x + push, left.x + CLOSEST, RIGHT_WALL)
