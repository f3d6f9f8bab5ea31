using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>What a parameter holds.</summary>
    public enum ParameterType
    {
        /// <summary>One number.</summary>
        Number = TACTUS_PARAMETER_NUMBER,

        /// <summary>Two numbers.</summary>
        Vector2 = TACTUS_PARAMETER_VECTOR2,

        /// <summary>Three numbers.</summary>
        Vector3 = TACTUS_PARAMETER_VECTOR3,

        /// <summary>One number, which wraps from the top of its range to the bottom.</summary>
        Angle = TACTUS_PARAMETER_ANGLE,

        /// <summary>A quaternion.</summary>
        Rotation = TACTUS_PARAMETER_ROTATION,
    }
}
