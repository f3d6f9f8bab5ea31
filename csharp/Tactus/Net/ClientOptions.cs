using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Marshalling;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The settings of a <see cref="Client"/>. Each member's help gives its default.</summary>
    public sealed class ClientOptions
    {
        /// <summary>
        /// How many ticks it runs behind the server. Unless given, it follows the latency and jitter.
        /// </summary>
        public Fixed? Delay { get; set; }

        /// <summary>The fade from a prediction that the server did not follow: 6 ticks.</summary>
        public Fixed? Correction { get; set; }

        /// <summary>A cosmetic event that is more ticks late than this is dropped: 30.</summary>
        public long? LateWindow { get; set; }

        /// <summary>How many ticks to wait with nothing from the server: 600.</summary>
        public long? Timeout { get; set; }

        /// <summary>The most that it takes from a server, which could otherwise use up the memory: 65,536.</summary>
        public int? MaxEntities { get; set; }

        /// <summary>The client's own fades, by controller. The empty name stands for any other.</summary>
        public IDictionary<string, (Fixed? Transition, Fixed? BlendOut)> Presentation { get; } =
            new Dictionary<string, (Fixed?, Fixed?)>();

        internal unsafe tactus_client_options ToNative(Scratch scratch)
        {
            tactus_client_options native;
            tactus_client_options_init(&native, SizeOf<tactus_client_options>());
            native.delay = OrDefault(Delay);
            native.correction = Correction?.Raw ?? native.correction;
            native.late_window = LateWindow ?? native.late_window;
            native.timeout = Timeout ?? native.timeout;
            native.max_entities = SizeOr(MaxEntities, native.max_entities, nameof(MaxEntities));

            native.presentations = scratch.Allocate<tactus_presentation>(Presentation.Count);
            native.presentation_count = (UIntPtr)Presentation.Count;
            tactus_presentation* next = native.presentations;
            foreach ((string controller, (Fixed? transition, Fixed? blendOut)) in Presentation)
            {
                *next++ = new tactus_presentation
                {
                    controller = scratch.Text(controller, nameof(Presentation)),
                    transition = OrDefault(transition),
                    blend_out = OrDefault(blendOut),
                };
            }
            return native;
        }
    }
}
