extends SceneTree
## What a newcomer does first: bake an AnimationPlayer and play it.


func _initialize() -> void:
	await process_frame
	var ball := Node2D.new()
	root.add_child(ball)

	var slide := Animation.new()
	var track := slide.add_track(Animation.TYPE_VALUE)
	slide.track_set_path(track, ".:position")
	slide.track_insert_key(track, 0.0, Vector2.ZERO)
	slide.track_insert_key(track, 1.0, Vector2(120, 60))
	var library := AnimationLibrary.new()
	library.add_animation("slide", slide)
	var source := AnimationPlayer.new()
	source.add_animation_library("", library)
	ball.add_child(source)

	var player := TactusPlayer.new()
	ball.add_child(player)
	player.bake_from(source)
	player.play("slide")
	player.advance(15)
	if ball.position != Vector2(30, 15):
		printerr("FAIL the ball is at ", ball.position)

	# This class is a script of the addon, which the editor must have found.
	var beetle := TactusModel.load_model("res://beetle/beetle.geo.json")
	if beetle == null:
		printerr("FAIL the model did not load")
	else:
		beetle.free()
	printerr("FINISHED")
	quit()
