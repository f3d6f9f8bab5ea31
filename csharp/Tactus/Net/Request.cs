using Tactus.Native;

namespace Tactus
{
    /// <summary>Returns whether to grant an owner's command.</summary>
    public delegate bool Judge(Request request);

    /// <summary>
    /// An owner's command for a predicted controller. Check its rate, offset and fades, as well as its clip.
    /// </summary>
    public readonly struct Request
    {
        internal unsafe Request(tactus_request* native)
        {
            Client = (uint)native->client;
            Address = Address.From(native->address);
            Controller = Strings.Of(native->controller);
            Command = NativeCommand.ToCommand(native->command, native->details);
            Tick = native->tick;
            Backdating = native->backdating;
        }

        /// <summary>The owner.</summary>
        public uint Client { get; }

        /// <summary>The entity.</summary>
        public Address Address { get; }

        /// <summary>The controller that it is for.</summary>
        public string Controller { get; }

        /// <summary>What the owner has done.</summary>
        public Command Command { get; }

        /// <summary>The tick that the owner was showing.</summary>
        public long Tick { get; }

        /// <summary>For a play: how many ticks into it the server will start, to catch up with the owner.</summary>
        public long Backdating { get; }
    }
}
