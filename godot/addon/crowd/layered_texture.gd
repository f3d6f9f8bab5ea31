@tool
extends RefCounted
## One of a crowd's data textures, of which only the changed layers are uploaded.

const WIDTH := 256
const FORMATS: Array[Image.Format] = [Image.FORMAT_RGBA8, Image.FORMAT_RF, Image.FORMAT_RGBAF]

var texture: Texture2DArray
var layer_bits := 0


## Whether the upload will make a new texture, which the materials must then be given.
func is_replaced_by(upload: Dictionary) -> bool:
	return (
		texture == null
		or texture.get_layers() != upload["layer_count"]
		or layer_bits != upload["layer_bits"]
	)


## Returns the bytes that were sent.
func apply(upload: Dictionary) -> int:
	var is_replaced := is_replaced_by(upload)
	layer_bits = upload["layer_bits"]
	var rows := (1 << layer_bits) >> 8
	var layers: Dictionary = upload["layers"]
	var images: Array[Image] = []
	var sent := 0
	for index: int in layers:
		var bytes: PackedByteArray = layers[index]
		images.append(Image.create_from_data(WIDTH, rows, false, FORMATS[upload["format"]], bytes))
		sent += bytes.size()
		if not is_replaced:
			texture.update_layer(images.back(), index)
	if is_replaced:
		texture = Texture2DArray.new()
		texture.create_from_images(images)
	return sent


func bind(material: ShaderMaterial, uniform: String) -> void:
	material.set_shader_parameter(uniform, texture)
	material.set_shader_parameter(uniform + "_bits", layer_bits)
