using System;
using System.Numerics;
using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>A point or a direction.</summary>
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>From its components.</summary>
        public Vec3(Fixed x, Fixed y, Fixed z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The x component.</summary>
        public Fixed X { get; init; }

        /// <summary>The y component.</summary>
        public Fixed Y { get; init; }

        /// <summary>The z component.</summary>
        public Fixed Z { get; init; }

        /// <summary>Its length.</summary>
        public Fixed Length => Fixed.FromRaw(tactus_vec3_length(Native));

        /// <summary>The same direction, with a length of 1. Zero stays zero.</summary>
        public Vec3 Normalized() => From(tactus_vec3_normalize(Native));

        internal tactus_vec3 Native => new tactus_vec3 { x = X.Raw, y = Y.Raw, z = Z.Raw };

        /// <summary>For drawing.</summary>
        public static explicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>Rounds each component, as a cast to <see cref="Fixed"/> does.</summary>
        public static explicit operator Vec3(Vector3 v) => new Vec3((Fixed)v.X, (Fixed)v.Y, (Fixed)v.Z);

        /// <summary>Adds.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>Subtracts.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>Negates.</summary>
        public static Vec3 operator -(Vec3 v) => new Vec3(-v.X, -v.Y, -v.Z);

        /// <summary>Scales.</summary>
        public static Vec3 operator *(Vec3 v, Fixed factor) => new Vec3(v.X * factor, v.Y * factor, v.Z * factor);

        /// <summary>The dot product.</summary>
        public static Fixed Dot(Vec3 a, Vec3 b) => Fixed.FromRaw(tactus_vec3_dot(a.Native, b.Native));

        /// <summary>The cross product.</summary>
        public static Vec3 Cross(Vec3 a, Vec3 b) => From(tactus_vec3_cross(a.Native, b.Native));

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec3 other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";

        internal static Vec3 From(tactus_vec3 v) =>
            new Vec3(Fixed.FromRaw(v.x), Fixed.FromRaw(v.y), Fixed.FromRaw(v.z));
    }
}
