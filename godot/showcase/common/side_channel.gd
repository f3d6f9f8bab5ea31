extends Node
## A clean connection beside the bad link, for the controls and for checking the client. Nothing that
## comes by it moves the characters.

signal closed

const ADDRESS := "127.0.0.1"

var _stream: StreamPeerTCP

## By subject.
var _handlers: Dictionary


func _init(stream: StreamPeerTCP, handlers: Dictionary) -> void:
	_stream = stream
	_handlers = handlers


func _physics_process(_delta: float) -> void:
	_stream.poll()
	if _stream.get_status() in [StreamPeerTCP.STATUS_NONE, StreamPeerTCP.STATUS_ERROR]:
		closed.emit()
	while is_open() and _stream.get_available_bytes() > 0:
		var message: Array = _stream.get_var()
		(_handlers[message[0]] as Callable).callv(message[1])


func is_open() -> bool:
	return _stream.get_status() == StreamPeerTCP.STATUS_CONNECTED


func send(subject: String, arguments: Array = []) -> void:
	if is_open():
		_stream.set_no_delay(true)
		_stream.put_var([subject, arguments])


## ENet gives up on a peer that stalls.
static func make_patient(peer: ENetPacketPeer) -> void:
	peer.set_timeout(32, 60_000, 60_000)
