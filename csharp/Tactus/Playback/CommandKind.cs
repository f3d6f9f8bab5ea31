using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>Which method of <see cref="Command"/> made a command.</summary>
    public enum CommandKind
    {
        /// <summary>See <see cref="Command.Play"/>.</summary>
        Play = TACTUS_PLAY,

        /// <summary>See <see cref="Command.Queue"/>.</summary>
        Queue = TACTUS_QUEUE,

        /// <summary>See <see cref="Command.ClearQueue"/>.</summary>
        ClearQueue = TACTUS_CLEAR_QUEUE,

        /// <summary>See <see cref="Command.RunMachine"/>.</summary>
        RunMachine = TACTUS_RUN_MACHINE,

        /// <summary>See <see cref="Command.SetRate"/>.</summary>
        SetRate = TACTUS_SET_RATE,

        /// <summary>See <see cref="Command.SetSpeed"/>.</summary>
        SetSpeed = TACTUS_SET_SPEED,

        /// <summary>See <see cref="Command.SetLoop"/>.</summary>
        SetLoop = TACTUS_SET_LOOP,

        /// <summary>See <see cref="Command.Seek"/>.</summary>
        Seek = TACTUS_SEEK,

        /// <summary>See <see cref="Command.Pause"/>.</summary>
        Pause = TACTUS_PAUSE,

        /// <summary>See <see cref="Command.Resume"/>.</summary>
        Resume = TACTUS_RESUME,

        /// <summary>See <see cref="Command.Stop"/>.</summary>
        Stop = TACTUS_STOP,

        /// <summary>See <see cref="Command.SetWeight"/>.</summary>
        SetWeight = TACTUS_SET_WEIGHT,

        /// <summary>See <see cref="Command.Configure"/>.</summary>
        Configure = TACTUS_CONFIGURE,

        /// <summary>See <see cref="Command.Trigger"/>.</summary>
        Trigger = TACTUS_TRIGGER,

        /// <summary>See <see cref="Command.SetNext"/>.</summary>
        SetNext = TACTUS_SET_NEXT,

        /// <summary>See <see cref="Command.SetSection"/>.</summary>
        SetSection = TACTUS_SET_SECTION,

        /// <summary>See <see cref="Command.StartNow"/>.</summary>
        StartNow = TACTUS_START_NOW,

        /// <summary>See <see cref="Command.Halt"/>.</summary>
        Halt = TACTUS_HALT,
    }
}
