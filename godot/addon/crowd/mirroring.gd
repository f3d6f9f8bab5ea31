@tool
extends RefCounted
## Shader code for a crowd with mirrored members. The engine culls and lights a face by its winding,
## which mirroring reverses. So the shader draws both sides, and chooses for itself.

const VARYING := "varying flat float tactus_handedness;"

## It follows TACTUS_ANIMATE.
const VERTEX := """tactus_handedness = sign(determinant(mat3(tactus_transform(tactus_member(INSTANCE_ID)))));
	BINORMAL *= tactus_handedness;
	tactus_handedness *= sign(determinant(mat3(MODEL_MATRIX)));
	NORMAL *= tactus_handedness;"""


## [param culled] is "back", "front" or "disabled".
static func fragment(culled: String) -> String:
	if culled == "disabled":
		return ""
	return "if (FRONT_FACING %s (tactus_handedness < 0.0)) { discard; }" % ("==" if culled == "back" else "!=")
