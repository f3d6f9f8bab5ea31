@tool
extends RefCounted
## What one running game has reported.

const RateMeter := preload("rate_meter.gd")

const MAX_ENTRIES := 200


class Player:
	## As in the last report.
	var fields := {}
	var bytes := RateMeter.new()
	var corrections := 0

	## With a peer's. It is kept here so that it outlasts the game.
	var ticks_compared := 0

	## Its latest events and corrections, oldest first.
	var entries: Array[Dictionary] = []

	## Grows whenever those change.
	var revision := 0

	func add_entry(entry: Dictionary) -> void:
		# A game that rolls back on every tick would fill the list with repeats.
		if entry.occasion != "" and (entry in entries or entry.occasion == "replay" and _as_first(entry) in entries):
			return
		if entry.kind == "loop":
			# Only a clip's latest loop is listed, or they would push out everything else.
			entries = entries.filter(func(old: Dictionary) -> bool: return old.kind != "loop" or old.text != entry.text)
		entries.append(entry)
		revision += 1
		if entries.size() > MAX_ENTRIES:
			entries.pop_front()

	static func _as_first(entry: Dictionary) -> Dictionary:
		var first := entry.duplicate()
		first.occasion = ""
		return first


class Link:
	var fields := {}
	var sent := RateMeter.new()
	var received := RateMeter.new()


var is_running := true
var has_reported := false
var draws_shapes := false

# Each Player and Link, by the id of its node.
var players := {}
var links := {}

## The id of a player, and its active nodes.
var selected := 0
var nodes := []


func take_report(report: Dictionary) -> void:
	has_reported = true
	draws_shapes = report.draws_shapes
	selected = report.selected
	nodes = report.nodes

	var old_players := players
	players = {}
	for fields: Dictionary in report.players:
		var player: Player = old_players[fields.id] if old_players.has(fields.id) else Player.new()
		players[fields.id] = player
		player.fields = fields
		player.corrections += fields.corrections
		player.bytes.add(report.seconds, fields.get("bytes", 0))
		for entry: Dictionary in fields.entries:
			player.add_entry(entry)

	var old_links := links
	links = {}
	for id: int in report.links:
		var link: Link = old_links[id] if old_links.has(id) else Link.new()
		links[id] = link
		link.fields = report.links[id]
		link.sent.add(report.seconds, link.fields.bytes_sent)
		link.received.add(report.seconds, link.fields.bytes_received)


func clear() -> void:
	for player: Player in players.values():
		player.corrections = 0
		player.entries.clear()
		player.revision += 1


## For a gap in the reports, which a rate must not span.
func forget_rates() -> void:
	links.clear()
	for player: Player in players.values():
		player.bytes = RateMeter.new()
