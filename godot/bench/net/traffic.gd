extends SceneTree
## What a server sends one client for the same scene, by TactusSync and by MultiplayerSynchronizer.
## docs/performance.md has the method.

const CHARACTERS := 100
const WARM_UP_TICKS := 90
const TICKS := 300
const CLIPS: Array[StringName] = [&"idle", &"walk", &"run", &"attack"]


## What a MultiplayerSynchronizer carries, since AnimationPlayer's own position cannot be set.
class Carried:
	extends Node
	var clip := &"idle"
	var position := 0.0


func _initialize() -> void:
	await process_frame
	Engine.max_fps = Engine.physics_ticks_per_second
	var tactus := await _measure(_make_tactus_character.bind(_bake()))
	var every_tick := await _measure(_make_stock_character.bind(0.0))
	var ten_a_second := await _measure(_make_stock_character.bind(0.1))
	var figures := {
		"godot_bytes_per_second": tactus,
		"synchronizer_bytes_per_second": every_tick,
		"synchronizer_10hz_bytes_per_second": ten_a_second,
		"synchronizer_vs_tactus_bytes": snappedf(every_tick / tactus, 0.1),
		"synchronizer_10hz_vs_tactus_bytes": snappedf(ten_a_second / tactus, 0.1),
	}
	print("FIGURES ", JSON.stringify(figures, "", false))
	quit()


## Bytes a second, with ENet's headers.
func _measure(make: Callable) -> float:
	var listener := ENetMultiplayerPeer.new()
	listener.set_bind_ip("127.0.0.1")
	listener.create_server(0)
	var caller := ENetMultiplayerPeer.new()
	caller.create_client("127.0.0.1", listener.host.get_local_port())
	var server := _add_peer("Server", listener, make)
	var client := _add_peer("Client", caller, make)

	seed(1)
	for tick: int in WARM_UP_TICKS + TICKS:
		if tick == WARM_UP_TICKS:
			listener.host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)
		await physics_frame
		_play(server.get_child(randi() % CHARACTERS), CLIPS.pick_random())
		for character: Node in server.get_children():
			if character is Carried:
				(character as Carried).position += 1.0 / Engine.physics_ticks_per_second
	var sent := listener.host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)

	for tick: int in 30:
		await physics_frame
	for index: int in CHARACTERS:
		if _clip_of(client.get_child(index)) != _clip_of(server.get_child(index)):
			push_error("The client does not have the server's clips.")
	for branch: Node in [client, server]:
		branch.multiplayer.multiplayer_peer.close()
		branch.free()
	return roundf(sent * Engine.physics_ticks_per_second / TICKS)


func _add_peer(title: String, peer: MultiplayerPeer, make: Callable) -> Node:
	var branch := Node.new()
	branch.name = title
	root.add_child(branch)
	set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	branch.multiplayer.multiplayer_peer = peer
	for index: int in CHARACTERS:
		var character: Node = make.call()
		character.name = str(index)
		branch.add_child(character)
	return branch


func _play(character: Node, clip: StringName) -> void:
	if character is TactusPlayer:
		(character as TactusPlayer).play(clip, 8)
	elif (character as Carried).clip != clip:
		(character as Carried).clip = clip
		(character as Carried).position = 0.0


func _clip_of(character: Node) -> StringName:
	return character.get(&"current_animation" if character is TactusPlayer else &"clip")


func _bake() -> Dictionary:
	var library := AnimationLibrary.new()
	for clip: StringName in CLIPS:
		var animation := Animation.new()
		animation.loop_mode = Animation.LOOP_LINEAR
		library.add_animation(clip, animation)
	var source := AnimationPlayer.new()
	source.add_animation_library(&"", library)
	var baker := TactusPlayer.new()
	baker.add_child(source)
	baker.bake_from(source)
	var libraries := baker.libraries
	baker.free()
	return libraries


func _make_tactus_character(libraries: Dictionary) -> Node:
	var player := TactusPlayer.new()
	player.libraries = libraries
	player.autoplay = CLIPS[0]
	player.add_child(TactusSync.new(), true)
	return player


## The name is sent only when it changes.
func _make_stock_character(interval: float) -> Node:
	var config := SceneReplicationConfig.new()
	config.add_property(^".:position")
	config.add_property(^".:clip")
	config.property_set_replication_mode(^".:clip", SceneReplicationConfig.REPLICATION_MODE_ON_CHANGE)
	var synchronizer := MultiplayerSynchronizer.new()
	synchronizer.replication_config = config
	synchronizer.replication_interval = interval
	var character := Carried.new()
	character.add_child(synchronizer, true)
	return character
