using System.Numerics;
using System.Runtime.InteropServices;

namespace Tactus
{
    /// <summary>For drawing: a joint relative to its parent, as ten floats.</summary>
    [StructLayout(LayoutKind.Sequential, Pack = sizeof(float))]
    public struct JointTransform
    {
        /// <summary>Applied second.</summary>
        public Quaternion Rotation;

        /// <summary>Applied last.</summary>
        public Vector3 Translation;

        /// <summary>Applied first.</summary>
        public Vector3 Scale;
    }
}
