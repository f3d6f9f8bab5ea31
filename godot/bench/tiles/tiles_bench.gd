extends Node
## Measures tiles on and off, beside AnimatedTexture. docs/performance.md has the method.

const Stepping := preload("res://tile_stepping.gd")
const Drawing := preload("res://tile_drawing.gd")


func _ready() -> void:
	var is_software := "llvmpipe" in RenderingServer.get_video_adapter_name()
	var size := Vector2i(320, 180) if is_software else Vector2i(1600, 900)
	for argument: String in OS.get_cmdline_user_args():
		size = Vector2i(int(argument.get_slice("x", 0)), int(argument.get_slice("x", 1)))

	var clock := TactusTileClock.new()
	clock.automatic = false
	add_child(clock)
	var figures := {software_rendering = int(is_software), width = size.x, height = size.y}
	figures.merge(await Stepping.new(clock).measure())
	var drawing := Drawing.new(clock, size, 3 if is_software else 30)
	add_child(drawing)
	figures.merge(await drawing.measure())
	print("FIGURES ", JSON.stringify(figures, "", false))
	get_tree().quit(0 if drawing.has_drawn else 1)
