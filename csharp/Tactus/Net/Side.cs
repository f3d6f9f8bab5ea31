using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>Whom an event is for, or what a peer is.</summary>
    public enum Side
    {
        /// <summary>The server.</summary>
        Server = TACTUS_SIDE_SERVER,

        /// <summary>The clients.</summary>
        Clients = TACTUS_SIDE_CLIENTS,

        /// <summary>Both, as a host that is also a player is.</summary>
        Both = TACTUS_SIDE_BOTH,
    }
}
