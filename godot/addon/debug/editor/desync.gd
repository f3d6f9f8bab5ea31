@tool
extends RefCounted
## The first tick at which two peers' copies of a player differ.


class Peer:
	var game_id: int
	var player_id: int

	## "server", "client" or "rollback".
	var source: String

	func describe() -> String:
		var title := "Session %d" % (game_id + 1)
		return title if source == "rollback" else "%s (%s)" % [title, source]


var path: String
var tick: int
var first: Peer
var second: Peer

## The last tick before it that was compared, and the first after it that agreed. Each is -1 if there is none.
var agreed_at := -1
var agreed_again_at := -1

## What the first peer's game has found. It is empty until that has answered.
var difference := {}


func involves(game_id: int) -> bool:
	return game_id in [first.game_id, second.game_id]


func involves_player(game_id: int, player_id: int) -> bool:
	return [game_id, player_id] in [[first.game_id, first.player_id], [second.game_id, second.player_id]]


func describe() -> String:
	var sentences := PackedStringArray(["Desync at tick %d in %s." % [tick, path], _describe_difference()])
	if agreed_at < 0:
		sentences.append("No earlier tick was compared, so it may have begun before.")
	elif agreed_at < tick - 1:
		sentences.append("The last tick compared before it was %d." % agreed_at)
	if agreed_again_at >= 0:
		sentences.append("They agree again from tick %d." % agreed_again_at)
	return " ".join(sentences)


func _describe_difference() -> String:
	if not difference.has("field"):
		var reason: String = difference.get("error", "a game has yet to answer")
		return "%s and %s differ, but the field is not known: %s." % [first.describe(), second.describe(), reason]
	var field := "Field %s" % difference.field
	if difference.controller != "":
		field += ' of controller "%s"' % difference.controller
	return "%s is %s in %s, and %s in %s." % [field, difference.own, first.describe(), difference.peers, second.describe()]
