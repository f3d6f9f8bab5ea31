using System;
using Tactus.Native;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>Returns whether to accept an owner's input. It may change the values.</summary>
    public delegate bool Limiter(OwnerInput input);

    /// <summary>What an owner has set.</summary>
    public enum InputKind
    {
        /// <summary>A controller's weight.</summary>
        Weight = TACTUS_INPUT_WEIGHT,

        /// <summary>The rate of a controller's clip.</summary>
        Rate = TACTUS_INPUT_RATE,

        /// <summary>A controller's speed.</summary>
        Speed = TACTUS_INPUT_SPEED,

        /// <summary>The position of a controller's clip.</summary>
        Position = TACTUS_INPUT_POSITION,

        /// <summary>A parameter, or a modifier's input.</summary>
        Parameter = TACTUS_INPUT_PARAMETER,

        /// <summary>A Molang variable.</summary>
        Variable = TACTUS_INPUT_VARIABLE,
    }

    /// <summary>A value that an owner has set. It lasts for the call.</summary>
    public readonly unsafe ref struct OwnerInput
    {
        private readonly tactus_input* _native;

        internal OwnerInput(tactus_input* native) => _native = native;

        /// <summary>The owner.</summary>
        public uint Client => (uint)_native->client;

        /// <summary>The entity.</summary>
        public Address Address => Address.From(_native->address);

        /// <summary>What has been set.</summary>
        public InputKind Kind => (InputKind)_native->kind;

        /// <summary>The name of the controller, the parameter or the variable.</summary>
        public string Name => Strings.Of(_native->name);

        /// <summary>The tick that the owner was showing.</summary>
        public long Tick => _native->tick;

        /// <summary>
        /// One number, or a vector's components, already in the declared range. Change them to limit it.
        /// </summary>
        public Span<Fixed> Values => new Span<Fixed>(_native->values, (int)_native->count);
    }
}
