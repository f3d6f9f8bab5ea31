using Tactus.Native;

namespace Tactus
{
    /// <summary>
    /// The server has not followed a prediction. If only the root motion differs, both names are empty.
    /// </summary>
    public readonly struct Correction
    {
        internal unsafe Correction(tactus_correction* native)
        {
            Address = Address.From(native->address);
            Controller = Strings.Of(native->controller);
            Parameter = Strings.Of(native->parameter);
            IsRefusal = native->is_refusal != 0;
            Motion = new RootMotion(native->motion);
        }

        /// <summary>Whose prediction it was.</summary>
        public Address Address { get; }

        /// <summary>The controller that was predicted, if any.</summary>
        public string Controller { get; }

        /// <summary>The input that was predicted, if any.</summary>
        public string Parameter { get; }

        /// <summary>Whether the server said no. Otherwise it limited the value, or did something else.</summary>
        public bool IsRefusal { get; }

        /// <summary>Takes back the root motion that the server did not make. Apply it as you do a tick's.</summary>
        public RootMotion Motion { get; }
    }
}
