namespace Tactus
{
    /// <summary>What a controller can be told. Make one with a static method. Times are in ticks.</summary>
    public struct Command
    {
        private Command(CommandKind kind) : this() => Kind = kind;

        /// <summary>Which method made it. That says which of the other properties it has.</summary>
        public CommandKind Kind { get; private set; }

        /// <summary>For a play, a queue or a set-next.</summary>
        public Cue Cue { get; private set; }

        /// <summary>The chain, the machine, or the clip that a set-next follows.</summary>
        public string? Name { get; private set; }

        /// <summary>The rate, the speed, the weight, the position to seek, or the blend of a stop.</summary>
        public Fixed? Amount { get; private set; }

        /// <summary>Whether a play freezes the old clip, a seek fires events, or a stop resets properties.</summary>
        public bool Flag { get; private set; }

        internal long? Start { get; private set; }

        internal string? State { get; private set; }

        internal (string Property, Value Value)[]? Captures { get; private set; }

        internal ControllerSettings Settings { get; private set; }

        /// <summary>Replaces the clip, the queue and any state machine, and ends a pause.</summary>
        /// <param name="cue">A clip's name, or a <see cref="Tactus.Cue"/>.</param>
        /// <param name="start">
        /// Now, unless given. From an earlier tick, it joins in where it would be by now. Until a later one, it waits.
        /// </param>
        /// <param name="freezeOutgoing">Whether the old clip stands still while it fades.</param>
        /// <param name="captures">The values that the clip's capture tracks start from.</param>
        public static Command Play(
            Cue cue,
            long? start = null,
            bool freezeOutgoing = false,
            (string Property, Value Value)[]? captures = null) =>
            new Command(CommandKind.Play) { Cue = cue, Start = start, Flag = freezeOutgoing, Captures = captures };

        /// <summary>Starts a clip now that was waiting for a later tick.</summary>
        public static Command StartNow() => new Command(CommandKind.StartNow);

        /// <summary>Plays when the clips before it have finished, or at once if they have.</summary>
        public static Command Queue(Cue cue) => new Command(CommandKind.Queue) { Cue = cue };

        /// <summary>Empties the queue.</summary>
        public static Command ClearQueue() => new Command(CommandKind.ClearQueue);

        /// <summary>
        /// Says what follows a clip when the queue is empty, whatever the library says. Null is nothing.
        /// </summary>
        public static Command SetNext(string clip, Cue? next) =>
            new Command(CommandKind.SetNext) { Name = clip, Cue = next.GetValueOrDefault() };

        /// <summary>Plays the first cue of one of the library's chains, and queues the rest.</summary>
        public static Command Trigger(string chain) => new Command(CommandKind.Trigger) { Name = chain };

        /// <summary>
        /// Hands the controller to one of the library's state machines, in its first state unless given.
        /// </summary>
        public static Command RunMachine(string machine, string? state = null) =>
            new Command(CommandKind.RunMachine) { Name = machine, State = state };

        /// <summary>Changes the rate of the present clip without a jump.</summary>
        public static Command SetRate(Fixed rate) => new Command(CommandKind.SetRate) { Amount = rate };

        /// <summary>Multiplies the rate of every clip on the controller, and the speed of its fades.</summary>
        public static Command SetSpeed(Fixed speed) => new Command(CommandKind.SetSpeed) { Amount = speed };

        /// <summary>Sets how much the controller counts.</summary>
        public static Command SetWeight(Fixed weight) => new Command(CommandKind.SetWeight) { Amount = weight };

        /// <summary>Changes the loop mode of the present clip.</summary>
        public static Command SetLoop(LoopMode loop) =>
            new Command(CommandKind.SetLoop) { Cue = new Cue { Loop = loop } };

        /// <summary>Changes the section of the present clip, and clamps the position to it.</summary>
        public static Command SetSection(Fixed begin, Fixed? end = null) =>
            new Command(CommandKind.SetSection) { Cue = new Cue { Begin = begin, End = end } };

        /// <summary>Jumps to a position. With events, the keys on the way fire.</summary>
        public static Command Seek(Fixed position, bool events = false) =>
            new Command(CommandKind.Seek) { Amount = position, Flag = events };

        /// <summary>Holds the controller's clips, fades and state machine.</summary>
        public static Command Pause() => new Command(CommandKind.Pause);

        /// <summary>Ends a pause.</summary>
        public static Command Resume() => new Command(CommandKind.Resume);

        /// <summary>Fades to the controllers below, and clears the queue.</summary>
        /// <param name="blend">The cue's fade-out, unless given.</param>
        /// <param name="reset">Whether to forget the property values that the entity's clips have left behind.</param>
        public static Command Stop(Fixed? blend = null, bool reset = false) =>
            new Command(CommandKind.Stop) { Amount = blend, Flag = reset };

        /// <summary>Ends the present clip where it is, and goes on showing it.</summary>
        public static Command Halt() => new Command(CommandKind.Halt);

        /// <summary>Sets all of a controller's settings.</summary>
        public static Command Configure(ControllerSettings settings) =>
            new Command(CommandKind.Configure) { Settings = settings };
    }
}
