@tool
extends EditorPlugin
## Runs the game as a server and a client, and reads their tabs as a person would. With a screen, it leaves pictures.

const Arena = preload("res://arena.gd")
const Tab = preload("res://addons/tactus/debug/editor/tab.gd")
const Column = Tab.PlayerTable.Column
const KNIGHT = 2

var server
var client

## The editor turns to other tabs as games start and stop.
var open_tab


func _ready():
	await _until(func(): return not EditorInterface.get_resource_filesystem().is_scanning(), "the scan")
	await get_tree().create_timer(0.5).timeout
	EditorInterface.play_main_scene()
	if await _until(func(): return _tabs().size() == 2, "two tabs"):
		for test in [_nothing_is_reported_until_a_tab_is_open, _players, _shapes, _desync, _stopping]:
			printerr("TEST ", test.get_method())
			await test.call()
	EditorInterface.stop_playing_scene()
	printerr("FINISHED")
	get_tree().quit()


func _nothing_is_reported_until_a_tab_is_open():
	var games = _tabs()[0]._monitor.games
	await _until(func(): return games.size() == 2, "two games")
	await get_tree().create_timer(0.5).timeout
	_check(not games[0].has_reported and not games[1].has_reported, "a game has reported")
	for tab in _tabs():
		_open(tab)
		await _until(func(): return "B/s" in tab.status.text, "a link")
		if tab.status.text.begins_with("Server"):
			server = tab
		else:
			client = tab


func _players():
	_open(client)
	await _until(func(): return _column(client.players, Column.SYNC) == ["Agrees", "Agrees", "Agrees", "Agrees"], "a comparison")
	_check(_column(client.players, Column.PATH)[3] == "Rogue [b]/Player", "a name is plain text")
	client.players.get_root().get_child(KNIGHT).select(0)
	await _until(func(): return "correction" in _column(client.events, 1), "a correction")
	await _until(func(): return "aim" in _column(client.nodes, 0).map(func(text): return text.strip_edges()), "the nodes")
	await _until(func(): return int(_column(client.players, Column.BYTES)[KNIGHT]) > 0, "some bytes")
	_check(_column(client.players, Column.ROLE) == ["Client", "Client", "Owner", "Client"], "the roles")
	_check(float(_column(client.players, Column.DELAY)[KNIGHT]) > 0, "a delay")
	_check(not client.desync_label.visible, client.desync_label.text)
	client.filter.text = "kni"
	client.filter.text_changed.emit("kni")
	_check(_column(client.players, Column.PATH) == ["Knight/Player"], "the filter")
	client.filter.clear()
	await _photograph("narrow")
	EditorInterface.distraction_free_mode = true
	client.custom_minimum_size.y = 330


func _shapes():
	client.draw_shapes.button_pressed = true
	var games = client._monitor.games
	await _until(func(): return games[client._game_id].draws_shapes, "the setting")
	_check(not games[server._game_id].draws_shapes, "the other game has its own switch")


func _desync():
	FileAccess.open(Arena.ORDER, FileAccess.WRITE).close()
	await _until(func(): return 'Field parameters["stamina"].value is ' in client.desync_label.text, "the field")
	var desync = client._monitor.desyncs[0]
	var tick = int(FileAccess.get_file_as_string(Arena.RESULT))
	# A client that stalls on a busy machine is sent a snapshot, which skips ticks.
	_check(desync.agreed_at < tick and tick <= desync.tick, "it was damaged at %d: %s" % [tick, desync.describe()])
	_check("Desync at tick %d in /root/Arena/Knight/Player." % desync.tick in client.desync_label.text, "the tick")
	_check(_column(client.players, Column.SYNC).count("Agrees") == 3, "only one differs")
	await _photograph("desync")
	_open(server)
	_check(server.desync_label.visible, "the server's tab has it too")
	await _photograph("server")


func _stopping():
	EditorInterface.stop_playing_scene()
	_open(client)
	await _until(func(): return client.status.text == "The game has stopped.", "the end")
	_check(client.desync_label.visible, "the desync can still be read")


func _tabs():
	return EditorInterface.get_base_control().find_children("Tactus", "VBoxContainer", true, false).filter(func(node): return node is Tab)


## Its tab, its session's, and the Debugger panel.
func _open(tab):
	open_tab = tab
	var control = tab
	while control != EditorInterface.get_base_control():
		if control.get_parent() is TabContainer or control.get_class() == "EditorDebuggerNode":
			control.show()
		control = control.get_parent()


func _column(table, column):
	return table.get_root().get_children().map(func(item): return item.get_text(column))


func _until(condition, what):
	var deadline = Time.get_ticks_msec() + 60000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().create_timer(0.05).timeout
		if open_tab != null:
			_open(open_tab)
	return _check(condition.call(), "it waited for " + what)


func _check(condition, message):
	if not condition:
		printerr("FAIL ", message)
	return condition


func _photograph(title):
	if DisplayServer.get_name() != "headless":
		await get_tree().create_timer(1).timeout
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png("res://.godot/%s.png" % title)
