using System;
using System.Collections.Generic;
using Tactus.Native;
using static Tactus.Marshalling;

namespace Tactus
{
    /// <summary>What a server and its clients must agree on. A client with other terms is refused.</summary>
    public sealed class NetTerms
    {
        /// <summary>Ticks a second.</summary>
        public int TickRate { get; set; } = 60;

        /// <summary>In any order. They may be disposed once the Server or the Client has been made.</summary>
        public IList<Library> Libraries { get; } = new List<Library>();

        /// <summary>
        /// The controllers that an entity's owner plays at once. Any that are not listed are the server's.
        /// </summary>
        public IList<string> PredictedControllers { get; } = new List<string>();

        /// <summary>The controllers that each client plays for itself.</summary>
        public IList<string> ClientControllers { get; } = new List<string>();

        /// <summary>The parameters that are sent, besides all that graphs and modifiers read.</summary>
        public IList<string> Parameters { get; } = new List<string>();

        /// <summary>
        /// The parameters, requests and Molang variables that an entity's owner may set. They are sent too. A
        /// modifier's name stands for all its inputs.
        /// </summary>
        public IList<string> PredictedInputs { get; } = new List<string>();

        /// <summary>
        /// Whom each event is for. One that is not listed is for both sides, or for clients if it is cosmetic.
        /// </summary>
        public IDictionary<string, Side> Events { get; } = new Dictionary<string, Side>();

        /// <summary>For a game that sends where its entities are by itself.</summary>
        public bool OmitsPlacements { get; set; }

        internal unsafe tactus_terms ToTerms(Scratch scratch, BorrowedList<tactus_library> borrowed)
        {
            var libraries = (tactus_library**)scratch.Allocate<IntPtr>(Libraries.Count);
            for (int index = 0; index < Libraries.Count; index++)
            {
                libraries[index] = borrowed.Add(Libraries[index], nameof(Libraries));
            }
            return new tactus_terms
            {
                tick_rate = TickRate,
                libraries = libraries,
                library_count = (UIntPtr)Libraries.Count,
                predicted_controllers = scratch.Texts(PredictedControllers, nameof(PredictedControllers)),
                predicted_count = (UIntPtr)PredictedControllers.Count,
                client_controllers = scratch.Texts(ClientControllers, nameof(ClientControllers)),
                client_count = (UIntPtr)ClientControllers.Count,
            };
        }

        internal unsafe tactus_policy ToPolicy(Scratch scratch)
        {
            var routes = scratch.Allocate<tactus_event_route>(Events.Count);
            int count = 0;
            foreach ((string name, Side side) in Events)
            {
                routes[count++] = new tactus_event_route
                {
                    @event = scratch.Text(name, nameof(Events)),
                    side = (long)side,
                };
            }
            return new tactus_policy
            {
                struct_size = SizeOf<tactus_policy>(),
                parameters = scratch.Texts(Parameters, nameof(Parameters)),
                parameter_count = (UIntPtr)Parameters.Count,
                predicted_inputs = scratch.Texts(PredictedInputs, nameof(PredictedInputs)),
                predicted_count = (UIntPtr)PredictedInputs.Count,
                events = routes,
                event_count = (UIntPtr)count,
                omits_placements = OmitsPlacements ? 1 : 0,
            };
        }
    }
}
