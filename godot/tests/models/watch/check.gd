@tool
extends EditorPlugin
## Drops one more animation file beside the beetle, and waits for the editor to import that again.


func _ready():
	var files = EditorInterface.get_resource_filesystem()
	await get_tree().create_timer(1).timeout
	while files.is_scanning():
		await get_tree().process_frame
	printerr("TEST a new animation file reaches its model")
	FileAccess.open("res://beetle/more.json", FileAccess.WRITE).store_string('{"animations": {"nap": {}}}')
	files.scan()
	while not "res://beetle/beetle.geo.json" in await files.resources_reimported:
		pass
	var scene = ResourceLoader.load("res://beetle/beetle.geo.json", "", ResourceLoader.CACHE_MODE_IGNORE)
	var beetle = scene.instantiate()
	if not beetle.get_node("TactusPlayer").get_animation_library("").has_animation("nap"):
		printerr("FAIL it is not there")
	beetle.free()
	await get_tree().create_timer(0.5).timeout
	printerr("FINISHED")
	get_tree().quit()
