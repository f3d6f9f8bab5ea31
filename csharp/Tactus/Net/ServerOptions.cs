using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The settings of a <see cref="Server"/>. Each member's help gives its default.</summary>
    public sealed class ServerOptions
    {
        /// <summary>The most for each client: 8. It sends less if the client's link cannot carry that.</summary>
        public int? MaxPacketsPerTick { get; set; }

        /// <summary>The largest packet: 1,200. Lower it, as far as 256, to leave room for your own header.</summary>
        public int? PacketBytes { get; set; }

        /// <summary>How many game events of one entity may wait for a client that has fallen behind: 1,024.</summary>
        public int? MaxEventBacklog { get; set; }

        /// <summary>
        /// Ticks between digests, from which a client can tell that it needs a resync: 200. Zero for none.
        /// </summary>
        public long? ResyncInterval { get; set; }

        /// <summary>The least number of ticks between two resyncs of one client: 60.</summary>
        public long? ResyncCooldown { get; set; }

        /// <summary>A client that acknowledges nothing for this many ticks is dropped: 600.</summary>
        public long? Timeout { get; set; }

        /// <summary>How many ticks back a predicted play may start, to stay where its owner has it: 12.</summary>
        public long? MaxBackdating { get; set; }

        internal unsafe tactus_server_options ToNative()
        {
            tactus_server_options native;
            tactus_server_options_init(&native, SizeOf<tactus_server_options>());
            native.max_packets_per_tick =
                SizeOr(MaxPacketsPerTick, native.max_packets_per_tick, nameof(MaxPacketsPerTick));
            native.packet_bytes = SizeOr(PacketBytes, native.packet_bytes, nameof(PacketBytes));
            native.max_event_backlog = SizeOr(MaxEventBacklog, native.max_event_backlog, nameof(MaxEventBacklog));
            native.resync_interval = ResyncInterval ?? native.resync_interval;
            native.resync_cooldown = ResyncCooldown ?? native.resync_cooldown;
            native.timeout = Timeout ?? native.timeout;
            native.max_backdating = MaxBackdating ?? native.max_backdating;
            return native;
        }
    }
}
