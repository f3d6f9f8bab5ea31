using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>A sphere, a capsule or a box, for a hit query.</summary>
    public readonly struct Shape
    {
        private Shape(tactus_shape native) => Native = native;

        internal tactus_shape Native { get; }

        /// <summary>A sphere.</summary>
        public static Shape Sphere(Vec3 center, Fixed radius) =>
            new Shape(new tactus_shape { kind = TACTUS_SPHERE, center = center.Native, radius = radius.Raw });

        /// <summary>All points within a radius of a line.</summary>
        public static Shape Capsule(Vec3 from, Vec3 to, Fixed radius) =>
            new Shape(new tactus_shape
            {
                kind = TACTUS_CAPSULE,
                from = from.Native,
                to = to.Native,
                radius = radius.Raw,
            });

        /// <summary>A box, with no turn unless given.</summary>
        public static Shape Box(Vec3 center, Vec3 halfSize, Quat rotation = default) => new Shape(new tactus_shape
        {
            kind = TACTUS_BOX,
            center = center.Native,
            half_size = halfSize.Native,
            rotation = rotation.Native,
        });
    }
}
