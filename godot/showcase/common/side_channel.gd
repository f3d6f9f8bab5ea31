extends Node
## A clean connection beside the bad link, for the controls and for checking the client. Nothing that
## comes by it moves the characters.

signal closed

const Characters := preload("characters.gd")

const ADDRESS := "127.0.0.1"
const END_OF_TICK := "end of tick"

## Each end waits for the other after every tick, so a busy machine cannot add to the link's faults.
var is_lockstep := false

var _stream: StreamPeerTCP

## By subject.
var _handlers: Dictionary


func _init(stream: StreamPeerTCP, handlers: Dictionary) -> void:
	_stream = stream
	_stream.set_no_delay(true)
	_handlers = handlers
	process_physics_priority = Characters.AFTER_REPLICATION + 1


func _physics_process(_delta: float) -> void:
	if is_lockstep:
		send(END_OF_TICK)
	while is_open() and (is_lockstep or _stream.get_available_bytes() > 0):
		var message := _receive()
		if message.is_empty() or message[0] == END_OF_TICK:
			break
		(_handlers[message[0]] as Callable).callv(message[1])
	if not is_open():
		set_physics_process(false)
		closed.emit()


func is_open() -> bool:
	_stream.poll()
	return _stream.get_status() == StreamPeerTCP.STATUS_CONNECTED


func send(subject: String, arguments: Array = []) -> void:
	if is_open():
		_stream.put_var([subject, arguments])


## ENet gives up on a peer that stalls.
static func make_patient(peer: ENetPacketPeer) -> void:
	peer.set_timeout(32, 60_000, 60_000)


## It waits for a message, and is empty if the other end has gone.
func _receive() -> Array:
	# Here get_var() would print an error.
	var header := _stream.get_data(4)
	if header[0] != OK:
		return []
	return bytes_to_var(_stream.get_data((header[1] as PackedByteArray).decode_u32(0))[1])
