extends Node2D

var saved: PackedByteArray

@onready var player: TactusPlayer = $TactusPlayer


func _ready() -> void:
	if not player.has_animation("hop"):
		player.bake_from($AnimationPlayer)
	player.play("hop")


func _physics_process(_delta: float) -> void:
	if player.get_tick() == 15:
		saved = player.save_state()
	if saved and Input.is_action_just_pressed("ui_accept"):
		player.load_state(saved)


# A method key of "hop" calls this.
func land() -> void:
	print("Landed in tick ", player.get_tick(), ", again" if player.is_replaying() else "")
