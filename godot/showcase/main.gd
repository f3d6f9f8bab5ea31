extends Node
## The server, or a client if there are arguments after "--": its side, and the server's two ports for it.
## godot/tools/showcase.py starts them, and writes the options that they share.

const Client := preload("client/client.gd")
const Server := preload("server/server.gd")


func _ready() -> void:
	var options: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://options.json"))
	var arguments := OS.get_cmdline_user_args()
	var game: Node
	if arguments.is_empty():
		game = Server.new(options)
	else:
		game = Client.new(options, arguments[0].to_int(), arguments[1].to_int(), arguments[2].to_int())
	# Replicated nodes need the same path on every peer.
	game.name = "Game"
	add_child(game)
