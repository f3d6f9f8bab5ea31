extends Node
## Plays the quick start as its page says to.


func _ready():
	var box = get_tree().current_scene.get_node("Box")
	await ticks(45)
	var height_before = box.position.y
	Input.action_press("ui_accept")
	await ticks(3)
	Input.action_release("ui_accept")
	if height_before != 260 or box.position.y > 110:
		printerr("FAIL the box went from %s to %s" % [height_before, box.position.y])
	await ticks(20)
	printerr("FINISHED")
	get_tree().quit()


func ticks(count):
	for tick in count:
		await get_tree().physics_frame
