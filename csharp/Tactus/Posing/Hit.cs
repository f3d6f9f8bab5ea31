using Tactus.Native;

namespace Tactus
{
    /// <summary>Where a query met a hit shape.</summary>
    public readonly struct Hit
    {
        internal Hit(in tactus_scene_hit native)
        {
            Entity = Entity.From(native.entity);
            Shape = (int)native.shape;
            Distance = Fixed.FromRaw(native.distance);
            Point = Vec3.From(native.point);
            Normal = Vec3.From(native.normal);
        }

        /// <summary>Whose shape it is. In a client's scene, pass it to <see cref="Address.Of"/>.</summary>
        public Entity Entity { get; }

        /// <summary>Its index among the entity's shapes, as in <see cref="Pack.GetHitShapeJoints"/>.</summary>
        public int Shape { get; }

        /// <summary>How far along the query it is.</summary>
        public Fixed Distance { get; }

        /// <summary>In the world.</summary>
        public Vec3 Point { get; }

        /// <summary>It points out of the shape.</summary>
        public Vec3 Normal { get; }

        /// <inheritdoc/>
        public override string ToString() => $"shape {Shape} of {Entity}, at {Point}";

        internal static Hit? OrMiss(in tactus_scene_hit native) => native.shape >= 0 ? new Hit(native) : (Hit?)null;
    }
}
