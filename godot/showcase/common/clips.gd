extends RefCounted
## Guesses from their names which of a model's clips suit each part of the show.

var all: PackedStringArray

## The guest's main clip, the one on its upper body, and the one that a late input starts.
var gait: String
var gesture: String
var stunt: String
var cheer: String


func _init(names: PackedStringArray) -> void:
	all = names
	gait = _find(["animate", "run", "walk", "move", "fly"], 0)
	gesture = _find(["wave", "cheer", "attack", "survey", "look"], 1)
	stunt = _find(["flip", "jump", "dodge", "attack"], 2)
	cheer = _find(["cheer", "dance", "walk", "run"], 0)


## Without the "animation.model." that Bedrock's names begin with.
static func title_of(clip: String) -> String:
	var parts := clip.split(".", true, 2)
	return parts[2] if parts.size() == 3 and parts[0] == "animation" else clip


## The shortest name that has the earliest of the words.
func _find(words: PackedStringArray, otherwise: int) -> String:
	for word: String in words:
		var best := ""
		for clip: String in all:
			if word in clip.to_lower() and (best.is_empty() or clip.length() < best.length()):
				best = clip
		if not best.is_empty():
			return best
	return all[otherwise % all.size()]
