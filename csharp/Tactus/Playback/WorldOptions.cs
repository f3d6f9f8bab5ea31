using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The settings of a <see cref="World"/>. Each member's help gives its default.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Ticks a second, 60 by default. Libraries baked for another rate are refused.</summary>
        public int? TickRate { get; set; }

        /// <summary>The tick that its clock starts at.</summary>
        public long Start { get; set; }

        /// <summary>How many ticks back it can rewind and sample, 64 by default.</summary>
        public long? History { get; set; }

        /// <summary>How many ticks a replay may move a cosmetic event, and still count it as played: 3.</summary>
        public long? CosmeticWindow { get; set; }

        /// <summary>With an entity's handle, it seeds the entity's graphs and its Molang.</summary>
        public ulong Seed { get; set; }

        internal unsafe tactus_world_options ToNative()
        {
            tactus_world_options native;
            tactus_world_options_init(&native, SizeOf<tactus_world_options>());
            native.tick_rate = TickRate ?? native.tick_rate;
            native.start = Start;
            native.history = History ?? native.history;
            native.cosmetic_window = CosmeticWindow ?? native.cosmetic_window;
            native.seed = Seed;
            return native;
        }
    }
}
