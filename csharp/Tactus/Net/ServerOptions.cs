using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The settings of a <see cref="Server"/>. What is not given has the same default as in C++.</summary>
    public sealed class ServerOptions
    {
        /// <summary>The most for each client. It sends less if the client's link cannot carry that.</summary>
        public int? MaxPacketsPerTick { get; set; }

        /// <summary>From 256 to 1,200. Lower it to leave room for a header of the transport's own.</summary>
        public int? PacketBytes { get; set; }

        /// <summary>How many game events of one entity may wait for a client that has fallen behind.</summary>
        public int? MaxEventBacklog { get; set; }

        /// <summary>
        /// Ticks between digests, from which a client can tell that it needs a resync. Zero for none.
        /// </summary>
        public long? ResyncInterval { get; set; }

        /// <summary>The least number of ticks between two resyncs of one client.</summary>
        public long? ResyncCooldown { get; set; }

        /// <summary>A client that acknowledges nothing for this many ticks is dropped.</summary>
        public long? Timeout { get; set; }

        /// <summary>How many ticks back a predicted play may start, so that it stays where its owner has it.</summary>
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
