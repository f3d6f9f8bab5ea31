@tool
extends EditorDebuggerPlugin
## Gives each debugger session a Tactus tab, and carries the messages between the games and the monitor.

const Monitor := preload("monitor.gd")
const Tab := preload("tab.gd")

const PREFIX := "tactus:"

var monitor := Monitor.new()

## By the id of the debugger session.
var tabs := {}


func _init() -> void:
	monitor.message_ready.connect(_send)


func _has_capture(capture: String) -> bool:
	return capture + ":" == PREFIX


func _capture(message: String, data: Array, session_id: int) -> bool:
	monitor.receive(session_id, message.trim_prefix(PREFIX), data)
	return true


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var tab := Tab.new(monitor, session_id)
	tabs[session_id] = tab
	tab.visibility_changed.connect(_update_watching)
	session.add_session_tab(tab)
	session.started.connect(monitor.start_game.bind(session_id))
	session.stopped.connect(monitor.stop_game.bind(session_id))
	if session.is_active():
		monitor.start_game(session_id)


## For a plugin that is being turned off while games run.
func close() -> void:
	monitor.keeps_recording = false
	monitor.is_watched = false


func _update_watching() -> void:
	monitor.is_watched = tabs.values().any(
			func(tab: Variant) -> bool: return is_instance_valid(tab) and tab.is_visible_in_tree())


func _send(session_id: int, message: String, data: Array) -> void:
	var session := get_session(session_id)
	# At a breakpoint, a game with no reporter yet would warn of an unknown message.
	if session.is_active() and (monitor.games[session_id].has_reported or not session.is_breaked()):
		session.send_message(PREFIX + message, data)
