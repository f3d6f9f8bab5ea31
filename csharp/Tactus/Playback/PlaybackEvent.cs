using System;
using Tactus.Native;

namespace Tactus
{
    /// <summary>Handles an event of a <see cref="World"/> or a <see cref="Client"/>.</summary>
    public delegate void PlaybackHandler(PlaybackEvent fired);

    /// <summary>
    /// Something that a clip or a state machine did. It lasts for the handler, but its strings can be kept.
    /// </summary>
    public readonly unsafe ref struct PlaybackEvent
    {
        internal PlaybackEvent(tactus_event* native) => Native = native;

        /// <summary>What caused it.</summary>
        public EventKind Kind => (EventKind)Native->kind;

        /// <summary>Why it is being raised now.</summary>
        public Occasion Occasion => (Occasion)Native->occasion;

        /// <summary>Whether it is only for show. Otherwise it is a game event.</summary>
        public bool IsCosmetic => Native->cosmetic != 0;

        /// <summary>The name of the key or the state, or "loop", "finish" or "start".</summary>
        public string Name => Strings.Of(Native->name);

        /// <summary>The controller that played it.</summary>
        public string Controller => Strings.Of(Native->controller);

        /// <summary>The clip, or the machine that entered or left a state.</summary>
        public string Clip => Strings.Of(Native->clip);

        /// <summary>For a key of a nested clip, "track/clip" for each level.</summary>
        public string Path => Strings.Of(Native->path);

        /// <summary>The name that takes this one back. It is empty if there is none.</summary>
        public string Undo => Strings.Of(Native->undo);

        /// <summary>The tick that it belongs to. On a client, that may have passed.</summary>
        public long Tick => Native->tick;

        /// <summary>It is the same on every machine, and in a replay.</summary>
        public ulong Id => Native->id;

        /// <summary>Whose it is, if it is from a World.</summary>
        public Entity Entity => Entity.From(Native->entity);

        /// <summary>Whose it is, if it is from a Client.</summary>
        public Address Address => Address.From(Native->address);

        /// <summary>How many arguments its key has.</summary>
        public int ArgumentCount => (int)Native->argument_count;

        internal tactus_event* Native { get; }

        /// <summary>One of its key's arguments.</summary>
        public Value GetArgument(int index) => index >= 0 && index < ArgumentCount
            ? Value.From(Native->arguments + index)
            : throw new ArgumentOutOfRangeException(nameof(index), index, $"There are {ArgumentCount} arguments.");
    }
}
