class_name Bot
extends RefCounted
## Presses buttons by the tick alone, so that a fight can be repeated.

const TICKS_A_CHOICE := 9


static func buttons(tick: int, facing: int) -> int:
	var forwards := Fighter.Buttons.RIGHT if facing > 0 else Fighter.Buttons.LEFT
	var backwards := Fighter.Buttons.LEFT if facing > 0 else Fighter.Buttons.RIGHT
	var choices: Array[int] = [forwards, forwards, forwards, forwards, forwards, backwards, 0]
	choices.append_array([Fighter.Buttons.PUNCH, Fighter.Buttons.PUNCH, Fighter.Buttons.KICK])
	@warning_ignore("integer_division")
	return choices[hash([tick / TICKS_A_CHOICE, facing]) % choices.size()]
