using System;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>Hashes for a game's own checksums. They are 64-bit XXH3, and never change.</summary>
    public static class Hash
    {
        /// <summary>The hash of some bytes.</summary>
        public static unsafe ulong OfBytes(ReadOnlySpan<byte> bytes, ulong seed = 0)
        {
            ulong hash;
            fixed (byte* start = &Marshalling.First(bytes))
            {
                TactusException.Check(tactus_hash_bytes(start, (UIntPtr)bytes.Length, seed, &hash));
            }
            return hash;
        }

        /// <summary>Folds one more value into a running hash. Order matters.</summary>
        public static ulong Combine(ulong hash, ulong value) => tactus_hash_combine(hash, value);
    }
}
