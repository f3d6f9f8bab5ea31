using System;
using Tactus.Native;
using static Tactus.Native.Api;
using static Tactus.TactusException;

namespace Tactus
{
    /// <summary>May give a command to one of a client's own controllers. The sample lasts for the call.</summary>
    /// <param name="address">The entity.</param>
    /// <param name="controller">One of <see cref="NetTerms.ClientControllers"/>.</param>
    /// <param name="exact">The server's part of the entity.</param>
    public delegate Command? Director(Address address, string controller, Sample exact);

    // A client's callbacks.
    public sealed unsafe partial class Client : IEventSource
    {
        private readonly Subscribers<PlaybackHandler> _eventHandlers = new();
        private readonly Subscribers<Action<Correction>> _correctionHandlers = new();
        private readonly Subscribers<Action<Address, long>> _lossHandlers = new();
        private Director? _director;
        private Sample? _lent;

        /// <summary>Game events come once each, in order, when the server is known to have fired them.</summary>
        public event PlaybackHandler? EventFired
        {
            add => _eventHandlers.Add(value);
            remove => _eventHandlers.Remove(value);
        }

        /// <summary>The server has not followed a prediction, so the client is fading to the server's state.</summary>
        public event Action<Correction>? Corrected
        {
            add => _correctionHandlers.Add(value);
            remove => _correctionHandlers.Remove(value);
        }

        /// <summary>
        /// That many of an entity's game events will never come. With no handler, that update throws, though the link
        /// goes on.
        /// </summary>
        public event Action<Address, long>? EventsLost
        {
            add
            {
                _lossHandlers.Add(value);
                Listen();
            }
            remove
            {
                _lossHandlers.Remove(value);
                if (!IsDisposed)
                {
                    Listen();
                }
            }
        }

        /// <summary>Called each tick, for each entity and each of the client's own controllers.</summary>
        public Director? Director
        {
            get => _director;
            set
            {
                _director = value;
                Listen();
            }
        }

        Subscribers<PlaybackHandler> IEventSource.Handlers => _eventHandlers;

        internal void RaiseCorrection(Correction correction) =>
            _correctionHandlers.Raise(this, correction, (handler, given) => handler(given));

        internal void RaiseLoss(Address address, long count) =>
            _lossHandlers.Raise(this, (address, count), (handler, loss) => handler(loss.address, loss.count));

        internal void Direct(Address address, string controller, tactus_sample* exact)
        {
            using var client = Borrow();
            using var scratch = new Scratch(stackalloc long[Scratch.Words]);
            Sample sample = Tactus.Sample.Lend(ref _lent, exact);
            try
            {
                if (_director?.Invoke(address, controller, sample) is Command command)
                {
                    var native = NativeCommand.From(command, scratch);
                    Check(tactus_client_direct(client, &native.Main, &native.Details));
                }
            }
            finally
            {
                sample.EndLoan();
            }
        }

        // The client behaves differently when it has either of the last two, so they are set only when they are wanted.
        private void Listen()
        {
            using var client = Borrow();
            Check(tactus_client_on_event(client, EntryPoints.Event, UserData));
            Check(tactus_client_on_correction(client, EntryPoints.Correction, UserData));
            Check(tactus_client_on_events_lost(
                client, _lossHandlers.IsEmpty ? IntPtr.Zero : EntryPoints.Loss, UserData));
            Check(tactus_client_on_cosmetic(client, _director != null ? EntryPoints.Direct : IntPtr.Zero, UserData));
        }
    }
}
