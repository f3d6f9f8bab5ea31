using System;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>
    /// What one entity is doing at one moment. A <see cref="World"/> or a <see cref="Client"/> fills it, and one serves
    /// any number of entities in turn. A span that it returns lasts until that method is called again.
    /// </summary>
    public sealed unsafe class Sample : NativeObject<tactus_sample>
    {
        private ListReader<tactus_shown_clip, ShownClip>? _clips;
        private ListReader<tactus_property, (string, Value)>? _properties;
        private ListReader<tactus_sound, PlayingSound>? _sounds;

        /// <summary>Of no entity yet.</summary>
        public Sample() : base(sample => tactus_sample_free((tactus_sample*)sample))
        {
            tactus_sample* made;
            Check(tactus_sample_create(&made));
            Own(made);
        }

        private Sample(Action<IntPtr> free) : base(free)
        {
        }

        /// <summary>Whether the pose and the properties will stay as they are until the next command.</summary>
        public bool IsStill
        {
            get
            {
                using var sample = Borrow();
                int isStill;
                Check(tactus_sample_is_still(sample, &isStill));
                return isStill != 0;
            }
        }

        /// <summary>The root motion of the last whole tick.</summary>
        public RootMotion MotionDelta => GetMotion(TACTUS_MOTION_DELTA);

        /// <summary>The root motion of all ticks since the entity was spawned.</summary>
        public RootMotion MotionTotal => GetMotion(TACTUS_MOTION_TOTAL);

        /// <summary>What a controller is doing. One that has had no command is not playing.</summary>
        public ControllerStatus GetController(string name)
        {
            using var sample = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_controller_status status;
            Check(tactus_sample_controller(sample, scratch.Text(name, nameof(name)), &status));
            return new ControllerStatus(status);
        }

        /// <summary>
        /// What a node of a graph is doing. It is refused unless a graph that is playing has that node.
        /// </summary>
        public NodeStatus GetNode(string name)
        {
            using var sample = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            var status = new tactus_node_status { struct_size = SizeOf<tactus_node_status>() };
            Check(tactus_sample_node(sample, scratch.Text(name, nameof(name)), &status));
            return new NodeStatus(status);
        }

        /// <summary>A parameter: a number, a <see cref="Vec3"/> for either kind of vector, or a rotation.</summary>
        public Value GetParameter(string name)
        {
            using var sample = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            const int Room = 4;
            Fixed* numbers = stackalloc Fixed[Room];
            var count = (UIntPtr)Room;
            Check(tactus_sample_parameter(sample, scratch.Text(name, nameof(name)), (long*)numbers, &count));
            return (int)count switch
            {
                1 => (Value)numbers[0],
                3 => new Vec3(numbers[0], numbers[1], numbers[2]),
                _ => new Quat(numbers[0], numbers[1], numbers[2], numbers[3]),
            };
        }

        /// <summary>A Molang query or variable, or null if it is not set.</summary>
        public Fixed? GetVariable(string name)
        {
            using var sample = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            long raw;
            Check(tactus_sample_variable(sample, scratch.Text(name, nameof(name)), &raw));
            return Given(raw);
        }

        /// <summary>An animated property. Its kind is None if it has no value.</summary>
        public Value GetProperty(string name)
        {
            using var sample = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            tactus_value value;
            Check(tactus_sample_property(sample, scratch.Text(name, nameof(name)), &value));
            return Value.From(&value);
        }

        /// <summary>Where it was last placed. It is refused if it has been attached since.</summary>
        public Placement GetPlacement()
        {
            using var sample = Borrow();
            tactus_placement placement;
            Check(tactus_sample_placement(sample, &placement));
            return Placement.From(placement);
        }

        /// <summary>The clips with a part in the pose: by controller, oldest first.</summary>
        public ReadOnlySpan<ShownClip> GetClips()
        {
            using var sample = Borrow();
            _clips ??= new ListReader<tactus_shown_clip, ShownClip>(
                (handle, clips, count) => tactus_sample_clips((tactus_sample*)handle, Sized(clips), count),
                clip => new ShownClip(*clip));
            return _clips.Read(sample);
        }

        /// <summary>Every property that has a value.</summary>
        public ReadOnlySpan<(string Name, Value Value)> GetProperties()
        {
            using var sample = Borrow();
            _properties ??= new ListReader<tactus_property, (string, Value)>(
                (handle, properties, count) =>
                    tactus_sample_properties((tactus_sample*)handle, Sized(properties), count),
                property => (Strings.Of(property->name), Value.From(&property->value)));
            return _properties.Read(sample);
        }

        /// <summary>The sounds of each controller's present clip that span its position.</summary>
        public ReadOnlySpan<PlayingSound> GetSounds()
        {
            using var sample = Borrow();
            _sounds ??= new ListReader<tactus_sound, PlayingSound>(
                (handle, sounds, count) => tactus_sample_sounds((tactus_sample*)handle, Sized(sounds), count),
                sound => new PlayingSound(*sound));
            return _sounds.Read(sample);
        }

        /// <summary>
        /// Stands for the library's own sample during a callback. It uses the last callback's object again.
        /// </summary>
        internal static Sample Lend(ref Sample? kept, tactus_sample* lent)
        {
            if (kept == null || kept.IsDisposed)
            {
                kept = new Sample(_ => { });
            }
            kept.Own(lent);
            return kept;
        }

        /// <summary>A handler that has kept it then gets an error, and not freed memory.</summary>
        internal void EndLoan() => Own(null);

        private RootMotion GetMotion(long which)
        {
            using var sample = Borrow();
            tactus_motion motion;
            Check(tactus_sample_motion(sample, which, &motion));
            return new RootMotion(motion);
        }
    }
}
