extends "res://support/suite.gd"
## A server and a client in one process, each with its own branch of the tree, joined on loopback.

const SlowPeer = preload("res://support/slow_peer.gd")
const LISTS = ["predicted_controllers", "client_controllers", "predicted_inputs"]

var branches = []


func _exit_tree():
	for list in LISTS:
		set_list(list, [])
	for branch in branches:
		get_tree().get_multiplayer(branch).multiplayer_peer.close()
		get_tree().set_multiplayer(null, branch)


func set_list(list, names):
	ProjectSettings.set_setting("tactus/network/" + list, PackedStringArray(names))


## Returns the server's branch and the client's. With a lag, each has a SlowPeer, which for the server may be a subclass.
func add_branches(lag = null, slow_peer = SlowPeer):
	var listener = ENetMultiplayerPeer.new()
	listener.set_bind_ip("127.0.0.1")
	listener.create_server(0)
	var caller = ENetMultiplayerPeer.new()
	caller.create_client("127.0.0.1", listener.host.get_local_port())
	return [_add_branch("Server", listener, lag, slow_peer), _add_branch("Client", caller, lag, SlowPeer)]


func add_sync(puppet):
	puppet.player.callback_mode_process = TactusPlayer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	var sync = TactusSync.new()
	sync.name = "Sync"
	puppet.add_child(sync)
	return sync


func until(condition):
	for frame in 300:
		if not condition.call():
			await get_tree().physics_frame
	check(condition.call(), "it waited in vain")


func _add_branch(title, peer, lag, slow_peer):
	var branch = Node.new()
	branch.name = title
	add_child(branch)
	branches.append(branch.get_path())
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	if lag != null:
		peer = slow_peer.new(peer)
		peer.lag = lag
	branch.multiplayer.multiplayer_peer = peer
	return branch
