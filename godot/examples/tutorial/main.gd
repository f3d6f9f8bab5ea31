extends Node3D

var port := 7777
var label := Label.new()


func _ready() -> void:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 1.2, 3)
	var spawner := MultiplayerSpawner.new()
	spawner.spawn_path = ^".."
	spawner.add_spawnable_scene("res://character.tscn")
	for node: Node in [camera, DirectionalLight3D.new(), label, spawner]:
		add_child(node, true)
	label.text = "Press H to host, or J to join."


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or multiplayer.multiplayer_peer is ENetMultiplayerPeer:
		return
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if key.keycode == KEY_H and peer.create_server(port) == OK:
		multiplayer.multiplayer_peer = peer
		multiplayer.peer_connected.connect(add_character)
		multiplayer.peer_disconnected.connect(remove_character)
		add_character(1)
		label.text = "Host"
	elif key.keycode == KEY_J and peer.create_client("127.0.0.1", port) == OK:
		multiplayer.multiplayer_peer = peer
		label.text = "Client"


func add_character(peer_id: int) -> void:
	var character := (load("res://character.tscn") as PackedScene).instantiate()
	character.name = str(peer_id)
	add_child(character)


func remove_character(peer_id: int) -> void:
	get_node(str(peer_id)).queue_free()


@rpc("call_local", "reliable")
func announce(text: String) -> void:
	label.text = text
