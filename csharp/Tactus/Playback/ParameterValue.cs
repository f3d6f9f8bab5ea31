using System;

namespace Tactus
{
    /// <summary>What a parameter is set to. A number, a vector or a rotation converts to one.</summary>
    public readonly struct ParameterValue
    {
        private readonly Fixed _x, _y, _z, _w;

        private ParameterValue(int count, Fixed x, Fixed y = default, Fixed z = default, Fixed w = default)
        {
            Count = (UIntPtr)count;
            (_x, _y, _z, _w) = (x, y, z, w);
        }

        internal UIntPtr Count { get; }

        /// <summary>A number or an angle.</summary>
        public static implicit operator ParameterValue(Fixed number) => new ParameterValue(1, number);

        /// <summary>A whole number.</summary>
        public static implicit operator ParameterValue(long whole) => new ParameterValue(1, whole);

        /// <summary>A 2D vector.</summary>
        public static implicit operator ParameterValue(Vec2 v) => new ParameterValue(2, v.X, v.Y);

        /// <summary>A 3D vector.</summary>
        public static implicit operator ParameterValue(Vec3 v) => new ParameterValue(3, v.X, v.Y, v.Z);

        /// <summary>A rotation.</summary>
        public static implicit operator ParameterValue(Quat q) => new ParameterValue(4, q.X, q.Y, q.Z, q.W);

        internal unsafe long* ToNative(Scratch scratch)
        {
            Fixed* numbers = scratch.Allocate<Fixed>(4);
            (numbers[0], numbers[1], numbers[2], numbers[3]) = (_x, _y, _z, _w);
            return (long*)numbers;
        }
    }
}
