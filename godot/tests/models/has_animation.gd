extends SceneTree
## Passes if the imported beetle has the animation that is named on the command line.


func _init():
	var beetle = load("res://beetle/beetle.geo.json").instantiate()
	var wanted = OS.get_cmdline_user_args()[0]
	var has_it = beetle.get_node("TactusPlayer").get_animation_library("").has_animation(wanted)
	printerr("FINISHED" if has_it else "FAIL it has no " + wanted)
	beetle.free()
	quit()
