extends RefCounted
## Draws one frame, and checks that its verdict is the one that the audit has at that moment.

const Steps := preload("steps.gd")
const Widgets := preload("../client/widgets.gd")


## Call it as a wait ends, when the frame is complete.
static func take(steps: Steps) -> Image:
	RenderingServer.force_draw()
	var picture := steps.get_viewport().get_texture().get_image()
	_check_verdict(steps, picture)
	return picture


## The words are told apart by their width.
static func _check_verdict(steps: Steps, picture: Image) -> void:
	var audit := steps.client.connection.audit
	var label := steps.client.readout.verdict
	var text := "Checksums agree" if audit.agrees() else "Differing since tick %d" % audit.changed_at
	var to_pixels := label.get_viewport().get_final_transform()
	var area := Rect2i(to_pixels * label.get_global_rect())
	var drawn := _width_in_color(picture.get_region(area), Widgets.GOOD if audit.agrees() else Widgets.BAD)
	var size := label.get_theme_font_size(&"font_size")
	var width := label.get_theme_font(&"font").get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
	steps.check(
		label.text == text and absf(drawn / to_pixels.get_scale().x - width) < size / 2.0,
		'The picture does not say "%s" in its color.' % text
	)


static func _width_in_color(picture: Image, color: Color) -> int:
	for x: int in range(picture.get_width() - 1, -1, -1):
		for y: int in picture.get_height():
			var pixel := picture.get_pixel(x, y)
			if Vector3(pixel.r - color.r, pixel.g - color.g, pixel.b - color.b).length() < 0.35:
				return x + 1
	return 0
