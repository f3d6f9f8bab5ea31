class_name Fighter
extends Node2D
## Its animations say where it can hit and be hit, how hard, and how far it moves.
##
## The rules read only integers, so every peer gets the same fight. The hooks are those of Godot
## Rollback Netcode and Delta Rollback.

enum Buttons { LEFT = 1, RIGHT = 2, PUNCH = 4, KICK = 8 }

const ONE := 65536
const FULL_HEALTH := 100
const FREE_ANIMATIONS: Array[StringName] = [&"idle", &"walk", &""]

## 1 for right, or -1 for left.
@export var facing := 1
@export var color := Color.WHITE

var buttons := 0
var health := FULL_HEALTH

## In 65536ths of a pixel.
var x := 0

## What the present attack will do, until it lands.
var damage := 0

## It is not saved. A rollback takes its method key back by calling the reset function.
var armour := 0

@onready var player: TactusPlayer = $Player
@onready var _look: Node2D = $Look


func _ready() -> void:
	x = int(position.x) * ONE
	_look.scale.x = facing
	($Look/Body as Node2D).modulate = color


func _process(_delta: float) -> void:
	position.x = float(x) / ONE


func _network_preprocess(input: Dictionary) -> void:
	buttons = input.get("buttons", 0)


func _save_state() -> Dictionary:
	return {"x": x, "health": health, "damage": damage}


func _load_state(state: Dictionary) -> void:
	x = state["x"]
	health = state["health"]
	damage = state["damage"]


## Moves by the last tick's root motion, and then does what the buttons say.
func act() -> void:
	x += facing * player.get_root_motion_position_fixed()[0]
	if player.current_animation not in FREE_ANIMATIONS:
		return
	var heading := signi(buttons & Buttons.RIGHT) - signi(buttons & Buttons.LEFT)
	if buttons & Buttons.PUNCH:
		player.play(&"punch")
	elif buttons & Buttons.KICK:
		player.play(&"kick")
	elif heading != 0:
		player.play(&"walk", 4, heading * facing * ONE)
	else:
		player.play(&"idle", 4)


func hits(other: Fighter) -> bool:
	var is_live := player.get_property_fixed(^"Look/Hitbox:visible") == PackedInt64Array([1])
	return is_live and damage > 0 and box_of("Hitbox").intersects(other.box_of("Hurtbox"))


func take_hit(amount: int) -> void:
	health -= amount >> armour
	if armour == 0:
		player.stop()
		player.play(&"hurt")


## In 65536ths of a pixel.
func box_of(box: String) -> Rect2i:
	var corner := player.get_property_fixed("Look/%s:position" % box)
	var size := player.get_property_fixed("Look/%s:size" % box)
	return Rect2i(x + facing * corner[0], corner[1], facing * size[0], size[1]).abs()


# The animations call these.


func wind_up(amount: int) -> void:
	damage = amount


func brace() -> void:
	armour += 1


func brace_reset() -> void:
	armour -= 1
