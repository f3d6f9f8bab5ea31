using System;
using System.Numerics;
using Tactus.Native;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>Where an entity is in the world, or on its parent's joint. The default is the origin.</summary>
    public struct Placement : IEquatable<Placement>
    {
        private static readonly (Vec3, Vec3, Vec3) s_plainAxes =
            (new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1));

        private Fixed? _scale;

        /// <summary>At a position, with no turn unless given.</summary>
        public Placement(Vec3 position, Quat rotation = default) : this() =>
            (Position, Rotation) = (position, rotation);

        /// <summary>Where its origin is.</summary>
        public Vec3 Position { get; set; }

        /// <summary>Which way it faces.</summary>
        public Quat Rotation { get; set; }

        /// <summary>Its size: 1, unless given.</summary>
        public Fixed Scale { readonly get => _scale ?? 1; set => _scale = value; }

        /// <summary>Where its x, y and z axes go before the rest, if it is mirrored or stretched.</summary>
        public (Vec3 X, Vec3 Y, Vec3 Z)? Axes { get; set; }

        private readonly (Vec3, Quat, Fixed, (Vec3, Vec3, Vec3)) Parts =>
            (Position, Rotation, Scale, Axes ?? s_plainAxes);

        internal readonly tactus_placement Native
        {
            get
            {
                (Vec3 x, Vec3 y, Vec3 z) = Axes ?? s_plainAxes;
                return new tactus_placement
                {
                    position = Position.Native,
                    rotation = Rotation.Native,
                    scale = Scale.Raw,
                    axes_0 = x.Native,
                    axes_1 = y.Native,
                    axes_2 = z.Native,
                };
            }
        }

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Placement a, Placement b) => a.Parts == b.Parts;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Placement a, Placement b) => !(a == b);

        /// <summary>For drawing: from the model's space to the world.</summary>
        public readonly Matrix3x4 ToMatrix()
        {
            (Vec3 x, Vec3 y, Vec3 z) = Axes ?? s_plainAxes;
            var axes = new Matrix4x4(
                (float)x.X, (float)x.Y, (float)x.Z, 0,
                (float)y.X, (float)y.Y, (float)y.Z, 0,
                (float)z.X, (float)z.Y, (float)z.Z, 0,
                0, 0, 0, 1);
            return new Matrix3x4(axes * Matrix4x4.CreateScale((float)Scale)
                * Matrix4x4.CreateFromQuaternion((Quaternion)Rotation.Normalized())
                * Matrix4x4.CreateTranslation((Vector3)Position));
        }

        /// <inheritdoc/>
        public readonly bool Equals(Placement other) => this == other;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Placement other && this == other;

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Parts.GetHashCode();

        /// <inheritdoc/>
        public override readonly string ToString() => $"position {Position}, rotation {Rotation}, scale {Scale}";

        /// <summary>Takes a point from the world into the model's space, such as a target for a modifier.</summary>
        public readonly unsafe Vec3 ToModelSpace(Vec3 point)
        {
            tactus_placement placement = Native;
            tactus_vec3 given = point.Native;
            tactus_vec3 moved;
            Check(tactus_to_model_space(&placement, &given, &moved));
            return Vec3.From(moved);
        }

        internal static Placement From(in tactus_placement native)
        {
            var axes = (Vec3.From(native.axes_0), Vec3.From(native.axes_1), Vec3.From(native.axes_2));
            return new Placement(Vec3.From(native.position), Quat.From(native.rotation))
            {
                Scale = Fixed.FromRaw(native.scale),
                Axes = axes == s_plainAxes ? ((Vec3, Vec3, Vec3)?)null : axes,
            };
        }
    }
}
