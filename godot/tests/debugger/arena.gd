extends Node
## The game that the editor runs twice. The server steers some trees, and damages a packet when a file tells it to.

const DamagingPeer = preload("res://support/damaging_peer.gd")
const Make = preload("res://support/make.gd")
const ORDER = "res://.godot/damage"
const RESULT = "res://.godot/damaged_at"

var fighters = []
var is_server = "host" in OS.get_cmdline_user_args()
var has_damaged = false


func _ready():
	for title in ["Archer", "Guard", "Knight", "Rogue [b]"]:
		fighters.append(_add_fighter(title))
	var port = int(OS.get_environment("TACTUS_PORT"))
	var peer = ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if is_server:
		peer.create_server(port)
	else:
		peer.create_client("127.0.0.1", port)
	var link = DamagingPeer.new(peer)
	link.lag = 3
	multiplayer.multiplayer_peer = link
	multiplayer.peer_connected.connect(func(id): _knight().set_multiplayer_authority(id if is_server else peer.get_unique_id()))


func _physics_process(_delta):
	var frame = Engine.get_physics_frames()
	if not is_server:
		# The server approves nothing.
		if frame % 70 == 0 and _knight().get_node("Sync").is_following():
			_knight().player.get_controller("arms").play_once("slash", 4, 4)
		return
	for index in range(1, fighters.size()):
		var player = fighters[index].player
		player.set("parameters/mix/blend_amount", snappedf(0.4 + 0.2 * sin(frame * 0.02 * index), 0.01))
		if frame % (40 * index) == 0:
			var playback = player.get("parameters/legs/playback")
			playback.travel("run" if playback.get_current_node() == "walk" else "walk")
	if not has_damaged and FileAccess.file_exists(ORDER):
		has_damaged = true
		_knight().player.set_parameter("stamina", DamagingPeer.NUMBER)
		FileAccess.open(RESULT, FileAccess.WRITE).store_string(str(frame))


func _knight():
	return fighters[2]


func _add_fighter(title):
	var walk = Make.calls(Make.ramp(48, Animation.LOOP_LINEAR), {10: ["note", "left"], 34: ["note", "right"]})
	var run = Make.ramp(30, Animation.LOOP_LINEAR)
	var fighter = Make.puppet(self, {"walk": walk, "run": run, "aim": Make.ramp(600, Animation.LOOP_LINEAR), "slash": Make.ramp(30)})
	fighter.name = title
	var fade = {"xfade_time": 0.6}
	var root = Make.blend_tree(AnimationNodeBlend2.new(), [Make.machine(["walk", "run"], {"walk run": fade, "run walk": fade}), "aim"])
	root.rename_node("in0", "legs")
	root.rename_node("in1", "aim")
	fighter.player.bake_from(Make.tree(fighter, root))
	fighter.player.add_parameter("stamina", 0.0)
	fighter.player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var sync = TactusSync.new()
	sync.name = "Sync"
	fighter.add_child(sync)
	return fighter
