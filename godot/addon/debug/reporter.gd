extends Node
## The game's end of the Tactus debugger. A game has one if it runs under a debugger. It is idle, and sends
## nothing, until the editor asks.

const CAPTURE := &"tactus"
const SHAPES_SETTING := "tactus/debug/draw_hit_shapes"
const REPORTS_A_SECOND := 10.0

var _tools: TactusDebugTools
var _selected := 0
var _reported_at := -INF


func _init(tools: TactusDebugTools) -> void:
	_tools = tools
	name = "TactusReporter"
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	set_process(false)
	EngineDebugger.register_message_capture(CAPTURE, _capture)


func _exit_tree() -> void:
	EngineDebugger.unregister_message_capture(CAPTURE)
	_tools._set_recording(false)


func _process(_delta: float) -> void:
	# This clock stands still at a breakpoint, as the traffic does.
	var seconds := float(Engine.get_physics_frames()) / Engine.physics_ticks_per_second
	if absf(seconds - _reported_at) < 1.0 / REPORTS_A_SECOND:
		return
	_reported_at = seconds
	var report := _tools._take_report(_selected)
	report.seconds = seconds
	report.draws_shapes = bool(ProjectSettings.get_setting_with_override(SHAPES_SETTING))
	_send("report", [report])


func receive(message: String, data: Array) -> void:
	match message:
		"record":
			_tools._set_recording(data[0])
			set_process(data[0])
		"select":
			_selected = data[0]
		"draw_shapes":
			ProjectSettings.set_setting(SHAPES_SETTING, data[0])
		"get_state":
			_send("state", [data[0], _tools._get_state(data[1], data[2])])
		"compare_state":
			_send("difference", [data[0], _tools._compare_state(data[1], data[2], data[3])])


## The engine may call this between any two lines of a script, and so in the middle of a tick.
func _capture(message: String, data: Array) -> bool:
	receive.call_deferred(message, data)
	return true


func _send(message: String, data: Array) -> void:
	EngineDebugger.send_message("%s:%s" % [CAPTURE, message], data)
