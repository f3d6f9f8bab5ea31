extends RefCounted
## Where the crowd stands: rows of a bowl that curves around the camera.

const CENTER := Vector3(0, 0, 8)
const HALF_ANGLE := deg_to_rad(46)
const FIRST_RADIUS := 21.0
const FIRST_HEIGHT := 3.0
const ROW_DEPTH := 1.2
const SEAT_WIDTH := 1.05

## Each faces the center, with +z as its front.
var places: Array[Transform3D] = []

## For each place, from 0 at the left to 1 at the right, and from 0 at the front to 1 at the back.
var spots := PackedVector2Array()
var rows := 0


func _init(count: int) -> void:
	while places.size() < count:
		var in_row := mini(int(2 * HALF_ANGLE * radius_of(rows) / SEAT_WIDTH), count - places.size())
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
	return FIRST_HEIGHT + row * (0.25 + 0.0013 * row)


static func place_at(across: float, radius: float, height: float) -> Transform3D:
	var turn := Basis(Vector3.UP, lerpf(HALF_ANGLE, -HALF_ANGLE, across))
	return Transform3D(turn, CENTER + turn * Vector3(0, height, -radius))
