using System;
using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The state of the link between a server and a client.</summary>
    public enum LinkStatus
    {
        /// <summary>They have yet to compare their terms.</summary>
        Connecting = TACTUS_LINK_CONNECTING,

        /// <summary>The client is following the server.</summary>
        Connected = TACTUS_LINK_CONNECTED,

        /// <summary>Their terms differ.</summary>
        Refused = TACTUS_LINK_REFUSED,

        /// <summary>The other has gone silent.</summary>
        TimedOut = TACTUS_LINK_TIMED_OUT,
    }

    /// <summary>Counts of packets and bytes, without the transport's own headers.</summary>
    public readonly struct Traffic
    {
        private readonly tactus_traffic _counts;

        internal Traffic(tactus_traffic counts) => _counts = counts;

        /// <summary>The packets given to the sender.</summary>
        public long PacketsSent => (long)_counts.packets_sent;

        /// <summary>Their bytes.</summary>
        public long BytesSent => (long)_counts.bytes_sent;

        /// <summary>The part of those that gave clients the whole state of what came into range.</summary>
        public long JoinBytesSent => (long)_counts.join_bytes_sent;

        /// <summary>The packets taken.</summary>
        public long PacketsReceived => (long)_counts.packets_received;

        /// <summary>Those of them that were dropped as damaged.</summary>
        public long MalformedPackets => (long)_counts.malformed_packets;

        /// <summary>How often state had to be sent afresh.</summary>
        public long Resyncs => (long)_counts.resyncs;

        /// <summary>Game events that a client fell too far behind to be given.</summary>
        public long EventsLost => (long)_counts.events_lost;
    }

    /// <summary>Sends a server's packet, unreliably. The span lasts for the call.</summary>
    public delegate void ServerSender(uint client, ReadOnlySpan<byte> packet);

    /// <summary>Sends a client's packet, unreliably. The span lasts for the call.</summary>
    public delegate void ClientSender(ReadOnlySpan<byte> packet);
}
