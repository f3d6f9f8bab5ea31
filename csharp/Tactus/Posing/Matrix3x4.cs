using System.Numerics;
using System.Runtime.InteropServices;

namespace Tactus
{
    /// <summary>For drawing: three rows of (x axis, y axis, z axis, translation), as twelve floats.</summary>
    [StructLayout(LayoutKind.Sequential, Pack = sizeof(float))]
    public struct Matrix3x4
    {
        /// <summary>The row that gives x.</summary>
        public Vector4 X;

        /// <summary>The row that gives y.</summary>
        public Vector4 Y;

        /// <summary>The row that gives z.</summary>
        public Vector4 Z;

        /// <summary>From a matrix of System.Numerics, whose translation is in its last row.</summary>
        public Matrix3x4(Matrix4x4 m)
        {
            X = new Vector4(m.M11, m.M21, m.M31, m.M41);
            Y = new Vector4(m.M12, m.M22, m.M32, m.M42);
            Z = new Vector4(m.M13, m.M23, m.M33, m.M43);
        }

        /// <summary>Where it takes the origin.</summary>
        public readonly Vector3 Translation => new Vector3(X.W, Y.W, Z.W);

        /// <summary>As a matrix of System.Numerics.</summary>
        public readonly Matrix4x4 ToMatrix4x4() => new Matrix4x4(
            X.X, Y.X, Z.X, 0,
            X.Y, Y.Y, Z.Y, 0,
            X.Z, Y.Z, Z.Z, 0,
            X.W, Y.W, Z.W, 1);
    }
}
