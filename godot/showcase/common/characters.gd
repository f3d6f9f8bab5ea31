extends Node3D
## All that is replicated. The server and the client each build it, at the same path.

const Clips := preload("clips.gd")
const HeroModel := preload("hero_model.gd")
const Model := preload("res://addons/tactus/model.gd")
const Seats := preload("seats.gd")

const ONE := 65536
const HERO_PLACE := Vector3(-0.75, 0.3, 0.6)
const HERO_SIZE := 1.45
const CREATURE_PLACE := Vector3(2.3, 0.3, 0.2)
const CREATURE_SIZE := 1.15

## After TactusSyncHub and the crowd, which between them bring all the characters to one tick.
const AFTER_REPLICATION := (1 << 30) + 2

## Hashing every member is too slow for every tick.
const TICKS_BETWEEN_CROWD_CHECKSUMS := 30

var hero: TactusPlayer
var creature: TactusPlayer
var crowd := TactusCrowd3D.new()
var hero_model := HeroModel.new()
var clips: Clips
var seats: Seats


## Returns false after an error.
func assemble(options: Dictionary) -> bool:
	name = "Characters"
	var library := load("res://model.tactus") as TactusLibrary
	var beetle := Model.load_model("res://beetle/beetle.geo.json")
	if library == null or beetle == null or not hero_model.read(options.model, options.is_gltf, options.joints):
		return false
	clips = Clips.new(library.get_animation_list())
	seats = Seats.new(options.crowd)

	hero = _add(hero_model.root, "Hero", _standing(HERO_PLACE, 0.45, HERO_SIZE) * hero_model.fit)
	hero.libraries = {&"": library}
	for clip: String in clips.all:
		hero.set_animation_loop_mode(clip, Animation.LOOP_LINEAR)
	hero.hit_shapes = hero_model.hit_shapes
	if not hero_model.upper_body.is_empty():
		hero.add_mask("upper", {hero_model.upper_body: ONE})
	creature = _add(beetle, "Creature", _standing(CREATURE_PLACE, 2.2, CREATURE_SIZE))
	_add_crowd(library)
	return true


func is_following() -> bool:
	return _sync_of(hero).is_following() and _sync_of(creature).is_following()


## By subject, for the tick that has just been replicated.
func checksums() -> Dictionary:
	var sums := {"Hero": _sync_of(hero).get_checksum(), "Creature": _sync_of(creature).get_checksum()}
	if hero.get_tick() % TICKS_BETWEEN_CROWD_CHECKSUMS == 0:
		sums["Crowd"] = crowd.get_checksum()
	return sums


func _add(model: Node3D, title: String, place: Transform3D) -> TactusPlayer:
	model.name = title
	model.transform = place
	var player: TactusPlayer = model.get_node(^"TactusPlayer")
	var sync := TactusSync.new()
	sync.name = "Sync"
	player.add_child(sync)
	add_child(model)
	return player


func _add_crowd(library: TactusLibrary) -> void:
	crowd.name = "Crowd"
	crowd.library = library
	crowd.history_ticks = 0
	crowd.replicated = true
	crowd.cast_shadows = false
	crowd.max_exact_members = 200
	add_child(crowd)
	for seat: int in seats.places.size():
		crowd.add_member(seats.places[seat] * hero_model.fit)


static func _standing(place: Vector3, turn: float, size: float) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, turn).scaled(Vector3.ONE * size), place)


static func _sync_of(player: TactusPlayer) -> TactusSync:
	return player.get_node(^"Sync")
