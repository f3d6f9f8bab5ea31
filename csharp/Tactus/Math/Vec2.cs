using System;

namespace Tactus
{
    /// <summary>Two numbers, such as a stick's position.</summary>
    public readonly struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>From its components.</summary>
        public Vec2(Fixed x, Fixed y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The x component.</summary>
        public Fixed X { get; init; }

        /// <summary>The y component.</summary>
        public Fixed Y { get; init; }

        /// <summary>Adds.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        /// <summary>Subtracts.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        /// <summary>Negates.</summary>
        public static Vec2 operator -(Vec2 v) => new Vec2(-v.X, -v.Y);

        /// <summary>Scales.</summary>
        public static Vec2 operator *(Vec2 v, Fixed factor) => new Vec2(v.X * factor, v.Y * factor);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.X == b.X && a.Y == b.Y;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Vec2 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec2 other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }
}
