extends Node3D
## All that is replicated. The server and each client build it, at the same path.

const Clips := preload("clips.gd")
const Duel := preload("../duel/duel.gd")
const DUEL := preload("../duel/duel.tscn")
const GuestModel := preload("guest_model.gd")
const Model := preload("res://addons/tactus/model.gd")
const Seats := preload("seats.gd")

const ONE := 65536
const GUEST_PLACE := Vector3(-6.2, 1.3, -11.5)
const GUEST_SIZE := 1.45
const CREATURE_PLACE := Vector3(8, 1.3, -10.5)
const CREATURE_SIZE := 1.5

## After TactusSyncHub and the crowd, which between them bring all the characters to one tick.
const AFTER_REPLICATION := (1 << 30) + 2

## Hashing every member is too slow for every tick.
const TICKS_BETWEEN_CROWD_CHECKSUMS := 30

var duel: Duel = DUEL.instantiate()
var guest: TactusPlayer
var creature: TactusPlayer
var crowd := TactusCrowd3D.new()
var guest_model := GuestModel.new()
var clips: Clips
var seats: Seats


## Returns false after an error.
func assemble(options: Dictionary, crowd_size: int) -> bool:
	name = "Characters"
	add_child(duel)
	add_child(crowd)
	var library := load("res://model.tactus") as TactusLibrary
	var beetle := Model.load_model("res://beetle/beetle.geo.json")
	if library == null or beetle == null or not guest_model.read(options.model, options.is_gltf, options.joints):
		return false
	clips = Clips.new(library.get_animation_list())
	seats = Seats.new(crowd_size)

	guest = _add(guest_model.root, "Guest", _standing(GUEST_PLACE, 0.45, GUEST_SIZE) * guest_model.fit)
	guest.libraries = {&"": library}
	for clip: String in clips.all:
		guest.set_animation_loop_mode(clip, Animation.LOOP_LINEAR)
	guest.hit_shapes = guest_model.hit_shapes
	if not guest_model.upper_body.is_empty():
		guest.add_mask("upper", {guest_model.upper_body: ONE})
	creature = _add(beetle, "Creature", _standing(CREATURE_PLACE, 2.2, CREATURE_SIZE))
	_fill_stands(library)
	return true


func is_following() -> bool:
	var syncs := _fighters_syncs() + [_sync_of(guest), _sync_of(creature)]
	return syncs.all(func(sync: TactusSync) -> bool: return sync.is_following())


func get_tick() -> int:
	return guest.get_tick()


## By subject, for the tick that has just been replicated.
func checksums() -> Dictionary:
	var sums := {
		"Fighters": _fighters_syncs().map(func(sync: TactusSync) -> int: return sync.get_checksum()).hash(),
		"Guest": _sync_of(guest).get_checksum(),
		"Creature": _sync_of(creature).get_checksum(),
	}
	if get_tick() % TICKS_BETWEEN_CROWD_CHECKSUMS == 0:
		sums["Crowd"] = crowd.get_checksum()
	return sums


## Their swords' too.
func _fighters_syncs() -> Array:
	var syncs := []
	for fighter: Fighter in duel.fighters:
		syncs.append_array([fighter.sync, fighter.get_node(^"Sword/TactusSync")])
	return syncs


func _add(model: Node3D, title: String, place: Transform3D) -> TactusPlayer:
	model.name = title
	model.transform = place
	var player: TactusPlayer = model.get_node(^"TactusPlayer")
	var sync := TactusSync.new()
	sync.name = "Sync"
	player.add_child(sync)
	add_child(model)
	return player


func _fill_stands(library: TactusLibrary) -> void:
	crowd.name = "Crowd"
	crowd.library = library
	crowd.history_ticks = 0
	crowd.replicated = true
	crowd.cast_shadows = false
	crowd.max_exact_members = 200
	for place: Transform3D in seats.places:
		crowd.add_member(place * guest_model.fit)


static func _standing(place: Vector3, turn: float, size: float) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, turn).scaled(Vector3.ONE * size), place)


static func _sync_of(player: TactusPlayer) -> TactusSync:
	return player.get_node(^"Sync")
