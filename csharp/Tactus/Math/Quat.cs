using System;
using System.Numerics;
using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>A rotation. As in C++, the default is no turn.</summary>
    public readonly struct Quat : IEquatable<Quat>
    {
        // With the bit of 1.0 flipped, so that a struct of zeros has a W of 1.
        private readonly long _flippedW;

        /// <summary>From its components.</summary>
        public Quat(Fixed x, Fixed y, Fixed z, Fixed w)
        {
            X = x;
            Y = y;
            Z = z;
            _flippedW = w.Raw ^ TACTUS_ONE;
        }

        /// <summary>No turn.</summary>
        public static Quat Identity => default;

        /// <summary>The x component.</summary>
        public Fixed X { get; init; }

        /// <summary>The y component.</summary>
        public Fixed Y { get; init; }

        /// <summary>The z component.</summary>
        public Fixed Z { get; init; }

        /// <summary>The real component.</summary>
        public Fixed W { get => Fixed.FromRaw(_flippedW ^ TACTUS_ONE); init => _flippedW = value.Raw ^ TACTUS_ONE; }

        /// <summary>The same rotation, with a length of 1. Zero gives no turn.</summary>
        public Quat Normalized() => From(tactus_quat_normalize(Native));

        /// <summary>The inverse, if its length is 1.</summary>
        public Quat Conjugate() => new Quat(-X, -Y, -Z, W);

        internal tactus_quat Native => new tactus_quat { x = X.Raw, y = Y.Raw, z = Z.Raw, w = W.Raw };

        /// <summary>For drawing.</summary>
        public static explicit operator Quaternion(Quat q) =>
            new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

        /// <summary>Rounds each component, as a cast to <see cref="Fixed"/> does.</summary>
        public static explicit operator Quat(Quaternion q) => new Quat((Fixed)q.X, (Fixed)q.Y, (Fixed)q.Z, (Fixed)q.W);

        /// <summary>The rotation b followed by a.</summary>
        public static Quat operator *(Quat a, Quat b) => From(tactus_quat_multiply(a.Native, b.Native));

        /// <summary>Turns a vector.</summary>
        public static Vec3 operator *(Quat turn, Vec3 v) => Vec3.From(tactus_quat_rotate(turn.Native, v.Native));

        /// <summary>A turn in radians about an axis of any length.</summary>
        public static Quat FromAxisAngle(Vec3 axis, Fixed angle) =>
            From(tactus_quat_from_axis_angle(axis.Native, angle.Raw));

        /// <summary>Moves along the shorter arc, as t goes from 0 to 1.</summary>
        public static Quat Slerp(Quat from, Quat to, Fixed t) => From(tactus_quat_slerp(from.Native, to.Native, t.Raw));

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Quat a, Quat b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z && a.W == b.W;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Quat a, Quat b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Quat other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Quat other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z, W);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z}, {W})";

        internal static Quat From(tactus_quat q) =>
            new Quat(Fixed.FromRaw(q.x), Fixed.FromRaw(q.y), Fixed.FromRaw(q.z), Fixed.FromRaw(q.w));
    }
}
