extends RefCounted
## Where the crowd stands: rows of a bowl around the ring.

const FIRST_RADIUS := 19.0
const FIRST_HEIGHT := 3.0
const ROW_DEPTH := 1.2
const SEAT_WIDTH := 1.05

## Each faces the center, with +z as its front.
var places: Array[Transform3D] = []

## For each place, from 0 to 1 around the ring, and from 0 at the front to 1 at the back.
var spots := PackedVector2Array()
var rows := 0


func _init(count: int) -> void:
	while places.size() < count:
		var in_row := mini(int(TAU * radius_of(rows) / SEAT_WIDTH), count - places.size())
		for seat: int in in_row:
			var across := (seat + 0.25 + 0.5 * (rows % 2)) / in_row
			places.append(place_at(across, radius_of(rows), height_of(rows)))
			spots.append(Vector2(across, rows))
		rows += 1
	for index: int in count:
		spots[index].y /= rows


static func radius_of(row: float) -> float:
	return FIRST_RADIUS + ROW_DEPTH * row


static func height_of(row: float) -> float:
	return FIRST_HEIGHT + row * (0.33 + 0.002 * row)


static func place_at(across: float, radius: float, height: float) -> Transform3D:
	var turn := Basis(Vector3.UP, lerpf(PI, -PI, across))
	return Transform3D(turn, turn * Vector3(0, height, -radius))
