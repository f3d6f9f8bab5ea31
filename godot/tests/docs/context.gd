extends CharacterBody3D
## What the manual's GDScript takes for granted.

var player: TactusPlayer
var rider: TactusPlayer
var sync: TactusSync
var crowd: TactusCrowd3D
var tiles: TactusTileSet
var skeleton: Skeleton3D
var surface: SurfaceTool
var image: Image
var positions: PackedVector3Array
var bytes_from_server: PackedByteArray
var definitions: Dictionary
var muzzle: Vector3
var direction: Vector3
var armour: int
