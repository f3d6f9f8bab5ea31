extends MultiplayerPeerExtension
## Holds each packet of another peer for some physics frames, and notes the largest.

var lag = 0

## The share of unreliable packets that it drops.
var loss = 0.0
var largest = 0
var inner

var _target = 0
var _mode = 0
var _channel = 0
var _held = []
var _random = RandomNumberGenerator.new()


func _init(peer):
	inner = peer
	_random.seed = 1 if peer.get_unique_id() == 1 else 2
	inner.peer_connected.connect(_on_connected)
	inner.peer_disconnected.connect(_on_disconnected)


func _put_packet_script(bytes):
	largest = maxi(largest, bytes.size())
	if _mode != TRANSFER_MODE_RELIABLE and _random.randf() < loss:
		return OK
	_held.append({"due": Engine.get_physics_frames() + lag, "to": _target, "mode": _mode, "bytes": bytes})
	return OK


func _poll():
	while not _held.is_empty() and _held[0].due <= Engine.get_physics_frames():
		var packet = _held.pop_front()
		inner.set_target_peer(packet.to)
		inner.transfer_mode = packet.mode
		inner.put_packet(packet.bytes)
	inner.poll()


func _get_packet_script():
	return inner.get_packet()


func _get_available_packet_count():
	return inner.get_available_packet_count()


func _get_max_packet_size():
	return 1 << 20


func _get_packet_channel():
	return inner.get_packet_channel()


func _get_packet_mode():
	return inner.get_packet_mode()


func _get_packet_peer():
	return inner.get_packet_peer()


func _set_transfer_channel(channel):
	_channel = channel


func _get_transfer_channel():
	return _channel


func _set_transfer_mode(mode):
	_mode = mode


func _get_transfer_mode():
	return _mode


func _set_target_peer(peer):
	_target = peer


func _is_server():
	return inner.get_unique_id() == 1


func _is_server_relay_supported():
	return true


func _get_unique_id():
	return inner.get_unique_id()


func _get_connection_status():
	return inner.get_connection_status()


func _close():
	inner.close()


func _on_connected(id):
	peer_connected.emit(id)


func _on_disconnected(id):
	peer_disconnected.emit(id)
