extends "res://support/suite.gd"
## An autoload for the fighter example. It lets the game run, and then repeats its fight.

const TICKS = 1500


func _ready():
	printerr("TEST the game runs")
	await physics_frames(150)
	var main = get_tree().current_scene
	check(main._session.wrong_guesses > 0)
	same(main.get_node("Duel/Left/Player").get_tick(), main._tick)
	check(not main.has_node("Duel/Left/AnimationPlayer"), "the source is freed")
	if OS.has_environment("TACTUS_SCREENSHOT"):
		await _photograph(main)
	main.free()

	if OS.has_environment("TACTUS_PACK"):
		printerr("TEST a pack file loads")
		check(load(OS.get_environment("TACTUS_PACK")).has_animation("Walk"))

	var sure = _fight(0)
	printerr("TEST the fight has blows, and blows on armour")
	var losses = {}
	for tick in range(1, TICKS):
		losses[sure[tick - 1][0].health - sure[tick][0].health] = true
	check(losses.has(8) and losses.has(18) and (losses.has(4) or losses.has(9)), str(losses.keys()))
	for lag in [1, 7, 20]:
		printerr("TEST it is the same fight with a lag of %d" % lag)
		var guessed = _fight(lag)
		for tick in TICKS:
			if not same(guessed[tick], sure[tick], "tick %d" % tick):
				break

	printerr("CHECKSUM ", hash(sure))
	await get_tree().create_timer(0.3).timeout
	printerr("FINISHED")
	get_tree().quit(1 if failures > 0 else 0)


## The confirmed state after each tick.
func _fight(lag):
	var duel = load("res://duel.tscn").instantiate()
	add_child(duel)
	var session = LaggySession.new(duel)
	session.lag = lag
	var states = []
	for tick in TICKS + lag:
		session.tick(Bot.buttons(tick, 1), Bot.buttons(tick, -1))
		states.append(session.confirmed.duplicate())
	duel.free()
	return states.slice(lag)


func _photograph(main):
	while not main.get_node("Duel/Left/Look/Hitbox").visible:
		await get_tree().process_frame
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(OS.get_environment("TACTUS_SCREENSHOT"))
