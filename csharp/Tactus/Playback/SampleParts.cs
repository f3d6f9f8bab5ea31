using Tactus.Native;

namespace Tactus
{
    /// <summary>What a controller is doing.</summary>
    public readonly struct ControllerStatus
    {
        internal ControllerStatus(in tactus_controller_status native)
        {
            IsPlaying = native.playing != 0;
            IsPaused = native.paused != 0;
            IsFinished = native.finished != 0;
            Clip = Strings.Of(native.clip);
            State = Strings.Of(native.state);
            Position = Fixed.FromRaw(native.position);
            Rate = Fixed.FromRaw(native.rate);
            Weight = Fixed.FromRaw(native.weight);
        }

        /// <summary>Whether it has a clip that is playing.</summary>
        public bool IsPlaying { get; }

        /// <summary>Whether it is being held by a pause.</summary>
        public bool IsPaused { get; }

        /// <summary>Whether its clip has reached its end.</summary>
        public bool IsFinished { get; }

        /// <summary>Its present clip.</summary>
        public string Clip { get; }

        /// <summary>The state of its machine, if it is running one.</summary>
        public string State { get; }

        /// <summary>Ticks into the clip.</summary>
        public Fixed Position { get; }

        /// <summary>The clip's rate.</summary>
        public Fixed Rate { get; }

        /// <summary>The controller's weight.</summary>
        public Fixed Weight { get; }
    }

    /// <summary>What a node of a graph is doing.</summary>
    public readonly struct NodeStatus
    {
        internal NodeStatus(in tactus_node_status native)
        {
            State = Strings.Of(native.state);
            PreviousState = Strings.Of(native.previous_state);
            IsActive = native.is_active != 0;
        }

        /// <summary>The state of a switch or a state machine.</summary>
        public string State { get; }

        /// <summary>The state before. It is empty unless it is fading.</summary>
        public string PreviousState { get; }

        /// <summary>Whether a one-shot is showing, or a machine has started and has not been stopped.</summary>
        public bool IsActive { get; }
    }

    /// <summary>A clip with a part in the pose.</summary>
    public readonly struct ShownClip
    {
        internal ShownClip(in tactus_shown_clip native)
        {
            Controller = Strings.Of(native.controller);
            Clip = Strings.Of(native.clip);
            Node = Strings.Of(native.node);
            Position = Fixed.FromRaw(native.position);
            Share = Fixed.FromRaw(native.share);
        }

        /// <summary>The controller that plays it.</summary>
        public string Controller { get; }

        /// <summary>Its name.</summary>
        public string Clip { get; }

        /// <summary>The node that plays it, if it is in a graph.</summary>
        public string Node { get; }

        /// <summary>Ticks into it.</summary>
        public Fixed Position { get; }

        /// <summary>Its share of the controller, from 0 to 1.</summary>
        public Fixed Share { get; }
    }

    /// <summary>A sound of a clip.</summary>
    public readonly struct PlayingSound
    {
        internal PlayingSound(in tactus_sound native)
        {
            Controller = Strings.Of(native.controller);
            Name = Strings.Of(native.name);
            Position = Fixed.FromRaw(native.position);
            Remaining = Fixed.FromRaw(native.remaining);
            Speed = Fixed.FromRaw(native.speed);
            Weight = Fixed.FromRaw(native.weight);
        }

        /// <summary>The controller that plays it.</summary>
        public string Controller { get; }

        /// <summary>The name of its key.</summary>
        public string Name { get; }

        /// <summary>Ticks into the sound.</summary>
        public Fixed Position { get; }

        /// <summary>Ticks that are left of it.</summary>
        public Fixed Remaining { get; }

        /// <summary>It is zero in a pause, and negative if the clip is going backwards.</summary>
        public Fixed Speed { get; }

        /// <summary>How much its clip counts.</summary>
        public Fixed Weight { get; }
    }
}
