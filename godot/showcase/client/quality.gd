extends RefCounted
## Keeps the game playable where the processor does the drawing.

const FULL_CROWD := 10_000
const SMALL_CROWD := 113
const SOFTWARE_ADAPTERS: PackedStringArray = ["llvmpipe", "softpipe", "swiftshader", "basic render", "software"]

## If the window is then made larger, the 3D view keeps this many lines.
const SMALL_WINDOW := Vector2i(960, 540)


static func is_software() -> bool:
	var adapter := RenderingServer.get_video_adapter_name().to_lower()
	return Array(SOFTWARE_ADAPTERS).any(func(word: String) -> bool: return word in adapter)


static func lower(window: Window, scenery: Node3D, crowd: TactusCrowd3D) -> void:
	crowd.detail_distance = 2.5
	window.mesh_lod_threshold = 2
	window.size = window.size.min(SMALL_WINDOW)
	window.msaa_3d = Viewport.MSAA_DISABLED
	var fit := func() -> void: window.scaling_3d_scale = clampf(float(SMALL_WINDOW.y) / window.size.y, 0.25, 1)
	window.size_changed.connect(fit)
	fit.call()
	var sun: DirectionalLight3D = scenery.get_node(^"Sun")
	sun.shadow_enabled = false
	# This renderer draws a light with no shadows darker.
	sun.light_energy *= 2
	var environment := (scenery.get_node(^"Evening") as WorldEnvironment).environment
	environment.fog_enabled = false
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color("2b1d4f")
