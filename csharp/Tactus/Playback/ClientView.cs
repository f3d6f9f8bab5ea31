using Tactus.Native;

namespace Tactus
{
    /// <summary>What a client was showing. Send it with a shot, for the server's <see cref="HitScene"/>.</summary>
    public readonly struct ClientView
    {
        /// <summary>From its parts. With only a time, it sees all of each tick's commands.</summary>
        public ClientView(Fixed time, long confirmed = long.MaxValue) => (Time, Confirmed) = (time, confirmed);

        /// <summary>In ticks.</summary>
        public Fixed Time { get; init; }

        /// <summary>The last tick whose changes had reached the client.</summary>
        public long Confirmed { get; init; }

        internal tactus_view Native => new tactus_view { time = Time.Raw, confirmed = Confirmed };

        /// <inheritdoc/>
        public override string ToString() => $"time {Time}, confirmed to tick {Confirmed}";
    }
}
