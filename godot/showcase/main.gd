extends Node
## The server, or with the server's two ports after "--", the client. godot/tools/showcase.py starts
## both, and writes the options that they share.

const Characters := preload("common/characters.gd")
const Client := preload("client/client.gd")
const Server := preload("server/server.gd")


func _ready() -> void:
	var options: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://options.json"))
	var characters := Characters.new()
	add_child(characters)
	if not characters.assemble(options):
		get_tree().quit(1)
		return
	var ports := OS.get_cmdline_user_args()
	if ports.is_empty():
		add_child(Server.new(characters))
	else:
		add_child(Client.new(characters, options, ports[0].to_int(), ports[1].to_int()))
