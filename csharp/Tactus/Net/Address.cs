using System;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>
    /// The number that a game gives a replicated entity, and one of its two slots. An id converts to one.
    /// </summary>
    public readonly struct Address : IEquatable<Address>
    {
        /// <summary>The second slot holds a model that replaces the first, such as a disguise.</summary>
        public Address(uint id, bool isReplacement = false) => Native = id + (isReplacement ? TACTUS_REPLACEMENT : 0);

        private Address(ulong native) => Native = native;

        /// <summary>The game's number.</summary>
        public uint Id { get => (uint)Native; init => Native = new Address(value, IsReplacement).Native; }

        /// <summary>Whether it is the second slot.</summary>
        public bool IsReplacement
        {
            get => Native >= TACTUS_REPLACEMENT;
            init => Native = new Address(Id, value).Native;
        }

        internal ulong Native { get; private init; }

        /// <summary>The first slot of an id.</summary>
        public static implicit operator Address(uint id) => new Address(id, isReplacement: false);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Address a, Address b) => a.Native == b.Native;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Address a, Address b) => !(a == b);

        /// <summary>The address that an entity of a client's <see cref="HitScene"/> stands for.</summary>
        public static Address Of(Entity entity) => new Address(entity.Index, isReplacement: entity.Generation == 2);

        /// <summary>The entity that stands for it in a client's <see cref="HitScene"/> or crowd.</summary>
        public Entity ToEntity() => new Entity(Id, IsReplacement ? 2U : 1U);

        /// <inheritdoc/>
        public bool Equals(Address other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Address other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Native.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => IsReplacement ? $"the replacement of {Id}" : $"{Id}";

        internal static Address From(ulong native) => new Address(native);
    }
}
