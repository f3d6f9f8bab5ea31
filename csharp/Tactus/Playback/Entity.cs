using System;
using Tactus.Native;

namespace Tactus
{
    /// <summary>Something that a <see cref="World"/> animates. The default is no entity.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        /// <summary>From its parts, such as after they have been saved.</summary>
        public Entity(uint index, uint generation)
        {
            Index = index;
            Generation = generation;
        }

        /// <summary>Its slot, which is used again after it has been destroyed.</summary>
        public uint Index { get; init; }

        /// <summary>It tells apart the entities that have had one slot, and is zero for no entity.</summary>
        public uint Generation { get; init; }

        internal tactus_entity Native => new tactus_entity { index = Index, generation = Generation };

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Entity a, Entity b) => a.Index == b.Index && a.Generation == b.Generation;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Entity a, Entity b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Entity other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Entity other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Index, Generation);

        /// <inheritdoc/>
        public override string ToString() => $"entity {Index}, generation {Generation}";

        internal static Entity From(tactus_entity entity) => new Entity(entity.index, entity.generation);
    }
}
