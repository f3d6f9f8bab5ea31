extends SceneTree
## Runs the tests of the suite that is named after "--", or only those whose names have a word.
## Those named test_real_* need outside data, and run only when asked for, so that a skip hides no other.


func _initialize():
	await process_frame
	var arguments = OS.get_cmdline_user_args()
	var script = load("res://suites/%s.gd" % arguments[0])
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var failures = 0
	var count = 0
	for method in script.get_script_method_list():
		var wanted = arguments[1] in method.name if arguments.size() > 1 else "test_real_" not in method.name
		if method.name.begins_with("test_") and wanted:
			count += 1
			failures += await _run(script, method.name)
	# The audio thread lets go of its streams on its next mix.
	await create_timer(0.1).timeout
	printerr("FINISHED")
	quit(1 if failures > 0 or count == 0 else 0)


func _run(script, test_name):
	printerr("TEST ", test_name)
	var suite = script.new()
	root.add_child(suite)
	await suite.call(test_name)
	if suite.checks == 0:
		suite.fail("it checked nothing")
	var failures = suite.failures
	suite.free()
	Engine.physics_ticks_per_second = 60
	Engine.time_scale = 1
	physics_interpolation = false
	return failures
