extends Node
## Relays a client's datagrams to the server and back, and delays, reorders and loses them. It keeps the
## game's time, since the peers send and read only once a tick.

const SideChannel := preload("../common/side_channel.gd")

const USUAL := {latency = 80.0, jitter = 20.0, loss = 10.0}

## How far back the measurements go.
const WINDOW_MS := 5000

## Latency and jitter are milliseconds each way, and loss is a percentage.
var faults := USUAL

var _now := 0.0
var _random := RandomNumberGenerator.new()
var _front := PacketPeerUDP.new()
var _back := PacketPeerUDP.new()
var _server_port: int
var _client_port := 0
var _in_flight: Array[Datagram] = []
var _recent: Array[Datagram] = []


class Datagram:
	var bytes: PackedByteArray
	var is_to_client: bool
	var is_lost: bool
	var sent_at: float
	var due_at: float
	var took := -1.0


func _init(server_port: int) -> void:
	_server_port = server_port
	_random.seed = 1
	_front.bind(0, SideChannel.ADDRESS, 1 << 20)


func _physics_process(delta: float) -> void:
	_now += 1000 * delta
	while _front.get_available_packet_count() > 0:
		var bytes := _front.get_packet()
		if _front.get_packet_port() != _client_port:
			_take_client(_front.get_packet_port())
		_carry(bytes, false)
	while _back.get_available_packet_count() > 0:
		_carry(_back.get_packet(), true)

	for datagram: Datagram in _in_flight:
		if datagram.due_at <= _now + 500 * delta:
			datagram.took = _now - datagram.sent_at
			(_front if datagram.is_to_client else _back).put_packet(datagram.bytes)
	_in_flight = _in_flight.filter(func(datagram: Datagram) -> bool: return datagram.took < 0)
	while not _recent.is_empty() and _recent[0].sent_at < _now - WINDOW_MS:
		_recent.pop_front()


func port() -> int:
	return _front.get_local_port()


## What it has really done of late. The bytes are ENet's, lost or not, without UDP's and IP's headers.
func measure() -> Dictionary:
	var figures := {latency = 0.0, loss = 0.0, down = 0.0, up = 0.0}
	var delivered := 0
	for datagram: Datagram in _recent:
		figures["down" if datagram.is_to_client else "up"] += datagram.bytes.size() * 1000.0 / WINDOW_MS
		if datagram.is_lost:
			figures.loss += 100.0 / _recent.size()
		elif datagram.took >= 0:
			figures.latency += datagram.took
			delivered += 1
	figures.latency /= maxi(delivered, 1)
	return figures


## From a new socket, so that nothing for the last connection reaches this one.
func _take_client(client_port: int) -> void:
	_client_port = client_port
	_in_flight.clear()
	_front.set_dest_address(SideChannel.ADDRESS, client_port)
	_back = PacketPeerUDP.new()
	_back.bind(0, SideChannel.ADDRESS, 1 << 20)
	_back.set_dest_address(SideChannel.ADDRESS, _server_port)


func _carry(bytes: PackedByteArray, is_to_client: bool) -> void:
	var datagram := Datagram.new()
	datagram.bytes = bytes
	datagram.is_to_client = is_to_client
	datagram.is_lost = _random.randi() % 100 < faults.loss
	datagram.sent_at = _now
	datagram.due_at = _now + faults.latency + _random.randf_range(-faults.jitter, faults.jitter)
	_recent.append(datagram)
	if not datagram.is_lost:
		_in_flight.append(datagram)
