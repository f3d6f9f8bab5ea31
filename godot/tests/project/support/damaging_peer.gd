extends "res://support/slow_peer.gd"
## Changes one number on its way, as a faulty transport might. That is a real desync with a known tick and field.

## Its bits alternate, so it can be found in a packet wherever it begins.
const NUMBER = 0x5555555555

## Long enough for the packet's resends, and too short for the resync.
const FRAMES = 30

var _first_frame = -1


func _put_packet_script(bytes):
	if _first_frame < 0 or Engine.get_physics_frames() < _first_frame + FRAMES:
		for index in range(1, bytes.size() - 1):
			if bytes[index] in [0x55, 0xaa] and bytes[index - 1] == bytes[index] and bytes[index + 1] == bytes[index]:
				bytes[index] ^= 1
				_first_frame = Engine.get_physics_frames() if _first_frame < 0 else _first_frame
				break
	return super(bytes)
