extends RefCounted
## Keeps the game playable where the processor does the drawing.

const FULL_CROWD := 10_000
const SMALL_CROWD := 110
const SOFTWARE_ADAPTERS: PackedStringArray = ["llvmpipe", "softpipe", "swiftshader", "basic render", "software"]

## The most lines that the 3D view has in software. The text keeps the window's own.
const SOFTWARE_HEIGHT := 400.0


static func is_software() -> bool:
	var adapter := RenderingServer.get_video_adapter_name().to_lower()
	return Array(SOFTWARE_ADAPTERS).any(func(word: String) -> bool: return word in adapter)


static func lower(window: Window, scenery: Node3D) -> void:
	window.msaa_3d = Viewport.MSAA_DISABLED
	var fit := func() -> void: window.scaling_3d_scale = clampf(SOFTWARE_HEIGHT / window.size.y, 0.25, 1)
	window.size_changed.connect(fit)
	fit.call()
	(scenery.get_node(^"Sun") as DirectionalLight3D).shadow_enabled = false
	var environment := (scenery.get_node(^"Evening") as WorldEnvironment).environment
	environment.fog_enabled = false
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color("2b1d4f")
