using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>What caused an event.</summary>
    public enum EventKind
    {
        /// <summary>A key of a clip.</summary>
        Key = TACTUS_EVENT_KEY,

        /// <summary>A key that starts a sound.</summary>
        Sound = TACTUS_EVENT_SOUND,

        /// <summary>A key's undo, because its clip was left first.</summary>
        Reset = TACTUS_EVENT_RESET,

        /// <summary>A clip wrapped or turned round.</summary>
        Loop = TACTUS_EVENT_LOOP,

        /// <summary>A clip reached its end.</summary>
        Finish = TACTUS_EVENT_FINISH,

        /// <summary>A machine entered a state.</summary>
        Enter = TACTUS_EVENT_ENTER,

        /// <summary>A machine left a state.</summary>
        Exit = TACTUS_EVENT_EXIT,

        /// <summary>A graph started a clip that does not loop.</summary>
        Start = TACTUS_EVENT_START,
    }

    /// <summary>Why an event is being raised now.</summary>
    public enum Occasion
    {
        /// <summary>Its tick is running for the first time.</summary>
        First = TACTUS_OCCASION_FIRST,

        /// <summary>Its tick is running again, after a rewind.</summary>
        Replay = TACTUS_OCCASION_REPLAY,

        /// <summary>
        /// A rollback is taking back an event. Or a load, or a change of range, is balancing the calls.
        /// </summary>
        Undo = TACTUS_OCCASION_UNDO,

        /// <summary>A cosmetic event was played, and the replay did not repeat it.</summary>
        Cancel = TACTUS_OCCASION_CANCEL,
    }
}
